// paint.dxil: -T ps_6_0 -DCOLOR=float4
// paint.half.dxil: -T ps_6_6 -DCOLOR=half4 -enable-16bit-types -Od -Zi -Qembed_debug
// paint.rooted.dxil: -T ps_6_2 -DCOLOR=float4 -rootsig-define ROOT
// paint.full.dxil: -T ps_6_2 -DCOLOR=float4 -rootsig-define FULL
#define ROOT "RootFlags(DENY_PIXEL_SHADER_ROOT_ACCESS), SRV(t0, space=1000)"
#define FULL "RootConstants(b0, num32BitConstants=63)"

// Discards the last of four columns. It does not ask for its position.
COLOR main(float2 clip : CLIP) : SV_Target {
    [branch] if (clip.x > 0.5) discard;
    return (COLOR)float4(clip, 0, 1);
}
