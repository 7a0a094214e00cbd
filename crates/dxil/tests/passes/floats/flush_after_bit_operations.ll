; passes: -O3 --strict-float

define void @only_arithmetic_has_flushed(float %x, i32 %bits) {
  %abs = call float @dx.op.unary.f32(i32 6, float %x)
  %flushes_abs = fmul fast float %abs, 1.0
  call void @use.float(float %flushes_abs)
  %cast = call float @dx.op.bitcastI32toF32(i32 126, i32 %bits)
  %flushes_cast = fmul fast float %cast, 1.0
  call void @use.float(float %flushes_cast)
  %root = call float @dx.op.unary.f32(i32 24, float %x)
  %goes = fmul fast float %root, 1.0
  call void @use.float(float %goes)
  ret void
}

declare void @use.float(float)
declare float @dx.op.unary.f32(i32, float)
declare float @dx.op.bitcastI32toF32(i32, i32)

; expected:
; define void @only_arithmetic_has_flushed(float %x, i32 %bits) {
;   %abs = call float @dx.op.unary.f32(i32 6, float %x)  ; FAbs(value)
;   %flushes_abs = fmul fast float %abs, 1.000000e+00
;   call void @use.float(float %flushes_abs)
;   %cast = call float @dx.op.bitcastI32toF32(i32 126, i32 %bits)  ; BitcastI32toF32(value)
;   %flushes_cast = fmul fast float %cast, 1.000000e+00
;   call void @use.float(float %flushes_cast)
;   %root = call float @dx.op.unary.f32(i32 24, float %x)  ; Sqrt(value)
;   call void @use.float(float %root)
;   ret void
; }
;
; declare void @use.float(float)
;
; declare float @dx.op.unary.f32(i32, float)
;
; declare float @dx.op.bitcastI32toF32(i32, i32)
