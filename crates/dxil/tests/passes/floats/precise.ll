; passes: -O3
; Arithmetic without `fast` and calls with !dx.precise keep their results, also next to fast code.

define void @stays(float %x, float %y) {
  %a = fadd float %x, 1.0
  %two_sums = fadd fast float %a, 2.0
  call void @use.float(float %two_sums)
  %b = fadd fast float %x, %y
  %error_term = fsub float %b, %y
  call void @use.float(float %error_term)
  %may_be_nan = fmul float %x, 0.0
  call void @use.float(float %may_be_nan)
  %clears_sign = fadd float %x, 0.0
  call void @use.float(float %clears_sign)
  %inexact = fdiv float %x, 5.0
  call void @use.float(float %inexact)
  %c = call float @dx.op.binary.f32(i32 35, float %x, float 0.0), !dx.precise !0
  %clamped = call float @dx.op.binary.f32(i32 36, float %c, float 1.0)
  call void @use.float(float %clamped)
  %hardware = call float @dx.op.unary.f32(i32 13, float 1.0), !dx.precise !0
  call void @use.float(float %hardware)
  ret void
}

define void @exact(float %x) {
  %just_x = fmul float %x, 1.0
  call void @use.float(float %just_x)
  %quarter = fdiv float %x, 4.0
  call void @use.float(float %quarter)
  %three = fadd float 1.0, 2.0
  call void @use.float(float %three)
  ret void
}

define void @merging_keeps_the_stricter(float %x, float %y) {
  %fast = fmul fast float %x, %y
  call void @use.float(float %fast)
  %precise = fmul float %x, %y
  call void @use.float(float %precise)
  %plain = call float @dx.op.unary.f32(i32 24, float %x)
  call void @use.float(float %plain)
  %marked = call float @dx.op.unary.f32(i32 24, float %x), !dx.precise !0
  call void @use.float(float %marked)
  ret void
}

declare void @use.float(float)
declare float @dx.op.binary.f32(i32, float, float)
declare float @dx.op.unary.f32(i32, float)

!0 = !{i32 1}

; expected:
; define void @stays(float %x, float %y) {
;   %a = fadd float %x, 1.000000e+00
;   %two_sums = fadd fast float %a, 2.000000e+00
;   call void @use.float(float %two_sums)
;   %b = fadd fast float %x, %y
;   %error_term = fsub float %b, %y
;   call void @use.float(float %error_term)
;   %may_be_nan = fmul float %x, 0.000000e+00
;   call void @use.float(float %may_be_nan)
;   %clears_sign = fadd float %x, 0.000000e+00
;   call void @use.float(float %clears_sign)
;   %inexact = fdiv float %x, 5.000000e+00
;   call void @use.float(float %inexact)
;   %c = call float @dx.op.binary.f32(i32 35, float %x, float 0.000000e+00), !dx.precise !0  ; FMax(a,b)
;   %clamped = call float @dx.op.binary.f32(i32 36, float %c, float 1.000000e+00)  ; FMin(a,b)
;   call void @use.float(float %clamped)
;   %hardware = call float @dx.op.unary.f32(i32 13, float 1.000000e+00), !dx.precise !0  ; Sin(value)
;   call void @use.float(float %hardware)
;   ret void
; }
;
; define void @exact(float %x) {
;   call void @use.float(float %x)
;   %1 = fmul float %x, 2.500000e-01
;   call void @use.float(float %1)
;   call void @use.float(float 3.000000e+00)
;   ret void
; }
;
; define void @merging_keeps_the_stricter(float %x, float %y) {
;   %fast = fmul float %x, %y
;   call void @use.float(float %fast)
;   call void @use.float(float %fast)
;   %plain = call float @dx.op.unary.f32(i32 24, float %x)  ; Sqrt(value)
;   call void @use.float(float %plain)
;   %marked = call float @dx.op.unary.f32(i32 24, float %x), !dx.precise !0  ; Sqrt(value)
;   call void @use.float(float %marked)
;   ret void
; }
;
; declare void @use.float(float)
;
; declare float @dx.op.binary.f32(i32, float, float)
;
; declare float @dx.op.unary.f32(i32, float)
