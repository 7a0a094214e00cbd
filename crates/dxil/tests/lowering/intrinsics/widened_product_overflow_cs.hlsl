// dxc: -T cs_6_0 -E main
// Compiles, and Fits[t] is 1 if the product of Dims[t] fits in 32 bits, else 0.
// lacks: with.overflow
StructuredBuffer<uint2> Dims : register(t0);
RWStructuredBuffer<uint> Fits : register(u0);

[numthreads(4, 1, 1)]
void main(uint t : SV_GroupIndex) {
  uint2 d = Dims[t];
  uint64_t area = uint64_t(d.x) * uint64_t(d.y);
  Fits[t] = area > 4294967295ull ? 0 : 1;
}
