// dxc: -T ps_6_0
// error: computed_attribute.hlsl:3:46: only what comes straight from an input
float main(float a : A) : SV_Target { return EvaluateAttributeCentroid(a + 1); }
