// dxc: -T cs_6_0
// Each lane counts the lanes that leave in its round, even where a branch stands between the count and the `break`.
// The first guard tells nothing of the second, and does not hide that the second loop ends.
// lacks: br i1 true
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
  [unroll] for (uint round = 0;; round++) {
    if (round == 2) {
      Keys[t] += 10 * WaveActiveCountBits(true);
      break;
    }
  }
}
