// dxc: -T cs_6_0
// Structs, base classes, arrays of arrays and vectors, indexed at run time, in every kind of variable.
struct Base { float2 uv; bool flag; };
struct Item : Base { int counts[2][3]; uint low : 4; uint high : 12; };
StructuredBuffer<uint> In;
RWStructuredBuffer<float> Out;
static Item Kept[2];
static const float3 Table[2] = { float3(1, 2, 3), float3(4, 5, 6) };
groupshared Base Shared[4];

float spoil(Item item, uint k) { item.counts[k % 2][k % 3] = 7; return item.counts[1][1]; }
float of_base(Base base) { return base.flag ? base.uv.x : base.uv.y; }

[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
  uint k = In[id];
  Item items[3] = (Item[3])1;
  items[k % 3].uv[k & 1] = k;
  items[1].counts[id % 2][k % 3] = id;
  items[1].low = k;
  items[1].high = k >> 3;
  bool3 flags = bool3(k & 1, k & 2, k & 4);
  flags[id % 3] = true;
  items[2].flag = flags[k % 3];
  Kept[k & 1] = items[id % 3];
  Shared[id] = (Base)items[id % 3];
  GroupMemoryBarrierWithGroupSync();
  Out[id * 4] = spoil(items[1], k) + items[1].counts[1][1];
  Out[id * 4 + 1] = of_base(Kept[0]) + Kept[1].counts[1][2] + items[1].low + items[1].high;
  Out[id * 4 + 2] = of_base(Shared[k % 4]) + Shared[3 - id].uv[k & 1];
  Out[id * 4 + 3] = Table[k & 1][id % 3] + Table[1].y;
}
