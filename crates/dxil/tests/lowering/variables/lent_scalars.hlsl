// dxc: -T cs_6_0 -E main
// A function that stays gets a scalar from inside a vector, which DXIL cannot keep in memory.

RWStructuredBuffer<float> data;

[noinline] void twice(inout float x) { x = x * 2 + 1; }

[numthreads(8, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    float3 v = float3(data[id], data[id + 8], data[id + 16]);
    twice(v[id % 3]);
    twice(v.y);
    data[id] = v.x + 10 * v.y + 100 * v.z;
}
