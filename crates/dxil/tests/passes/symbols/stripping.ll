; passes: strip-nondebug | strip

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
; @0 = internal global float 1.000000e+00
; @exported = global float 2.000000e+00
; @dx.break.cond = internal constant [1 x i32] zeroinitializer
;
; define internal float @1(float, float) {
;   %3 = load float, float* @0
;   %4 = fmul float %0, %3
;   ret float %4
; }
;
; define float @public(float) {
;   %2 = call float @1(float %0, float %0)
;   ret float %2
; }
