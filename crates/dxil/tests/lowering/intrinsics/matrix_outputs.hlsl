// dxc: -T cs_6_0
// A matrix that an intrinsic writes has its rows where they belong, however it is stored.
RWStructuredBuffer<float4> Data;
struct Pair { row_major float2x2 by_rows; column_major float2x2 by_columns; };

[numthreads(1, 1, 1)]
void main() {
  float2x2 m = (float2x2)Data[0];
  Pair pair;
  row_major float2x2 by_rows;
  column_major float2x2 by_columns, sines, cosines;
  modf(m, pair.by_rows);
  modf(m, pair.by_columns);
  modf(m, by_rows);
  modf(m, by_columns);
  sincos(m, sines, cosines);
  Data[0] = float4(pair.by_rows[0][1], pair.by_columns[0][1], by_rows[0][1], by_columns[0][1]);
  Data[1] = sign((float4)sines);
}
