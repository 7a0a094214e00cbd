// callable.dxil: -T lib_6_9 -Od -Zi -Qembed_debug
struct Data { float values[2]; int2 pairs[2]; };

[noinline] float square(float side) {
    float area = side * side;
    return area;
}

[shader("callable")]
void call(inout Data data) {
    uint lane = DispatchRaysIndex().x;
    float3 spread = float3(1, 2, 3) * lane;
    data.values[lane & 1] = square(spread.z);
    data.pairs[lane & 1] = int2(-1, lane);
}
