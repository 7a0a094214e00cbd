// dxc: -T vs_6_0
// A parameter that is overwritten on one path keeps its input on the other.
struct V { float4 p:SV_Position; float a[2]:A; };
cbuffer C { V k; int c; };
void main(inout V v) { if (c&1) v = k; }
