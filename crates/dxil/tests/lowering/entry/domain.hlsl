// dxc: -T ds_6_0
// Patch constants, the location, and control points.
struct Point { float4 position : SV_Position; };
struct Patch { float2 centre : CENTRE; float inside : SV_InsideTessFactor; float edges[3] : SV_TessFactor; };

[domain("tri")]
float4 main(Patch patch, float3 at : SV_DomainLocation, const OutputPatch<Point, 3> points,
            out float cull[2] : SV_CullDistance, out float3 other : OTHER) : SV_Position {
    cull[0] = patch.edges[1];
    cull[1] = patch.inside;
    other = at;
    return points[0].position * at.x + points[2].position * at.z;
}
