// dxc: -T vs_6_8
// Matrices and bools by value, an input that is written, an output that is read, and rows chosen at run time.
// has: i32 @dx.op.startVertexLocation
struct Nothing {};
struct Input { float2 uv : UV; Nothing nothing; row_major float2x3 rows : ROWS; };

float2x3 main(Input input, float2x3 columns : COLUMNS, bool2 flags : FLAGS, float table[4] : TABLE, inout float3 same : SAME,
              uint id : SV_VertexID, int start : SV_StartVertexLocation, out bool flag : FLAG, out float sparse[4] : SPARSE,
              out precise float4 position : SV_Position) : RESULT {
    input.uv.x += table[id & 3];
    position.xy = input.uv * 3 + 1;
    position.zw = position.yx + start;
    sparse[id & 3] = same.z;
    flag = flags.y;
    return flags.x ? columns : input.rows;
}
