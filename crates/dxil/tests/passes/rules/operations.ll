; passes: instcombine

define void @integers(i32 %x) {
  %byte = and i32 %x, 255
  %just_byte = call i32 @dx.op.binary.i32(i32 40, i32 %byte, i32 300)
  call void @use(i32 %just_byte)
  %a = call i32 @dx.op.binary.i32(i32 40, i32 %x, i32 9)
  %up_to_4 = call i32 @dx.op.binary.i32(i32 40, i32 4, i32 %a)
  call void @use(i32 %up_to_4)
  %may_be_negative = call i32 @dx.op.binary.i32(i32 37, i32 %x, i32 0)
  call void @use(i32 %may_be_negative)
  %sum = call i32 @dx.op.tertiary.i32(i32 49, i32 %x, i32 1, i32 7)
  call void @use(i32 %sum)
  ret void
}

define void @floats(float %x, float %y, float %z) {
  %a = call float @dx.op.binary.f32(i32 35, float %x, float 0.0)
  %saturated = call float @dx.op.binary.f32(i32 36, float %a, float 1.0)
  call void @use.float(float %saturated)
  %b = call float @dx.op.unary.f32(i32 7, float %x)
  %just_b = call float @dx.op.binary.f32(i32 35, float %b, float 0.0)
  call void @use.float(float %just_b)
  %c = call float @dx.op.unary.f32(i32 27, float %x)
  %just_c = call float @dx.op.unary.f32(i32 27, float %c)
  call void @use.float(float %just_c)
  %d = fsub fast float -0.0, %x
  %magnitude = call float @dx.op.unary.f32(i32 6, float %d)
  call void @use.float(float %magnitude)
  %product = call float @dx.op.tertiary.f32(i32 46, float %x, float %y, float 0.0)
  call void @use.float(float %product)
  %dot2 = call float @dx.op.dot3.f32(i32 55, float %x, float %y, float %z, float %y, float 0.0, float %x)
  call void @use.float(float %dot2)
  %flat = call float @dx.op.unary.f32(i32 83, float 2.0)
  call void @use.float(float %flat)
  ret void
}

; This order makes 1 of a NaN, where saturate makes 0; and a clamp may be there to get rid of one.
define void @nans(float %x) {
  %a = call float @dx.op.binary.f32(i32 36, float %x, float 1.0)
  %clamped = call float @dx.op.binary.f32(i32 35, float %a, float 0.0)
  call void @use.float(float %clamped)
  %b = call float @dx.op.unary.f32(i32 6, float %x)
  %no_nan = call float @dx.op.binary.f32(i32 35, float %b, float 0.0)
  call void @use.float(float %no_nan)
  ret void
}

declare i32 @dx.op.binary.i32(i32, i32, i32)
declare void @use(i32)
declare i32 @dx.op.tertiary.i32(i32, i32, i32, i32)
declare float @dx.op.binary.f32(i32, float, float)
declare void @use.float(float)
declare float @dx.op.unary.f32(i32, float)
declare float @dx.op.tertiary.f32(i32, float, float, float)
declare float @dx.op.dot3.f32(i32, float, float, float, float, float, float)

; expected:
; define void @integers(i32 %x) {
;   %byte = and i32 %x, 255
;   call void @use(i32 %byte)
;   %1 = call i32 @dx.op.binary.i32(i32 40, i32 %x, i32 4)  ; UMin(a,b)
;   call void @use(i32 %1)
;   %may_be_negative = call i32 @dx.op.binary.i32(i32 37, i32 %x, i32 0)  ; IMax(a,b)
;   call void @use(i32 %may_be_negative)
;   %2 = add i32 %x, 7
;   call void @use(i32 %2)
;   ret void
; }
;
; define void @floats(float %x, float %y, float %z) {
;   %1 = call float @dx.op.unary.f32(i32 7, float %x)  ; Saturate(value)
;   call void @use.float(float %1)
;   %b = call float @dx.op.unary.f32(i32 7, float %x)  ; Saturate(value)
;   call void @use.float(float %b)
;   %c = call float @dx.op.unary.f32(i32 27, float %x)  ; Round_ni(value)
;   call void @use.float(float %c)
;   %2 = call float @dx.op.unary.f32(i32 6, float %x)  ; FAbs(value)
;   call void @use.float(float %2)
;   %3 = fmul fast float %x, %y
;   call void @use.float(float %3)
;   %4 = call float @dx.op.dot2.f32(i32 54, float %x, float %z, float %y, float %x)  ; Dot2(ax,ay,bx,by)
;   call void @use.float(float %4)
;   call void @use.float(float 0.000000e+00)
;   ret void
; }
;
; define void @nans(float %x) {
;   %a = call float @dx.op.binary.f32(i32 36, float %x, float 1.000000e+00)  ; FMin(a,b)
;   %clamped = call float @dx.op.binary.f32(i32 35, float %a, float 0.000000e+00)  ; FMax(a,b)
;   call void @use.float(float %clamped)
;   %b = call float @dx.op.unary.f32(i32 6, float %x)  ; FAbs(value)
;   %no_nan = call float @dx.op.binary.f32(i32 35, float %b, float 0.000000e+00)  ; FMax(a,b)
;   call void @use.float(float %no_nan)
;   ret void
; }
;
; declare i32 @dx.op.binary.i32(i32, i32, i32)
;
; declare void @use(i32)
;
; declare i32 @dx.op.tertiary.i32(i32, i32, i32, i32)
;
; declare float @dx.op.binary.f32(i32, float, float)
;
; declare void @use.float(float)
;
; declare float @dx.op.unary.f32(i32, float)
;
; declare float @dx.op.tertiary.f32(i32, float, float, float)
;
; declare float @dx.op.dot3.f32(i32, float, float, float, float, float, float)
;
; declare float @dx.op.dot2.f32(i32, float, float, float, float) #0
