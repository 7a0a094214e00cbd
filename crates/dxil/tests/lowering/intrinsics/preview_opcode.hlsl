// dxc: -T cs_6_9 -Wno-hlsl-availability
// error: `DebugBreak`
[numthreads(1, 1, 1)]
void main() { DebugBreak(); }
