// dxc: -T cs_6_0
// error: uncounted_unroll.hlsl:8:
RWStructuredBuffer<uint> Out;
uint Count;

[numthreads(1, 1, 1)]
void main() {
  [unroll] for (uint i = 0; i < Count; i++)
    Out[i] = i;
}
