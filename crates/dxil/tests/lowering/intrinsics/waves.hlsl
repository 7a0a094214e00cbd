// dxc: -T cs_6_6
// wave size: any
// A quad's vote is spelt out before shader model 6.7.
// lacks: quadVote
StructuredBuffer<int4> In;
RWStructuredBuffer<uint4> Out;

[numthreads(16, 1, 1)]
void main(uint t : SV_GroupIndex) {
  int4 s = In[t] - 9;
  uint4 u = s, peers = WaveMatch(s.x & 1);
  bool odd = s.y & 1;
  uint at = 8 * t;
  Out[at++] = uint4(WaveActiveMin(s.x), WaveActiveMin(u.x), WaveActiveSum(s.y), WaveActiveProduct(u.z | 1));
  Out[at++] = uint4(WaveActiveBitAnd(u.x | 6), WaveActiveBitXor(u.y), WavePrefixSum(s.z), WavePrefixCountBits(odd));
  Out[at++] = uint4(WaveActiveAllEqual(s.xy >> 31), WaveReadLaneAt(s.zw, 1));
  Out[at++] = WaveActiveBallot(odd) + WaveActiveAnyTrue(odd) + 2 * WaveActiveAllTrue(odd) + 4 * WaveIsFirstLane();
  Out[at++] = uint4(WaveMultiPrefixSum(s.xy, peers), WaveMultiPrefixBitOr(u.z, peers), WaveMultiPrefixCountBits(odd, peers));
  Out[at++] = uint4(QuadReadAcrossX(s.x), QuadReadAcrossY(s.y), QuadReadAcrossDiagonal(s.z), QuadReadLaneAt(s.w, 2));
  Out[at++] = uint4(QuadAny(odd), QuadAll(odd), WaveReadLaneFirst(s.x), WaveActiveCountBits(odd));
}
