// dxc: -T cs_6_0
// The front end casts the address space away on the way to a groupshared bit-field.
struct S{uint a:3; uint b:7; float f;}; RWStructuredBuffer<S> o; groupshared S g[2];
[numthreads(1,1,1)] void main(uint t:SV_GroupIndex){ g[t]=o[0]; o[2].f=g[t].b;}
