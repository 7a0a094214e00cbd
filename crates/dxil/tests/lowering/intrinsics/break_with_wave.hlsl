// dxc: -T cs_6_0
// Each lane counts the lanes that leave in its round, even where a branch stands between the count and the `break`.
// has: @dx.break.cond
// lacks: @dx.break(
// lacks: , !dx.break.br
RWStructuredBuffer<uint> Keys;

[numthreads(4, 1, 1)]
void main(uint t : SV_GroupIndex) {
  uint key = Keys[t];
  for (;;) {
    if (WaveReadLaneFirst(key) == key) {
      if (key != 0)
        Keys[t] = WaveActiveCountBits(true);
      break;
    }
  }
}
