// dxc: -T cs_6_6 -E main -Zi -Qembed_debug
// Every debug location in main is scoped to main or reaches it through inlinedAt.
// Copy[0] is the first word of heap slot SourceSlot.
cbuffer Slots : register(b0) { uint SourceSlot; };
RWStructuredBuffer<uint> Copy : register(u0);

ByteAddressBuffer chooseSource() { return ResourceDescriptorHeap[NonUniformResourceIndex(SourceSlot)]; }
static const ByteAddressBuffer Source = chooseSource();

[numthreads(1, 1, 1)]
void main() { Copy[0] = Source.Load(0); }
// has: inlinedAt
