; passes: float2int

define i32 @small(i32 %x) {
  %column = and i32 %x, 7
  %f = uitofp i32 %column to float
  %g = fmul float %f, 3.0
  %i = fptosi float %g to i32
  ret i32 %i
}

define i32 @may_round(i32 %x) {
  %f = uitofp i32 %x to float
  %g = fmul float %f, 3.0
  %i = fptosi float %g to i32
  ret i32 %i
}

define i32 @fraction(i32 %x) {
  %column = and i32 %x, 7
  %f = uitofp i32 %column to float
  %g = fmul float %f, 1.5
  %i = fptosi float %g to i32
  ret i32 %i
}

; expected:
; define i32 @small(i32 %x) {
;   %column = and i32 %x, 7
;   %1 = mul i32 %column, 3
;   ret i32 %1
; }
;
; define i32 @may_round(i32 %x) {
;   %f = uitofp i32 %x to float
;   %g = fmul float %f, 3.000000e+00
;   %i = fptosi float %g to i32
;   ret i32 %i
; }
;
; define i32 @fraction(i32 %x) {
;   %column = and i32 %x, 7
;   %f = uitofp i32 %column to float
;   %g = fmul float %f, 1.500000e+00
;   %i = fptosi float %g to i32
;   ret i32 %i
; }
