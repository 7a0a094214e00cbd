// dxc: -T cs_6_0
// error: two_resources.hlsl:9:12: local resource not guaranteed to map to unique global resource
Buffer<uint> Left, Right;
RWBuffer<uint> Out;

[numthreads(2, 1, 1)]
void main(uint t : SV_GroupIndex) {
  Buffer<uint> either[2] = { Left, Right };
  Out[t] = either[t][0];
}
