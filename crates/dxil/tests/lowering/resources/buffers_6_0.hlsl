// dxc: -T cs_6_0
// lacks: rawBuffer
struct Item { float3x2 m; bool2 flags; double3 wide; uint64_t big; int list[3]; };
StructuredBuffer<Item> In;
RWStructuredBuffer<Item> Items;
RWByteAddressBuffer Raw;
AppendStructuredBuffer<uint2> Log;

[numthreads(1, 1, 1)]
void main(uint3 group : SV_GroupID) {
  uint t = group.x, status, count, stride, old;
  Item item = In.Load(t, status);
  Items[t] = item;
  Items[t].m[t % 3] = In[1].m._m21_m00;
  Items[t].wide.zy = In[t].wide.xy;
  InterlockedMax(Items[t].list[t % 3], In[0].list[t % 2], old);
  In.GetDimensions(count, stride);
  Raw.Store(t * 256, item);
  Raw.Store(t * 256 + 128, !Raw.Load<bool3>(t * 256 + 8));
  Raw.Store(t * 256 + 144, Raw.Load<Item>(t * 256).m);
  Raw.InterlockedCompareExchange(t * 256 + 200, old, stride, old);
  if (t == 0)
    Log.Append(uint2(old + count, CheckAccessFullyMapped(status)));
}
