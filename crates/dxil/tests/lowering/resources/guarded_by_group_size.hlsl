// dxc: -T cs_6_0
// DXC does not know that the first two are never read, so the third has t2.
Buffer<float> Beyond, Weightless, Read;
RWBuffer<float> Out;

[numthreads(4, 1, 1)]
void main(uint t : SV_GroupIndex) {
  Out[t] = (t >= 4 ? Beyond[t] : 0) + dot(Weightless[t].xx, 0.0.xx) + Read[t];
}
