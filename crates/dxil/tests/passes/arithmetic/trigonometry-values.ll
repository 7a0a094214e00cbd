; passes: hlsl-dxil-expand-trig-intrinsics constprop
; Each comment has the true value.

define void @values() {
  %asin0 = call float @dx.op.unary.f32(i32 16, float 0x3EB0000000000000)  ; 0x3EB0000000000000
  call void @use(float %asin0)
  %asin1 = call float @dx.op.unary.f32(i32 16, float 0xBFF0000000000000)  ; 0xBFF921FB60000000
  call void @use(float %asin1)
  %acos2 = call float @dx.op.unary.f32(i32 15, float 0xBFE0000000000000)  ; 0x4000C15240000000
  call void @use(float %acos2)
  %acos3 = call float @dx.op.unary.f32(i32 15, float 0x3FF0000000000000)  ; 0x0000000000000000
  call void @use(float %acos3)
  %atan4 = call float @dx.op.unary.f32(i32 17, float 0x3FF0000000000000)  ; 0x3FE921FB60000000
  call void @use(float %atan4)
  %atan5 = call float @dx.op.unary.f32(i32 17, float 0xC090000000000000)  ; 0xBFF91DFB60000000
  call void @use(float %atan5)
  %sinh6 = call float @dx.op.unary.f32(i32 19, float 0x3EB0000000000000)  ; 0x3EB0000000000000
  call void @use(float %sinh6)
  %sinh7 = call float @dx.op.unary.f32(i32 19, float 0xC008000000000000)  ; 0xC0240926E0000000
  call void @use(float %sinh7)
  %tanh8 = call float @dx.op.unary.f32(i32 20, float 0x4059000000000000)  ; 0x3FF0000000000000
  call void @use(float %tanh8)
  %tanh9 = call float @dx.op.unary.f32(i32 20, float 0x3FE0000000000000)  ; 0x3FDD9353E0000000
  call void @use(float %tanh9)
  ret void
}

declare void @use(float)
declare float @dx.op.unary.f32(i32, float)

; expected:
; define void @values() {
;   call void @use(float 0x3EB0000000000000)
;   call void @use(float 0xBFF921FB60000000)
;   call void @use(float 0x4000C15240000000)
;   call void @use(float 0.000000e+00)
;   call void @use(float 0x3FE921FB40000000)
;   call void @use(float 0xBFF91DFB60000000)
;   call void @use(float 0x3EB0000000000000)
;   call void @use(float 0xC0240926C0000000)
;   call void @use(float 1.000000e+00)
;   call void @use(float 0x3FDD9353C0000000)
;   ret void
; }
;
; declare void @use(float)
;
; declare float @dx.op.unary.f32(i32, float)
;
; declare float @dx.op.tertiary.f32(i32, float, float, float) #0
