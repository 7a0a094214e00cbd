// dxc: -T cs_6_0
// has: hostlayout.struct.Part
struct Part { float3x2 columns; bool flag; row_major float2x3 rows; min16float2 small; double3 wide; };
cbuffer Block { float unused; float2 pair; Part parts[2][2]; int4 table[3]; row_major float1x2 line_; bool2x2 flags; };
tbuffer Typed { float3 position; double distance; uint counts[2]; };
ConstantBuffer<Part> Views[2];
RWStructuredBuffer<float4> Out;

float2 second_row(ConstantBuffer<Part> view) { return view.columns[1]; }

[numthreads(4, 1, 1)]
void main(uint t : SV_GroupIndex) {
  uint i = t & 1, j = t >> 1;
  Part part = parts[i][j];
  Out[t * 5] = float4(part.columns[t % 3], part.rows[i][j], part.flag);
  Out[t * 5 + 1] = float4(parts[1][i].rows[j], parts[j][0].columns[i][j]);
  Out[t * 5 + 2] = float4(part.small, (float)part.wide.z, table[t % 3][t]);
  Out[t * 5 + 3] = float4(position.z, (float)distance, counts[i], dot(((int2x2)flags)[i], int2(1, 2))) + pair.xyxy;
  Out[t * 5 + 4] = float4(second_row(Views[1]), Views[NonUniformResourceIndex(i)].rows._m12_m01);
}
