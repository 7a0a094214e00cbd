; passes: argpromotion

define internal float @reads(float* %p) {
  %x = load float, float* %p
  ret float %x
}

define float @caller(float* %p) {
  %r = call float @reads(float* %p)
  ret float %r
}

define internal float @reads_perhaps([2 x float]* %p, i1 %flag) {
entry:
  br i1 %flag, label %then, label %else
then:
  %second = getelementptr [2 x float], [2 x float]* %p, i32 0, i32 1
  %x = load float, float* %second
  ret float %x
else:
  ret float 0.0
}

define internal float @needs_its_guard(float* %p, i1 %flag) {
entry:
  br i1 %flag, label %then, label %else
then:
  %x = load float, float* %p
  ret float %x
else:
  ret float 0.0
}

define internal float @written_first(float* %p, float* %q) {
  store float 1.0, float* %q
  %x = load float, float* %p
  ret float %x
}

define void @others(float* %unknown, i1 %flag) {
  %array = alloca [2 x float]
  %a = call float @reads_perhaps([2 x float]* %array, i1 %flag)
  %b = call float @needs_its_guard(float* %unknown, i1 %flag)
  %c = call float @written_first(float* %unknown, float* %unknown)
  ret void
}

; expected:
; define float @caller(float* %p) {
;   %1 = load float, float* %p
;   %r = call float @reads(float %1)
;   ret float %r
; }
;
; define internal float @needs_its_guard(float* %p, i1 %flag) {
; entry:
;   br i1 %flag, label %then, label %else
;
; then:                                             ; preds = %entry
;   %x = load float, float* %p
;   ret float %x
;
; else:                                             ; preds = %entry
;   ret float 0.000000e+00
; }
;
; define internal float @written_first(float* %p, float* %q) {
;   store float 1.000000e+00, float* %q
;   %x = load float, float* %p
;   ret float %x
; }
;
; define void @others(float* %unknown, i1 %flag) {
;   %array = alloca [2 x float]
;   %1 = getelementptr [2 x float], [2 x float]* %array, i32 0, i32 1
;   %2 = load float, float* %1
;   %a = call float @reads_perhaps(i1 %flag, float %2)
;   %b = call float @needs_its_guard(float* %unknown, i1 %flag)
;   %c = call float @written_first(float* %unknown, float* %unknown)
;   ret void
; }
;
; define internal float @reads(float) {
;   ret float %0
; }
;
; define internal float @reads_perhaps(i1 %flag, float) {
; entry:
;   br i1 %flag, label %then, label %else
;
; then:                                             ; preds = %entry
;   ret float %0
;
; else:                                             ; preds = %entry
;   ret float 0.000000e+00
; }
