// dxc: -T ps_6_0
// error: member of a global struct
struct Material { Texture2D color; } material : register(t7);

float4 main() : SV_Target { return material.color[uint2(0, 0)]; }
