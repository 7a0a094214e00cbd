// A Gaussian blur of nine by nine texels, from five by five bilinear samples.
Texture2D<float4> g_source : register(t0);
RWTexture2D<float4> g_blurred : register(u0);
SamplerState g_linearClamp : register(s0);

static const float OFFSETS[5] = { -3.230769, -1.384615, 0.0, 1.384615, 3.230769 };
static const float WEIGHTS[5] = { 0.070270, 0.316216, 0.227028, 0.316216, 0.070270 };

[numthreads(8, 8, 1)]
void main(uint2 id : SV_DispatchThreadID)
{
    float2 size;
    g_source.GetDimensions(size.x, size.y);
    float4 sum = 0;
    for (uint y = 0; y < 5; ++y)
        for (uint x = 0; x < 5; ++x)
        {
            float2 uv = (id + 0.5 + float2(OFFSETS[x], OFFSETS[y])) / size;
            sum += g_source.SampleLevel(g_linearClamp, uv, 0) * (WEIGHTS[x] * WEIGHTS[y]);
        }
    g_blurred[id] = sum;
}
