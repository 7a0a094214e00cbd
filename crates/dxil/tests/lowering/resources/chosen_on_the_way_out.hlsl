// dxc: -T cs_6_0 -E main
// The block that leaves the loop needs its round's resource, so it has to be unrolled with the loop.

RWStructuredBuffer<uint> red, green, blue;

[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    RWStructuredBuffer<uint> channels[3] = {red, green, blue};
    [unroll]
    for (uint i = 0; i < 3; i++) {
        if (red[8 + id] % 4 == i) {
            channels[i][id] = 7 + i;
            return;
        }
    }
    blue[16 + id] = 1;
}
