// access.dxil: -T cs_6_0 -Zi -Qembed_debug
// access.heap.dxil: -T cs_6_6 -Zi -Qembed_debug
// access.lib.dxil: -T lib_6_6 -Zi -Qembed_debug
Buffer<uint> tables[] : register(t2, space1);
Buffer<uint> grid[2][2] : register(t1);
Texture2D<float> image : register(t0);
SamplerState nearest : register(s0);
RWStructuredBuffer<uint> sums : register(u0);
RWByteAddressBuffer never : register(u1);
cbuffer Choice : register(b0) { uint choice; };

[noinline] float shade() { return image.SampleLevel(nearest, 0, 0); }

[shader("compute")] [numthreads(4, 1, 1)]
void main(uint thread : SV_GroupIndex) {
    uint sum = tables[NonUniformResourceIndex(thread & 2)][0];
    sum += grid[choice][thread & 1][0];
    sum += tables[choice + 1][0] + shade();
    InterlockedAdd(sums[0], sum);
    sums.IncrementCounter();
    [branch] if (choice == 7) never.Store(0, 1);
#if __SHADER_TARGET_MINOR >= 6
    RWByteAddressBuffer written = ResourceDescriptorHeap[choice + 4];
    Buffer<uint> read = ResourceDescriptorHeap[3];
    written.Store(0, read[0]);
#endif
}
