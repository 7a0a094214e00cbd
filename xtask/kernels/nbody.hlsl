// The pull of all bodies on each, with a tile of them in groupshared memory at a time.
StructuredBuffer<float4> g_bodies : register(t0);
RWStructuredBuffer<float4> g_pulls : register(u0);

groupshared float4 s_tile[128];

[numthreads(128, 1, 1)]
void main(uint id : SV_DispatchThreadID, uint local : SV_GroupIndex)
{
    uint count, stride;
    g_bodies.GetDimensions(count, stride);
    float3 position = g_bodies[id].xyz, pull = 0;
    for (uint first = 0; first < count; first += 128)
    {
        s_tile[local] = g_bodies[first + local];
        GroupMemoryBarrierWithGroupSync();
        for (uint i = 0; i < 128; ++i)
        {
            float3 offset = s_tile[i].xyz - position;
            float nearness = rsqrt(dot(offset, offset) + 0.01);
            pull += offset * (s_tile[i].w * nearness * nearness * nearness);
        }
        GroupMemoryBarrierWithGroupSync();
    }
    g_pulls[id] = float4(pull, 0);
}
