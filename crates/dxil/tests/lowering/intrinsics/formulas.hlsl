// dxc: -T cs_6_0
// Each intrinsic that is a formula, on vectors.
StructuredBuffer<float4> In;
RWStructuredBuffer<float4> Out;

float raised(float base, int exponent) { return pow(base, exponent); }

[numthreads(16, 1, 1)]
void main(uint t : SV_GroupIndex) {
  float4 a = In[3 * t], b = In[3 * t + 1], c = In[3 * t + 2], first, second;
  uint at = 32 * t;
  Out[at++] = float4(atan2(a.xy, b.xy), atan2(a.z, 0), fmod(a.w, b.w));
  Out[at++] = float4(exp(a.x), log(a.y), log10(a.z), ldexp(a.w, b.w));
  Out[at++] = float4(degrees(a.x), radians(a.y), rcp(a.z), sign(a.w));
  Out[at++] = float4(lerp(a.x, b.x, c.x), smoothstep(a.y, b.y, c.y), step(a.z, b.z), clamp(a.w, b.w, c.w));
  Out[at++] = float4(pow(a.x, b.x), pow(a.y, 2), raised(a.z, 2), pow(a.w, 3));
  Out[at++] = float4(ceil(a.x), floor(a.y), round(a.z), trunc(a.w));
  Out[at++] = float4(any(a > b), all(a.xy), select(a.zw < 0, b.zw, c.zw));
  Out[at++] = modf(a, first);
  Out[at++] = first;
  Out[at++] = frexp(a, first);
  Out[at++] = first;
  sincos(a, first, second);
  Out[at++] = float4(first.xy, second.zw);
  Out[at++] = float4(cross(a.xyz, b.xyz), length(c));
  Out[at++] = float4(normalize(a.xyz), distance(b, c));
  Out[at++] = float4(reflect(a.xy, b.xy), refract(a.zw, b.zw, c.x));
  Out[at++] = faceforward(a, b, c);
  Out[at++] = dst(a, b);
  Out[at++] = lit(a.x, a.y, a.z);

  float3x4 m = float3x4(a, b, c);
  Out[at++] = float4(mul(m, c), mul(a, b));
  Out[at++] = mul(a.xyz, m);
  Out[at++] = (float4)mul((float2x3)m, (float3x2)transpose(mul(2, m)));
  Out[at++] = float4(determinant((float2x2)m), determinant((float3x3)m), determinant(float4x4(m, a.wzyx)), 0);
}
