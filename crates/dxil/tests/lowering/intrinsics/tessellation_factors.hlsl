// dxc: -T hs_6_0
// The detail is rounded up to 8, and the density stays 2.
// -O3 has: i32 0, i32 0, i8 0, float 8.000000e+00)
// -O3 has: i32 0, i32 1, i8 0, float 2.000000e+00)
struct Factors { float lines[2] : SV_TessFactor; };

Factors factors() {
  float detail, density;
  ProcessIsolineTessFactors(4.5, 2, detail, density);
  Factors result = { detail, density };
  return result;
}

[domain("isoline")] [partitioning("pow2")] [outputtopology("line")] [outputcontrolpoints(1)] [patchconstantfunc("factors")]
float4 main() : POSITION { return 0; }
