// dxc: -T ps_6_0
Buffer<float> Decides, Fills, Kept;

float4 main(uint n : COUNT) : SV_Target {
  float unread = 0, table[2] = { Fills[0], Fills[1] };
  [loop] for (uint i = 0; i < n; i++)
    if (Decides[i] > table[i & 1])
      unread += 1;
  return Kept[n];
}
