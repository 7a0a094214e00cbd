// dxc: -T ps_6_0
// error: it may not have been set
Buffer<float4> Colors;

float4 main(uint i : INDEX) : SV_Target {
  Buffer<float4> chosen;
  if (i > 1)
    chosen = Colors;
  return chosen[i];
}
