// dxc: -T cs_6_6 -E main
// lacks: x %dx.types.Handle]
// With Count = 2, Sum[0] adds the first words of heap slots 3 and 5.
// No handle is stored in local memory in the final DXIL.
cbuffer Params : register(b0) { uint Count; };
RWStructuredBuffer<uint> Sum : register(u0);

[numthreads(1, 1, 1)]
void main() {
  ByteAddressBuffer sources[2];
  sources[0] = ResourceDescriptorHeap[3];
  sources[1] = ResourceDescriptorHeap[5];
  uint total = 0;
  [loop] for (uint k = 0; k < Count; ++k)
    total += sources[k].Load(0);
  Sum[0] = total;
}
