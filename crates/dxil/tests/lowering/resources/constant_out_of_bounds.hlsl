// dxc: -T ps_6_0
// error: the index 2 is out of bounds in a constant buffer
float2 Pair;

float pick(uint i) { return Pair[i]; }
float4 main() : SV_Target { return pick(2); }
