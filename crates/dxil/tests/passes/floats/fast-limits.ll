; passes: instcombine
; Even fast arithmetic has to flush under ftz, and its constants may not combine to zero.

define float @still_flushes(float %x) "fp32-denorm-mode"="ftz" {
  %y = fmul fast float %x, 1.0
  %z = fadd fast float %y, 0.0
  ret float %z
}

define double @would_underflow(double %x) {
  %y = fmul fast double %x, 1.0e-200
  %z = fmul fast double %y, 1.0e-200
  ret double %z
}

; expected:
; define float @still_flushes(float %x) #0 {
;   %y = fmul fast float %x, 1.000000e+00
;   ret float %y
; }
;
; define double @would_underflow(double %x) {
;   %y = fmul fast double %x, 1.000000e-200
;   %z = fmul fast double %y, 1.000000e-200
;   ret double %z
; }
