// A million steps for the debugger: dxc -T cs_6_0 -Od -Zi -Qembed_debug steps.hlsl -Fo steps.dxil
RWByteAddressBuffer output : register(u0);
float3 move(float3 p, float t) {
    float3 q = p * 0.5 + t;
    return q.yzx;
}
[numthreads(1,1,1)]
void main() {
    float3 p = 1;
    uint h = 1;
    for (uint i = 0; i < 125000; i++) {
        h = h * 1664525 + 1013904223;
        float t = h / 4294967296.0;
        p = move(p, t);
    }
    output.Store3(0, asuint(p));
}
