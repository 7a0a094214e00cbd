// dxc: -T ps_6_0
// The spare component of `spare` is no fault, and neither is code that never runs.
// error: unset_variable.hlsl:9:9: this uses a variable that has not been given a value
float main(float4 a : A) : SV_Target {
    float4 spare;
    float sum, never = 0;
    spare.xyz = a.zyx;
    if (never > 0) a *= sum;
    sum += (spare * a).x;
    return sum;
}
