// dxc: -T cs_6_0 -E main -Zi -Qembed_debug -Od
// Range[2] = Range[1] - Range[0]. Debug info tells near::depth from far::depth by scope or name.
namespace near { static float depth; }
namespace far { static float depth; }
RWStructuredBuffer<float> Range : register(u0);

[numthreads(1, 1, 1)]
void main() {
  near::depth = Range[0];
  far::depth = Range[1];
  Range[2] = far::depth - near::depth;
}
// -O0 has: name: "global.near::depth"
// -O0 has: name: "global.far::depth"
