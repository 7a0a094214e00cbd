// dxc: -T ps_6_2 -enable-16bit-types
// Widths, interpolation, arrays, distances and generated values, which may share a register only in some ways.
struct Pair { float2 a; uint b; };
struct Input {
    float2 uv : TEXCOORD3;
    float clip : SV_ClipDistance0;
    float2 cull[2] : SV_CullDistance;
    centroid float4 position : sv_position;
    half3 tint : TINT;
    float weights[3] : WEIGHT;
    uint primitive : SV_PrimitiveID;
    Pair pairs[2] : PAIR1;
    uint layer : SV_RenderTargetArrayIndex;
    noperspective float2x3 frame : FRAME;
    float fog : FOG;
};

void main(Input i, bool front : SV_IsFrontFace, uint index : SV_SampleIndex, uint covered : SV_Coverage,
          out float4 colours[2] : SV_Target1, out float depth : SV_Depth) {
    colours[front] = float4(i.uv + i.cull[index & 1], i.clip, i.weights[i.primitive % 3]);
    colours[!front] = float4(i.frame[i.layer & 1] * i.tint, i.pairs[covered & 1].a[i.pairs[1].b & 1]);
    depth = i.position.z + i.fog;
}
