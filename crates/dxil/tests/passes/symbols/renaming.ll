; passes: metarenamer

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
; @bar = internal global float 1.000000e+00
; @exported = global float 2.000000e+00
; @dx.break.cond = internal constant [1 x i32] zeroinitializer
;
; define internal float @foo(float %arg, float %arg.1) {
; bb:
;   %tmp = load float, float* @bar
;   %tmp.4 = fmul float %arg, %tmp
;   ret float %tmp.4
; }
;
; define float @public(float %arg) {
; bb:
;   %tmp = call float @foo(float %arg, float %arg)
;   ret float %tmp
; }
