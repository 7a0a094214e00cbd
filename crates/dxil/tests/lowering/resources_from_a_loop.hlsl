// dxc: -T cs_6_0
// A loop fills a local array with two resources, which are only used after it.
RWStructuredBuffer<uint> Left, Right;

[numthreads(4, 1, 1)]
void main(uint t : SV_GroupIndex) {
  RWStructuredBuffer<uint> sides[2][2];
  for (int i = 0; i < 2; i++) {
    sides[0][i] = Left;
    sides[1][i] = Right;
  }
  sides[0][1][t] = sides[1][0][t] + 1;
}
