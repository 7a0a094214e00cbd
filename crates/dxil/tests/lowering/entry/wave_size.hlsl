// dxc: -T lib_6_8
// Only the entry points that can tell the width of a wave get the stated one. A node without records is lowered.
// wave size: 16,64,32
RWStructuredBuffer<uint> Out;

uint Sum(uint value) { return WaveActiveSum(value); }

[shader("compute")] [numthreads(8, 2, 1)] [WaveSize(16, 64, 32)]
void Waves(min16uint2 id : SV_DispatchThreadID) { Out[id.x + 8 * id.y] = Sum(id.y); }

[shader("node")] [NodeLaunch("broadcasting")] [NodeID("Named", 2)] [NodeDispatchGrid(3, 1, 1)] [numthreads(4, 1, 1)]
void Node(uint id : SV_DispatchThreadID) { Out[id] = 1; }
