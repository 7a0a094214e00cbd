; passes: bb-vectorize

define float @alike(<2 x float> %v) {
  %x = extractelement <2 x float> %v, i32 0
  %y = extractelement <2 x float> %v, i32 1
  %xx = fmul fast float %x, %x
  %yy = fmul fast float %y, %y
  %a = fadd fast float %xx, 1.0
  %b = fadd fast float %yy, 2.0
  %r = fdiv float %a, %b
  ret float %r
}

define float @one_is_precise(<2 x float> %v) {
  %x = extractelement <2 x float> %v, i32 0
  %y = extractelement <2 x float> %v, i32 1
  %xx = fmul fast float %x, %x
  %yy = fmul float %y, %y
  %a = fadd fast float %xx, 1.0
  %b = fadd fast float %yy, 2.0
  %r = fdiv float %a, %b
  ret float %r
}

define float @one_needs_the_other(<2 x float> %v) {
  %x = extractelement <2 x float> %v, i32 0
  %y = extractelement <2 x float> %v, i32 1
  %xx = fmul fast float %x, %x
  %yy = fmul fast float %y, %xx
  %a = fadd fast float %xx, 1.0
  %b = fadd fast float %yy, 2.0
  %r = fdiv float %a, %b
  ret float %r
}

; expected:
; define float @alike(<2 x float> %v) {
;   %1 = fmul fast <2 x float> %v, %v
;   %2 = fadd fast <2 x float> %1, <float 1.000000e+00, float 2.000000e+00>
;   %3 = extractelement <2 x float> %2, i32 0
;   %4 = extractelement <2 x float> %2, i32 1
;   %r = fdiv float %3, %4
;   ret float %r
; }
;
; define float @one_is_precise(<2 x float> %v) {
;   %x = extractelement <2 x float> %v, i32 0
;   %y = extractelement <2 x float> %v, i32 1
;   %xx = fmul fast float %x, %x
;   %yy = fmul float %y, %y
;   %a = fadd fast float %xx, 1.000000e+00
;   %b = fadd fast float %yy, 2.000000e+00
;   %r = fdiv float %a, %b
;   ret float %r
; }
;
; define float @one_needs_the_other(<2 x float> %v) {
;   %x = extractelement <2 x float> %v, i32 0
;   %y = extractelement <2 x float> %v, i32 1
;   %xx = fmul fast float %x, %x
;   %yy = fmul fast float %y, %xx
;   %a = fadd fast float %xx, 1.000000e+00
;   %b = fadd fast float %yy, 2.000000e+00
;   %r = fdiv float %a, %b
;   ret float %r
; }
