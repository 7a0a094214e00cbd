; passes: instnamer

@weight = internal global float 1.0
@exported = global float 2.0
@dx.break.cond = internal constant [1 x i32] zeroinitializer

define internal float @shade(float %light, float) {
  %weight = load float, float* @weight
  %2 = fmul float %light, %weight
  ret float %2
}

define float @public(float %x) {
entry:
  %lit = call float @shade(float %x, float %x)
  ret float %lit
}

; expected:
; @weight = internal global float 1.000000e+00
; @exported = global float 2.000000e+00
; @dx.break.cond = internal constant [1 x i32] zeroinitializer
;
; define internal float @shade(float %light, float %arg) {
; bb:
;   %weight = load float, float* @weight
;   %tmp = fmul float %light, %weight
;   ret float %tmp
; }
;
; define float @public(float %x) {
; entry:
;   %lit = call float @shade(float %x, float %x)
;   ret float %lit
; }
