; passes: -O3 --strict-float

define void @stays(float %x, float %y, float %k) {
  %a = fadd fast float %x, 1.0
  %two_sums = fadd fast float %a, 2.0
  call void @use.float(float %two_sums)
  %b = fmul fast float %x, %k
  %c = fmul fast float %y, %k
  %unfactored = fadd fast float %b, %c
  call void @use.float(float %unfactored)
  %inexact = fdiv fast float %x, 5.0
  call void @use.float(float %inexact)
  %may_flush = fmul fast float %x, 1.0
  call void @use.float(float %may_flush)
  %mad = call float @dx.op.tertiary.f32(i32 46, float %x, float %y, float 0.0)
  call void @use.float(float %mad)
  %hardware = call float @dx.op.unary.f32(i32 13, float 1.0)
  call void @use.float(float %hardware)
  ret void
}

define void @exact(float %x) {
  %quarter = fdiv fast float %x, 4.0
  call void @use.float(float %quarter)
  %three = fadd fast float 1.0, 2.0
  call void @use.float(float %three)
  ret void
}

declare void @use.float(float)
declare float @dx.op.tertiary.f32(i32, float, float, float)
declare float @dx.op.unary.f32(i32, float)

; expected:
; define void @stays(float %x, float %y, float %k) {
;   %a = fadd fast float %x, 1.000000e+00
;   %two_sums = fadd fast float %a, 2.000000e+00
;   call void @use.float(float %two_sums)
;   %b = fmul fast float %x, %k
;   %c = fmul fast float %y, %k
;   %unfactored = fadd fast float %b, %c
;   call void @use.float(float %unfactored)
;   %inexact = fdiv fast float %x, 5.000000e+00
;   call void @use.float(float %inexact)
;   %may_flush = fmul fast float %x, 1.000000e+00
;   call void @use.float(float %may_flush)
;   %mad = call float @dx.op.tertiary.f32(i32 46, float %x, float %y, float 0.000000e+00)  ; FMad(a,b,c)
;   call void @use.float(float %mad)
;   %hardware = call float @dx.op.unary.f32(i32 13, float 1.000000e+00)  ; Sin(value)
;   call void @use.float(float %hardware)
;   ret void
; }
;
; define void @exact(float %x) {
;   %1 = fmul fast float %x, 2.500000e-01
;   call void @use.float(float %1)
;   call void @use.float(float 3.000000e+00)
;   ret void
; }
;
; declare void @use.float(float)
;
; declare float @dx.op.tertiary.f32(i32, float, float, float)
;
; declare float @dx.op.unary.f32(i32, float)
