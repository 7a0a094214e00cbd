// dxc: -T ps_6_0
// error: `Late` at t3 overlaps `Early` at t2
Buffer<float4> Early[2] : register(t2), Late : register(t3);

float4 main() : SV_Target { return Early[0][0] + Late[0]; }
