// dxc: -T cs_6_0
// A copy of an array of a constant buffer is read from the buffer, even in another shape or as a member.
// -O3 lacks: alloca
struct Bone { float4 rotation; float4 position; };
struct Skeleton { float4 weights[8]; };
cbuffer Skin { float4 Packed[32]; float4 Weights[8]; };
static const Bone Bones[16] = (Bone[16])Packed;
RWStructuredBuffer<float4> Out;

[numthreads(16, 1, 1)]
void main(uint id : SV_GroupIndex) {
  Skeleton skeleton;
  skeleton.weights = Weights;
  Out[id] = Bones[id].position * skeleton.weights[id % 8] + Bones[15 - id].rotation;
}
