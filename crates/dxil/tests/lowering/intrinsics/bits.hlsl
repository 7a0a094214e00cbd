// dxc: -T cs_6_6 -enable-16bit-types
// The intrinsics on integers, bytes and halves.
StructuredBuffer<uint4> In;
RWStructuredBuffer<uint4> Out;
groupshared uint2 Counts[2];
groupshared float Last;

[numthreads(1, 1, 1)]
void main(uint g : SV_GroupID) {
  uint4 a = In[2 * g], b = In[2 * g + 1];
  int4 s = a;
  uint at = 16 * g;
  Out[at++] = uint4(firstbithigh(a.x), firstbithigh(s.y), firstbithigh(uint64_t(a.z) << 9), firstbitlow(a.w));
  Out[at++] = uint4(abs(s.x), sign(s.y), sign(a.z), countbits(reversebits(a.w) >> 3));
  Out[at++] = uint4(clamp(s.x, -9, s.y), clamp(a.x, 9, a.y), dot(s, s), mad(a.x, min(a.y, b.y), max(s.z, s.w)));
  Out[at++] = AddUint64(a | 0xf0000000, b | 0x80000000);
  Out[at++] = msad4(a.x * 0x01234567, a.yz * 0x89abcdef, b);
  Out[at++] = D3DCOLORtoUBYTE4(float4(a & 255) / 255);
  Out[at++] = uint4(pack_u8(a), pack_clamp_u8(s - 9), pack_clamp_s8(s - 9), dot4add_i8packed(~a.x, a.y, s.z));
  Out[at++] = unpack_s8s32(int8_t4_packed(~a.x)) + unpack_u8u16(uint8_t4_packed(~a.y));
  half4 h = asfloat16(uint16_t4(a << 10 | b & 1));
  Out[at++] = uint4(isnan(h.x), isinf(h.y), isfinite(h.z), isnormal(h.w));
  uint2 low, high;
  asuint(asdouble(a.xy, b.xy), high, low);
  Out[at++] = uint4(low, f32tof16(f16tof32(high & 0x7bff)));

  Counts[0] = a.xy;
  Counts[1] = a.zw;
  Last = 1;
  uint4 before;
  float was;
  InterlockedMax(Counts[b.x & 1].y, b.y, before.x);
  InterlockedCompareExchange(Counts[1].x, a.z, b.z, before.y);
  InterlockedXor(Counts[0][b.w & 1], b.w, before.z);
  InterlockedExchange(Last, 2.0f, was);
  Out[at++] = uint4(before.xyz, was + 4 * Last);
  Out[at++] = uint4(Counts[0], Counts[1]);
}
