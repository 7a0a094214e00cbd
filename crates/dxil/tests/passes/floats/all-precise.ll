; passes: -O3
; Shader flag 2 makes everything precise.

define void @main() {
  %x = call float @input()
  %a = fadd fast float %x, 1.0
  %two_sums = fadd fast float %a, 2.0
  call void @use.float(float %two_sums)
  %hardware = call float @dx.op.unary.f32(i32 13, float 1.0)
  call void @use.float(float %hardware)
  ret void
}

declare float @input()
declare void @use.float(float)
declare float @dx.op.unary.f32(i32, float)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 5}
!1 = !{!"cs", i32 6, i32 5}
!2 = !{void ()* @main, !"main", null, null, !3}
!3 = !{i32 0, i64 2, i32 4, !{i32 8, i32 1, i32 1}}

; expected:
; define void @main() {
;   %x = call float @input()
;   %a = fadd fast float %x, 1.000000e+00
;   %two_sums = fadd fast float %a, 2.000000e+00
;   call void @use.float(float %two_sums)
;   %hardware = call float @dx.op.unary.f32(i32 13, float 1.000000e+00)  ; Sin(value)
;   call void @use.float(float %hardware)
;   ret void
; }
;
; declare float @input()
;
; declare void @use.float(float)
;
; declare float @dx.op.unary.f32(i32, float)
