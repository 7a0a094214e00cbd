; passes: global-merge

@a = internal constant [2 x float] [float 1.0, float 2.0]
@b = internal constant [2 x float] [float 3.0, float 4.0]
@scalar = internal global float 5.0
@bounded = internal global [2 x float] zeroinitializer
@unbounded = internal global [2 x float] zeroinitializer
@passed_on = internal global float 0.0
@exported = global float 0.0

define float @tables(i32 %i) {
  %p = getelementptr [2 x float], [2 x float]* @a, i32 0, i32 %i
  %q = getelementptr [2 x float], [2 x float]* @b, i32 0, i32 %i
  %x = load float, float* %p
  %y = load float, float* %q
  %r = fadd float %x, %y
  ret float %r
}

define void @statics(i32 %i) {
  %x = load float, float* @scalar
  %bit = and i32 %i, 1
  %p = getelementptr [2 x float], [2 x float]* @bounded, i32 0, i32 %bit
  store float %x, float* %p
  %q = getelementptr [2 x float], [2 x float]* @unbounded, i32 0, i32 %i
  store float %x, float* %q
  store float %x, float* @exported
  call void @use(float* @passed_on)
  ret void
}

declare void @use(float*)

; expected:
; @unbounded = internal global [2 x float] zeroinitializer
; @passed_on = internal global float 0.000000e+00
; @exported = global float 0.000000e+00
; @merged = internal constant [4 x float] [float 1.000000e+00, float 2.000000e+00, float 3.000000e+00, float 4.000000e+00]
; @merged.11 = internal global [3 x float] [float 5.000000e+00, float 0.000000e+00, float 0.000000e+00]
;
; define float @tables(i32 %i) {
;   %p = getelementptr [4 x float], [4 x float]* @merged, i32 0, i32 %i
;   %1 = add i32 %i, 2
;   %q = getelementptr [4 x float], [4 x float]* @merged, i32 0, i32 %1
;   %x = load float, float* %p
;   %y = load float, float* %q
;   %r = fadd float %x, %y
;   ret float %r
; }
;
; define void @statics(i32 %i) {
;   %x = load float, float* getelementptr inbounds ([3 x float], [3 x float]* @merged.11, i32 0, i32 0)
;   %bit = and i32 %i, 1
;   %1 = add i32 %bit, 1
;   %p = getelementptr [3 x float], [3 x float]* @merged.11, i32 0, i32 %1
;   store float %x, float* %p
;   %q = getelementptr [2 x float], [2 x float]* @unbounded, i32 0, i32 %i
;   store float %x, float* %q
;   store float %x, float* @exported
;   call void @use(float* @passed_on)
;   ret void
; }
;
; declare void @use(float*)
