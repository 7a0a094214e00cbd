// dxc: -T ps_6_0
// error: must be constants before shader model 6.7
Texture2D Color;

float4 main(int2 offset : OFFSET) : SV_Target { return Color.Load(0, offset); }
