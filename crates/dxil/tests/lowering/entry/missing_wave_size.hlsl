// dxc: -T cs_6_6
// error: `main` uses wave operations and may have had a [WaveSize]
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main() { Out[0] = WaveGetLaneCount(); }
