// dxc: -T lib_6_3
// Exported and [noinline] functions keep their types, and share static variables with their callers.
// has: define %class.matrix.float.2.2 @"\01?scaled
struct Pair { float3 position; float2x2 frame; bool valid; };
RWStructuredBuffer<float4> Data;
static float Calls;

export float2x2 scaled(float2x2 m, bool2 which) { return m * (which.x ? 2 : 3); }
[noinline] float shift(inout float3 position, Pair pair) { Calls++; position += pair.position; return pair.frame[0][1]; }

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  Pair pair = { Data[0].xyz, Data[1], true };
  pair.frame = scaled(pair.frame, Data[2].xy > 0);
  float3 position = Data[3].xyz;
  float corner = shift(position, pair);
  Data[0] = float4(position, corner + Calls);
}
