// screen.dxil: -T vs_6_0
// screen.debug.dxil: -T vs_6_0 -Zi -Qembed_debug
// Vertices 0 to 2 cover the target, and 3 to 5 its left half.
struct Varyings { float2 clip : CLIP; float4 position : SV_Position; };

Varyings main(uint vertex : SV_VertexID) {
    const float2 corners[6] = { float2(-1, -1), float2(-1, 3), float2(3, -1), float2(0, 3), float2(0, -3), float2(-6, 0) };
    Varyings result = { corners[vertex], float4(corners[vertex], 0.5, 1) };
    return result;
}
