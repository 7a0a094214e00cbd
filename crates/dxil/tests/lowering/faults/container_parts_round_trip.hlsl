// dxc: -T cs_6_0 -E main
// has: gain
// Pixels[t] is multiplied by gain. After a pass runs over the container and the container is
// rebuilt, the root signature part and the reflection names (Grade, gain) are still there.
cbuffer Grade : register(b0) { float4 gain; };
RWStructuredBuffer<float4> Pixels : register(u0);

[RootSignature("DescriptorTable(CBV(b0), UAV(u0))")]
[numthreads(2, 1, 1)]
void main(uint t : SV_GroupIndex) { Pixels[t] *= gain; }
