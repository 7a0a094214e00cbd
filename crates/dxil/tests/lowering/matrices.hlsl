// dxc: -T cs_6_0
// Both orientations, casts, operators, and rows and elements chosen at run time.
StructuredBuffer<int> In;
RWStructuredBuffer<float4> Out;
static const float2x3 Start = { 1, 2, 3, 4, 5, 6 };

[numthreads(2, 1, 1)]
void main(uint id : SV_GroupIndex) {
  int k = In[id] & 63;
  column_major float2x3 by_columns = Start * k;
  row_major float2x3 by_rows = -by_columns + 1;
  by_columns[k & 1] = by_rows[id].zxy;
  by_rows._m01_m12 = by_columns._21_13;
  by_rows[id][k % 3]++;
  bool2x2 less = (float2x2)by_columns < (float2x2)by_rows;
  less[id][k & 1] = !less[0][0];
  uint2x2 bits = (uint2x2)less << 1 | (uint)k;
  Out[id * 3] = float4(mul(by_columns, by_rows[1]), by_rows._m00_m11);
  Out[id * 3 + 1] = (float4)(bits % 5);
  Out[id * 3 + 2] = float4(transpose(by_columns)[k % 3], (float)by_rows, by_columns[1][2]);
}
