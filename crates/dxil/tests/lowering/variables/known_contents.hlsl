// dxc: -T cs_6_0 -E main
// Variables that the translation reads without a load, and their neighbours that it must not.

RWStructuredBuffer<uint> data;

[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    const uint once = data[id];
    uint twice = once + 1;
    uint2 halves;
    halves.x = twice;
    if (once & 1) {
        twice = once * 3;
    }
    halves.y = twice;

    // One instruction writes `previous`, but a later round reads it first.
    uint previous, sum = 0;
    for (uint i = 0; i < (once & 7) + 1; i++) {
        if (i > 0) {
            sum += previous;
        }
        const uint fresh = data[32 + i];
        previous = fresh ^ i;
        if (fresh & 2) {
            sum += fresh;
        }
    }
    data[16 + id] = sum + halves.x * 5 + halves.y * 7 + once;
}
