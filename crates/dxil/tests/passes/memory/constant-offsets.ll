; passes: separate-const-offset-from-gep

@tile = internal global [32 x float] zeroinitializer

define float @neighbour(i32 %i) {
  %index = add i32 %i, 17
  %p = getelementptr [32 x float], [32 x float]* @tile, i32 0, i32 %index
  %x = load float, float* %p
  ret float %x
}

define float @scaled(i32 %i) {
  %next = add i32 %i, 1
  %row = shl i32 %next, 2
  %index = or i32 %row, 3
  %p = getelementptr [32 x float], [32 x float]* @tile, i32 0, i32 %index
  %x = load float, float* %p
  ret float %x
}

define float @base_would_be_outside(i32 %i) {
  %index = add i32 %i, -1
  %p = getelementptr [32 x float], [32 x float]* @tile, i32 0, i32 %index
  %x = load float, float* %p
  ret float %x
}

define float @bits_may_overlap(i32 %i) {
  %index = or i32 %i, 1
  %p = getelementptr [32 x float], [32 x float]* @tile, i32 0, i32 %index
  %x = load float, float* %p
  ret float %x
}

; expected:
; @tile = internal global [32 x float] zeroinitializer
;
; define float @neighbour(i32 %i) {
;   %p = getelementptr float, float* getelementptr inbounds ([32 x float], [32 x float]* @tile, i32 0, i32 17), i32 %i
;   %x = load float, float* %p
;   ret float %x
; }
;
; define float @scaled(i32 %i) {
;   %1 = mul i32 %i, 4
;   %p = getelementptr float, float* getelementptr inbounds ([32 x float], [32 x float]* @tile, i32 0, i32 7), i32 %1
;   %x = load float, float* %p
;   ret float %x
; }
;
; define float @base_would_be_outside(i32 %i) {
;   %index = add i32 %i, -1
;   %p = getelementptr [32 x float], [32 x float]* @tile, i32 0, i32 %index
;   %x = load float, float* %p
;   ret float %x
; }
;
; define float @bits_may_overlap(i32 %i) {
;   %index = or i32 %i, 1
;   %p = getelementptr [32 x float], [32 x float]* @tile, i32 0, i32 %index
;   %x = load float, float* %p
;   ret float %x
; }
