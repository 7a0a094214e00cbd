// dxc: -T ms_6_5
// Writing a part of a mesh shader's output does not read it.
struct V{float4 p:SV_Position;};
[outputtopology("triangle")][numthreads(3,1,1)] void main(uint t:SV_GroupIndex,out vertices V v[3],out indices uint3 i[1]){ SetMeshOutputCounts(3,1); v[t].p.xyz=t; v[t].p.w=1; i[0]=uint3(0,1,2); }
