; A domain shader.

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

define void @main() {
  %v = call float @dx.op.domainLocation.f32(i32 105, i8 1)
  ret void
}

declare float @dx.op.domainLocation.f32(i32, i8)

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.entryPoints = !{!3}
!0 = !{i32 1, i32 0}
!1 = !{i32 1, i32 9}
!2 = !{!"ds", i32 6, i32 0}
!3 = !{void ()* @main, !"main", null, null, !{i32 2, !{i32 3, i32 4}}}

; SM.DSINPUTCONTROLPOINTCOUNTRANGE: i32 3, i32 4 => i32 3, i32 33
; SM.DOMAINLOCATIONIDXOOB: i8 1 => i8 2
; valid: i8 1 => i8 2 | i32 3, i32 4 => i32 2, i32 4
; SM.COMPLETEPOSITION SM.UNDEFINEDOUTPUT: !"main", null => !"main", !{null, !{!{i32 0, !"SV_Position", i8 9, i8 3, !{i32 0}, i8 4, i32 1, i8 4, i32 0, i8 0, null}}, null}
