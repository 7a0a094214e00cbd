// dxc: -T lib_6_6 -auto-binding-space 2
// has: !dx.nonuniform
// has: %dx.types.ResourceProperties { i32 20490,
cbuffer Block { float2x2 Turn; };
Buffer<float2> Points[2][3];
RWStructuredBuffer<float2> Out;

void put(RWBuffer<float> plain, float value) { plain[0] = value; }

[shader("compute")] [numthreads(2, 1, 1)]
void main(uint t : SV_GroupIndex) {
  float2 turned = mul(Turn, Points[NonUniformResourceIndex(t)][2][0]);
  Out[Out.IncrementCounter()] = turned;
  globallycoherent RWBuffer<float> coherent = ResourceDescriptorHeap[1];
  put(coherent, turned.x);
}
