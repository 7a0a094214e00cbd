; passes: mergefunc

define internal float @first(float %x) {
  %square = fmul float %x, %x
  %r = fadd float %square, 1.0
  ret float %r
}

define internal float @same(float %v) {
  %square = fmul float %v, %v
  %r = fadd float %square, 1.0
  ret float %r
}

define float @exported(float %x) {
  %square = fmul float %x, %x
  %r = fadd float %square, 1.0
  ret float %r
}

define internal float @rounds_freely(float %x) {
  %square = fmul fast float %x, %x
  %r = fadd float %square, 1.0
  ret float %r
}

define weak float @replaceable(float %x) {
  %square = fmul float %x, %x
  %r = fadd float %square, 1.0
  ret float %r
}

define void @caller(float %x) {
  %a = call float @first(float %x)
  %b = call float @same(float %x)
  %c = call float @exported(float %x)
  %d = call float @rounds_freely(float %x)
  %e = call float @replaceable(float %x)
  ret void
}

; expected:
; define internal float @first(float %x) {
;   %square = fmul float %x, %x
;   %r = fadd float %square, 1.000000e+00
;   ret float %r
; }
;
; define float @exported(float %x) {
;   %1 = call float @first(float %x)
;   ret float %1
; }
;
; define internal float @rounds_freely(float %x) {
;   %square = fmul fast float %x, %x
;   %r = fadd float %square, 1.000000e+00
;   ret float %r
; }
;
; define weak float @replaceable(float %x) {
;   %square = fmul float %x, %x
;   %r = fadd float %square, 1.000000e+00
;   ret float %r
; }
;
; define void @caller(float %x) {
;   %a = call float @first(float %x)
;   %b = call float @first(float %x)
;   %c = call float @first(float %x)
;   %d = call float @rounds_freely(float %x)
;   %e = call float @replaceable(float %x)
;   ret void
; }
