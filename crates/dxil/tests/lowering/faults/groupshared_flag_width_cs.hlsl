// dxc: -T cs_6_0 -E main
// Seen is 1 throughout a group that has a mark above 100, else 0.
// The groupshared flag stays 32 bits wide.
StructuredBuffer<uint> Marks : register(t0);
RWStructuredBuffer<uint> Seen : register(u0);
static groupshared uint anyHigh;

[numthreads(16, 1, 1)]
void main(uint t : SV_GroupIndex, uint id : SV_DispatchThreadID) {
  if (t == 0) anyHigh = 0;
  GroupMemoryBarrierWithGroupSync();
  if (Marks[id] > 100) anyHigh = 1;
  GroupMemoryBarrierWithGroupSync();
  Seen[id] = anyHigh;
}
// has: addrspace(3) global i32
