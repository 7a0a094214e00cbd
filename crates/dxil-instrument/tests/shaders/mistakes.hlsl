// mistakes.dxil: -T cs_6_0 -Od -Zi -Qembed_debug
// mistakes.lib.dxil: -T lib_6_6 -Zi -Qembed_debug
// mistakes.rooted.dxil: -T cs_6_2 -rootsig-define ROOT
#define ROOT "SRV(t0), DescriptorTable(SRV(t1), UAV(u0), CBV(b0))"
ByteAddressBuffer bytes : register(t0);
Texture2D<float> image : register(t1);
RWStructuredBuffer<float> results : register(u0);
cbuffer Rows : register(b0) { float4 rows[3]; };
groupshared float cache[3];

float halve(float x, uint times) {
    for (uint i = 0; i < times; i++)
        x *= 0.5;
    return x;
}

[shader("compute")] [numthreads(4, 1, 1)]
void main(uint thread : SV_GroupIndex) {
    cache[thread] = rows[thread].x;
    float sum = image.Load(int3(0, thread, 0), int2(0, -1));
    sum += image.Load(int3(0, 0, thread / 3));
    uint2 pair = bytes.Load2(4 * thread);
    sum += pair.x + pair.y + cache[0];
    if (thread == 0)
        sum = halve(sum, 5);
    else if (thread > 8)
        sum = 7;
    float inverse = 1 / (thread - 1.0);
    float root = sqrt(2.5 - thread);
    double wide = (double)root / (thread - 2.0);
    results[thread + 2] = halve(sum, 1) + inverse * root + (float)wide;
}
