// locals.dxil: -T cs_6_0 -Od -Zi -Qembed_debug
// locals.o3.dxil: -T cs_6_6 -Zi -Qembed_debug
RWByteAddressBuffer output : register(u0);

struct Mixed { float first[2]; int middle; float2 pairs[2]; uint low : 3; uint high : 5; };
static uint counts[3];
static uint total = 5;

uint stir(uint n) {
    uint sum = n ^ (n + 3);
    return sum;
}

[numthreads(4, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
    float k = 7;
    uint x = 1;
    uint y = id.x + 10;
    if (id.x == 2)
        x = y;
    Mixed mixed = (Mixed)0;
    mixed.first[id.x & 1] = k;
    mixed.pairs[id.x & 1] = float2(3, 4);
    mixed.high = id.x;
    counts[id.x % 3] = x;
    float2x2 m = { 1, 2, 3, k };
    double wide = id.x * 0.5L;
    bool odd = id.x & 1;
    for (uint i = 0; i < id.x; ++i)
        total += stir(i);
    output.Store(id.x * 4, uint(total + x + counts[2] + mixed.first[0] + mixed.pairs[1].y + mixed.high + m[1][1] + wide + odd));
}
