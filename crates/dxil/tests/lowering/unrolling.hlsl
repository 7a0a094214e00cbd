// dxc: -T cs_6_0
// [unroll] is obeyed at every level, and [unroll(n)] cuts a loop off after n rounds.
// -O3 lacks: llvm.loop.unroll
// -O0 has: ], [ 3, %
StructuredBuffer<uint> In;
RWStructuredBuffer<uint> Out;

[numthreads(8, 1, 1)]
void main(uint id : SV_GroupIndex) {
  uint count = In[id] % 6, sum = 0, parts[3];
  [unroll] for (uint i = 0; i < 3; i++) {
    parts[i] = 0;
    [unroll] for (uint j = 0; j <= i; j++) {
      if (j == count) continue;
      parts[i] += In[j];
    }
  }
  [unroll(3)] for (uint n = 0; n < count; n++) sum += n + 1;
  uint m = 0;
  [unroll(2)] do { sum += 100; } while (++m < count);
  Out[id] = sum + parts[0] + parts[1] + parts[2];
}
