// dxc: -T cs_6_0 -Zi -Qembed_debug
// At -O0 a value that nothing needs is still there to look at, but it keeps no resource bound.
// -O0 has: @dx.nothing.a
// -O0 has: , 1234
// -O3 lacks: , 1234
// -O3 lacks: @dx.nothing.a
StructuredBuffer<uint> Unused;
StructuredBuffer<uint> In;
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main() {
  uint ignored = Unused[0];
  uint looked_at = In[0] * 1234;
  Out[0] = In[1];
}
