// dxc: -T cs_6_0 -E main
// Out[0] = In[0] + 1024. Compile time grows no faster than the number of inlined calls.
StructuredBuffer<uint> In : register(t0);
RWStructuredBuffer<uint> Out : register(u0);
struct State { uint count; float4 spare[2]; };

State level0(State s) { s.count += 1; return s; }
#define LEVEL(name, inner) State name(State s) { return inner(inner(inner(inner(s)))); }
LEVEL(level1, level0)
LEVEL(level2, level1)
LEVEL(level3, level2)
LEVEL(level4, level3)
LEVEL(level5, level4)

[numthreads(1, 1, 1)]
void main() {
  State s = (State)0;
  s.count = In[0];
  Out[0] = level5(s).count;
}
// -O3 has: , 1024
// lacks: alloca
