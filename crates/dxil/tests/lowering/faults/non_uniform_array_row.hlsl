// dxc: -T cs_6_0 -E main
// has: , i1 true)
// Product[t] multiplies the two buffers in row Materials[t].
// Both of their handles are created with the non-uniform flag set.
StructuredBuffer<uint> Layers[3][2] : register(t0);
StructuredBuffer<uint> Materials : register(t6);
RWStructuredBuffer<uint> Product : register(u0);

uint modulate(StructuredBuffer<uint> pair[2]) { return pair[0][0] * pair[1][0]; }

[numthreads(4, 1, 1)]
void main(uint t : SV_GroupIndex) {
  Product[t] = modulate(Layers[NonUniformResourceIndex(Materials[t])]);
}
