// dxc: -T hs_6_0 -pack-optimized
// Each kind of element takes its turn, and the two functions of a hull shader agree on their elements.
struct Point {
    float a : A;
    float2 clip : SV_ClipDistance0;
    nointerpolation float2 b : B;
    float3 cull : SV_CullDistance0;
    float2x2 turn : TURN;
    float4 position : SV_Position;
    float more : SV_ClipDistance1;
};
struct Position { float4 position : SV_Position; };
struct Patch { float2 centre : CENTRE; float inside : SV_InsideTessFactor; float edges[3] : SV_TessFactor; };

Patch Constants(InputPatch<Position, 3> before, const OutputPatch<Point, 3> after, uint id : SV_PrimitiveID) {
    Patch patch;
    for (uint edge = 0; edge < 3; edge++) patch.edges[edge] = before[edge].position[id & 3];
    patch.inside = after[id % 3].turn[1][0];
    patch.centre = after[2].b;
    return patch;
}

[domain("tri")] [partitioning("pow2")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("Constants")] [maxtessfactor(9)]
Point main(InputPatch<Point, 3> points, uint id : SV_OutputControlPointID) {
    return points[id];
}
