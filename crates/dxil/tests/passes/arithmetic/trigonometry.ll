; passes: hlsl-dxil-expand-trig-intrinsics

define float @tangent(float %x) {
  %r = call float @dx.op.unary.f32(i32 14, float %x)
  ret float %r
}

define float @hyperbolic_cosine(float %x) {
  %r = call float @dx.op.unary.f32(i32 18, float %x)
  ret float %r
}

define float @precise(float %x) {
  %r = call float @dx.op.unary.f32(i32 14, float %x), !dx.precise !0
  ret float %r
}

define float @native(float %x) {
  %r = call float @dx.op.unary.f32(i32 13, float %x)
  ret float %r
}

declare float @dx.op.unary.f32(i32, float)

!0 = !{i32 1}

; expected:
; define float @tangent(float %x) {
;   %1 = call float @dx.op.unary.f32(i32 13, float %x)  ; Sin(value)
;   %2 = call float @dx.op.unary.f32(i32 12, float %x)  ; Cos(value)
;   %3 = fdiv float %1, %2
;   ret float %3
; }
;
; define float @hyperbolic_cosine(float %x) {
;   %1 = fmul float %x, 0x3FF7154760000000
;   %2 = fadd float -1.000000e+00, %1
;   %3 = call float @dx.op.unary.f32(i32 21, float %2)  ; Exp(value)
;   %4 = fsub float -1.000000e+00, %1
;   %5 = call float @dx.op.unary.f32(i32 21, float %4)  ; Exp(value)
;   %6 = fadd float %3, %5
;   ret float %6
; }
;
; define float @precise(float %x) {
;   %r = call float @dx.op.unary.f32(i32 14, float %x), !dx.precise !0  ; Tan(value)
;   ret float %r
; }
;
; define float @native(float %x) {
;   %r = call float @dx.op.unary.f32(i32 13, float %x)  ; Sin(value)
;   ret float %r
; }
;
; declare float @dx.op.unary.f32(i32, float)
