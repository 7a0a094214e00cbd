// Sorts each 1,024 keys. A thread orders one pair in each step.
StructuredBuffer<uint> g_keys : register(t0);
RWStructuredBuffer<uint> g_sorted : register(u0);

groupshared uint s_keys[1024];

[numthreads(512, 1, 1)]
void main(uint group : SV_GroupID, uint local : SV_GroupIndex)
{
    uint first = group * 1024 + local;
    s_keys[local] = g_keys[first];
    s_keys[local + 512] = g_keys[first + 512];
    for (uint size = 2; size <= 1024; size *= 2)
        for (uint gap = size / 2; gap > 0; gap /= 2)
        {
            GroupMemoryBarrierWithGroupSync();
            uint low = 2 * local - (local & (gap - 1)), high = low + gap;
            uint a = s_keys[low], b = s_keys[high];
            bool ascends = (low & size) == 0;
            s_keys[low] = ascends ? min(a, b) : max(a, b);
            s_keys[high] = ascends ? max(a, b) : min(a, b);
        }
    GroupMemoryBarrierWithGroupSync();
    g_sorted[first] = s_keys[local];
    g_sorted[first + 512] = s_keys[local + 512];
}
