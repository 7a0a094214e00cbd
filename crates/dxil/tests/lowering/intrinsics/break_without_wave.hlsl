// dxc: -T cs_6_0
// The way out of this loop has nothing to do with the wave.
// lacks: @dx.break
RWStructuredBuffer<uint> Data;

[numthreads(4, 1, 1)]
void main(uint t : SV_GroupIndex) {
  uint sum = 0;
  for (uint i = 0; i < 8; i++) {
    if (Data[4 + i] == t)
      break;
    sum += WaveActiveSum(i);
  }
  Data[t] = sum;
}
