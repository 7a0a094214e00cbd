// dxc: -T cs_6_0
// lacks: annotateHandle
Buffer<uint> Dead;
Buffer<uint> Fixed : register(t1);
Buffer<uint> DeadFixed : register(t0);
Buffer<uint> Rest[];
Buffer<uint> One;
Buffer<uint> Elsewhere[2][2] : register(space3);
tbuffer Typed : register(t4) { uint Base; };
RWStructuredBuffer<uint> Out;
static Buffer<uint> Chosen = Elsewhere[0][1];

[numthreads(2, 1, 1)]
void main(uint t : SV_GroupIndex, uint3 group : SV_GroupID) {
  uint unread = Dead[t] + DeadFixed[t];
  if (group.x == 1)
    Chosen = Elsewhere[1][0];
  Buffer<uint> both[2] = { Fixed, One };
  uint sum = Base;
  [unroll] for (uint i = 0; i < 2; i++)
    sum += both[NonUniformResourceIndex(i)][t];
  Out[t] = sum + Chosen[t] + Rest[2][t];
}
