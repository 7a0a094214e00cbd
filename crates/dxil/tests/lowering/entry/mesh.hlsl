// dxc: -T ms_6_5
// A payload with a vector, a bool and a matrix, and a column that is chosen at run time.
struct Payload { float3 shift; bool culls; float2x2 turn; };
struct Vertex { float4 position : SV_Position; float3 weights : WEIGHTS; };
struct Primitive { bool culled : SV_CullPrimitive; float2x2 turn : TURN; };

[numthreads(2, 1, 1)] [outputtopology("line")]
void main(in payload Payload given, uint thread : SV_GroupIndex, uint2 group : SV_GroupID, out vertices Vertex vertices[2],
          out primitives Primitive primitives[2], out indices uint2 ends[2]) {
    SetMeshOutputCounts(2, 2);
    vertices[thread].position = float4(given.shift, given.turn._m01);
    vertices[thread].weights[group.x % 3] = 1;
    primitives[thread].culled = given.culls && thread == 0;
    primitives[thread].turn = given.turn;
    ends[thread] = uint2(thread, 1 - thread);
}
