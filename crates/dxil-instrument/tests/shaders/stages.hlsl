// stages.hs.dxil: -T hs_6_0 -E hull
// stages.ds.dxil: -T ds_6_0 -E domain
// stages.vs.dxil: -T vs_6_0 -E vertex
// stages.lib.dxil: -T lib_6_9
struct Point { float4 position : SV_Position; };
struct Factors { float edges[2] : SV_TessFactor; };
RWByteAddressBuffer output : register(u0);
RaytracingAccelerationStructure scene : register(t0);

Point vertex(float4 position : POSITION) { Point result = { position }; return result; }

Factors factors(uint patch : SV_PrimitiveID) { Factors result = { 1, patch + 40 }; return result; }

[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(2)] [patchconstantfunc("factors")]
Point hull(InputPatch<Point, 2> patch, uint index : SV_OutputControlPointID) { return patch[index]; }

[domain("isoline")]
Point domain(Factors factors, float2 at : SV_DomainLocation) { Point result = { float4(at * 8, 0, 1) }; return result; }

[shader("node")] [NodeLaunch("broadcasting")] [NodeDispatchGrid(1, 1, 1)] [numthreads(4, 1, 1)]
void node(uint3 id : SV_DispatchThreadID) { output.Store(0, id.x + 40); }

[shader("compute")] [numthreads(1, 1, 1)]
void query() {
    RayQuery<RAY_FLAG_NONE, RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS> query;
    query.TraceRayInline(scene, 0, 255, (RayDesc)1);
    output.Store(0, query.Proceed());
}
