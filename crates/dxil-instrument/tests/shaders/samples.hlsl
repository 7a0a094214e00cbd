// samples.dxil: -T ps_6_7
// samples.lib.dxil: -T lib_6_7 -enable-16bit-types
Texture2DMS<half4> bound : register(t0);
Texture2D<float4> plain : register(t1);
RWTexture2DMS<float4> written : register(u1);

[shader("pixel")]
float4 main(float4 position : SV_Position) : SV_Target {
    Texture2DMS<float4> heaped = ResourceDescriptorHeap[3];
    written.sample[3][position.xy] = 1;
    return bound.Load(position.xy, 1) + heaped.Load(position.xy, 2) + plain.Load(int3(position.xy, 5));
}
