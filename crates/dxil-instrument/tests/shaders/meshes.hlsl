// meshes.as.dxil: -T as_6_5 -E amplify
// meshes.large.dxil: -T as_6_5 -E amplify -DLARGE
// meshes.ms.dxil: -T ms_6_5 -E triangles
// meshes.ignoring.dxil: -T ms_6_6 -E triangles -DIGNORING -enable-16bit-types
// meshes.wide.dxil: -T as_6_5 -E amplify -DWIDE
// meshes.ps.dxil: -T ps_6_0 -E shade
struct Payload {
#ifdef WIDE
    double shift[2];
#else
    float2 shift[2];
#endif
#ifdef LARGE
    uint rest[4090];
#endif
};
groupshared Payload payload;

// The last wave writes what the first sends.
[numthreads(64, 1, 1)]
void amplify(uint group : SV_GroupID, uint thread : SV_GroupIndex) {
    if (thread == 63) payload.shift[1] = float2(group, 0);
    DispatchMesh(1, 2, 1, payload);
}

struct Vertex { float4 position : SV_Position; nointerpolation int sign : SIGN; min16float weight : WEIGHT; };
struct Face { bool isCulled : SV_CullPrimitive; };

// Two triangles, the second of them culled.
[numthreads(3, 1, 1)] [outputtopology("triangle")]
void triangles(uint3 group : SV_GroupID, uint thread : SV_GroupIndex, in payload Payload sent,
               out vertices Vertex vertices[3], out indices uint3 corners[2], out primitives Face faces[2]) {
    SetMeshOutputCounts(3, 2);
    float2 at = float2(thread & 1, thread / 2 + group.y);
#ifndef IGNORING
    at += sent.shift[1];
#endif
    vertices[thread].position = float4(at, 0, 2);
    vertices[thread].sign = -int(thread);
    vertices[thread].weight = min16float(thread * 0.5);
    if (thread < 2) {
        corners[thread] = uint3(0, 2 - thread, 1 + thread);
        faces[thread].isCulled = thread == 1;
    }
}

float4 shade(float4 position : SV_Position) : SV_Target { return 1; }
