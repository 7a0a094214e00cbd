; passes: instcombine

define void @sums(float %x, float %y, float %k) {
  %a = fadd fast float %x, 1.0
  %plus3 = fadd fast float %a, 2.0
  call void @use.float(float %plus3)
  %b = fadd fast float %x, %y
  %just_x = fsub fast float %b, %y
  call void @use.float(float %just_x)
  %c = fsub fast float -0.0, %y
  %difference = fadd fast float %x, %c
  call void @use.float(float %difference)
  %d = fmul fast float %x, %k
  %e = fmul fast float %k, %y
  %factored = fadd fast float %d, %e
  call void @use.float(float %factored)
  ret void
}

define void @products(float %x, float %y) {
  %zero = fmul fast float %x, 0.0
  call void @use.float(float %zero)
  %by_reciprocal = fdiv fast float %x, 5.0
  call void @use.float(float %by_reciprocal)
  %a = fmul fast float %x, 2.0
  %b = fadd fast float %a, 1.0
  %spread = fmul fast float %b, 4.0
  call void @use.float(float %spread)
  %c = fdiv fast float 1.0, %y
  %quotient = fmul fast float %x, %c
  call void @use.float(float %quotient)
  %d = call float @dx.op.unary.f32(i32 24, float %x)
  %rsqrt = fdiv fast float 1.0, %d
  call void @use.float(float %rsqrt)
  ret void
}

; The product of these constants, 2^100 each, is not finite.
define float @overflow(float %x) {
  %a = fmul fast float %x, 0x4630000000000000
  %b = fmul fast float %a, 0x4630000000000000
  ret float %b
}

declare void @use.float(float)
declare float @dx.op.unary.f32(i32, float)

; expected:
; define void @sums(float %x, float %y, float %k) {
;   %1 = fadd fast float %x, 3.000000e+00
;   call void @use.float(float %1)
;   call void @use.float(float %x)
;   %2 = fsub fast float %x, %y
;   call void @use.float(float %2)
;   %3 = fadd fast float %x, %y
;   %4 = fmul fast float %3, %k
;   call void @use.float(float %4)
;   ret void
; }
;
; define void @products(float %x, float %y) {
;   call void @use.float(float 0.000000e+00)
;   %1 = fmul fast float %x, 0x3FC99999A0000000
;   call void @use.float(float %1)
;   %2 = fmul fast float %x, 8.000000e+00
;   %3 = fadd fast float %2, 4.000000e+00
;   call void @use.float(float %3)
;   %4 = fdiv fast float %x, %y
;   call void @use.float(float %4)
;   %5 = call float @dx.op.unary.f32(i32 25, float %x)  ; Rsqrt(value)
;   call void @use.float(float %5)
;   ret void
; }
;
; define float @overflow(float %x) {
;   %a = fmul fast float %x, 0x4630000000000000
;   %b = fmul fast float %a, 0x4630000000000000
;   ret float %b
; }
;
; declare void @use.float(float)
;
; declare float @dx.op.unary.f32(i32, float)
