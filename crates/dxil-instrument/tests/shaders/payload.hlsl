// payload.dxil: -T lib_6_6 -Od -Zi -Qembed_debug
struct Data { float2x3 wide; row_major float2x2 rows; float last; };

[shader("callable")]
void call(inout Data data) {
    uint lane = DispatchRaysIndex().x;
    data.wide[0][1] = lane;
    data.rows = float2x2(1, 2, 3, lane);
    data.wide[lane & 1][2] = 5;
    data.last = data.wide[1][2];
}
