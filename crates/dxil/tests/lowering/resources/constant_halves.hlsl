// dxc: -T cs_6_2 -enable-16bit-types
// lacks: hostlayout
cbuffer Block { half first; half3 color; int16_t2 steps[2]; half2x3 turn; uint64_t big; };
tbuffer Typed { half low; uint16_t high; half3 rest; };
RWStructuredBuffer<float4> Out;

[numthreads(2, 1, 1)]
void main(uint t : SV_GroupIndex) {
  Out[t * 3] = float4(first, color[t], steps[t].y, uint(big >> 32));
  Out[t * 3 + 1] = float4(turn[t], low);
  Out[t * 3 + 2] = float4(rest, high);
}
