// dxc: -T vs_6_0
// error: the shader has [clipplanes]
float4 Plane;

[clipplanes(Plane)]
float4 main(float4 position : POSITION) : SV_Position { return position; }
