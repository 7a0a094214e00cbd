// dxc: -T ps_6_0
// Before shader model 6.6, a helper lane is known by its coverage and its discards.
// has: @dx.op.coverage.i32(
// lacks: isHelperLane
float4 main(float2 uv : UV) : SV_Target {
  clip(uv - 0.25);
  return float4(fwidth(uv), ddx_fine((float)IsHelperLane()), ddy(uv.x));
}
