// dxc: -T cs_6_8
Texture2D Color;
Texture2DArray<float> Depth;
TextureCube<float3> Sky;
Texture2DMS<float2> Samples;
RWTexture2D<float4> Image;
RWTexture3D<uint> Counts;
RWBuffer<double> Wide;
RWStructuredBuffer<float4> Out;
SamplerState Linear;
SamplerComparisonState Shadow;

[numthreads(2, 2, 1)]
void main(uint2 t : SV_GroupThreadID, uint n : SV_GroupIndex) {
  float2 uv = t * 0.3 + 0.1;
  uint width, height, layers, levels, status;
  Depth.GetDimensions(1, width, height, layers, levels);
  float4 sum = Color.Sample(Linear, uv, int2(1, -2), 0.5, status) + Color.SampleBias(Linear, uv, 20);
  sum += Color.SampleGrad(Linear, uv, uv, uv.yx, int2(-1, 0)) + Sky.SampleLevel(Linear, uv.xyx, 1, status).xyzz;
  sum += Color.GatherGreen(Linear, uv, int2(0, 1), int2(t), int2(2, 0), int2(-1, -1));
  sum += Depth.GatherCmp(Shadow, float3(uv, 1), 0.5) + Depth.SampleCmpLevel(Shadow, float3(uv, 0), 0.5, 1, int2(1, 1));
  sum += Depth.SampleCmpBias(Shadow, uv.xyx, 0.25, 1) + Depth.CalculateLevelOfDetailUnclamped(Linear, uv);
  sum += Color.Load(int3(t, 1), int2(1, 0)) + Color.mips[1][t] + Color[t][n] + Samples.sample[1][t].xyxy;
  Out[n] = sum + float4(width, height, layers, levels) + CheckAccessFullyMapped(status);
  Image[t][n] = 2;
  Wide[n] += 1;
  InterlockedAdd(Counts[uint3(t, 1)], n);
}
