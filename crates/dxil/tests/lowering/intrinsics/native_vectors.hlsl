// dxc: -T cs_6_9
// wave size: any
// has: @dx.op.unary.v7f32(
// has: @dx.op.dot.v7f32(
// has: @dx.op.vectorReduce.v7i1(
// has: @dx.op.waveActiveOp.v7f32(
typedef vector<float, 7> Seven;
StructuredBuffer<Seven> In;
RWStructuredBuffer<Seven> Out;

[numthreads(4, 1, 1)]
void main(uint t : SV_GroupIndex) {
  Seven a = In[2 * t], b = In[2 * t + 1], whole;
  Out[5 * t] = smoothstep(a, b, atan2(a, b));
  Out[5 * t + 1] = modf(a, whole) * dot(a, b);
  Out[5 * t + 2] = select(any(a > 1), pow(whole, 2), pow(a, b));
  Out[5 * t + 3] = WaveActiveMax(a);
  Out[5 * t + 4] = firstbithigh(asuint(a)) + sign(b);
}
