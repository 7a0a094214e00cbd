; passes: constprop
; The validator refuses a constant step from one element to another.

define float @f() {
  %array = alloca [32 x float]
  %two = add i32 1, 1
  %base = getelementptr [32 x float], [32 x float]* %array, i32 0, i32 17
  %p = getelementptr float, float* %base, i32 %two
  %x = load float, float* %p
  ret float %x
}

; expected:
; define float @f() {
;   %array = alloca [32 x float]
;   %base = getelementptr [32 x float], [32 x float]* %array, i32 0, i32 17
;   %p = getelementptr [32 x float], [32 x float]* %array, i32 0, i32 19
;   %x = load float, float* %p
;   ret float %x
; }
