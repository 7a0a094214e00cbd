// dxc: -T ps_6_1
// An attribute is found behind a parameter, a swizzle and a row that is chosen at run time.
// has: @dx.op.evalCentroid.f32(i32 89, i32 0, i32 0, i8 1)
// has: @dx.op.attributeAtVertex.i32(i32 137, i32 2, i32 0, i8 0, i8 2)
struct Input { float2 uv : UV; float rows[3] : ROWS; nointerpolation uint index : INDEX; };

float2 AtCentroid(float2 attribute) {
    return EvaluateAttributeCentroid(attribute.yx);
}

float4 main(Input input) : SV_Target {
    uint index = GetAttributeAtVertex(input.index, 2);
    return float4(AtCentroid(input.uv), EvaluateAttributeAtSample(input.rows[index % 3], 1),
                  EvaluateAttributeSnapped(input.uv.x, int2(-2, 3)));
}
