// zeros.dxil: -T cs_6_0 -Od -Zi -Qembed_debug
RWByteAddressBuffer output : register(u0);

[numthreads(1, 1, 1)]
void main() {
    float z = asfloat(output.Load(0));
    z = -z;
    output.Store(0, asuint(z));
}
