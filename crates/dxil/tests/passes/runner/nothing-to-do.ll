; passes: hlsl-dxilload barrier verify,FatalErrors=1 hlsl-dxilemit
; DXC's bookkeeping passes are accepted, and leave even dead code alone.

@total = internal global float 0.0

define float @twice(float %x) {
  %unused = call float @dx.op.unary.f32(i32 13, float %x)
  %sum = fadd fast float %x, %x
  ret float %sum
}

declare float @dx.op.unary.f32(i32, float)

; expected:
; @total = internal global float 0.000000e+00
;
; define float @twice(float %x) {
;   %unused = call float @dx.op.unary.f32(i32 13, float %x)  ; Sin(value)
;   %sum = fadd fast float %x, %x
;   ret float %sum
; }
;
; declare float @dx.op.unary.f32(i32, float)
