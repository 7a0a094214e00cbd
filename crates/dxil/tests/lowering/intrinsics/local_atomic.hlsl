// dxc: -T cs_6_0
// error: atomic operation targets must be groupshared
RWStructuredBuffer<uint> Data;
void count(inout uint counter) { InterlockedAdd(counter, 1); }

[numthreads(1, 1, 1)]
void main() { count(Data[0]); }
