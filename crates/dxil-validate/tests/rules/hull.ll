; A hull shader.

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

define void @main() { ret void }

define void @constants() {
  call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 0, i8 0, float 1.0)
  call void @dx.op.storePatchConstant.f32(i32 106, i32 1, i32 0, i8 0, float 1.0)
  ret void
}

declare void @dx.op.storePatchConstant.f32(i32, i32, i32, i8, float)

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.entryPoints = !{!3}
!0 = !{i32 1, i32 0}
!1 = !{i32 1, i32 9}
!2 = !{!"hs", i32 6, i32 0}
!3 = !{void ()* @main, !"main", !{!{!5}, !{!5}, !{!6, !7}}, null, !{i32 3, !4}}
!4 = !{void ()* @constants, i32 3, i32 3, i32 2, i32 1, i32 3, float 64.0}
!5 = !{i32 0, !"POINT", i8 9, i8 0, !{i32 0}, i8 2, i32 1, i8 4, i32 0, i8 0, null}
!6 = !{i32 0, !"SV_TessFactor", i8 9, i8 25, !{i32 0, i32 1, i32 2}, i8 0, i32 3, i8 1, i32 0, i8 3, null}
!7 = !{i32 1, !"SV_InsideTessFactor", i8 9, i8 26, !{i32 0}, i8 0, i32 1, i8 1, i32 3, i8 0, null}

; SM.HSINPUTCONTROLPOINTCOUNTRANGE: @constants, i32 3 => @constants, i32 33
; SM.ZEROHSINPUTCONTROLPOINTWITHINPUT: @constants, i32 3 => @constants, i32 0
; SM.OUTPUTCONTROLPOINTCOUNTRANGE: i32 3, i32 3 => i32 3, i32 0
; META.FLAGSUSAGE: !{i32 3, !4} => !{i32 0, i64 8, i32 3, !4}
; SM.VALIDDOMAIN: i32 2, i32 1, i32 3 => i32 0, i32 1, i32 3
; META.TESSELLATORPARTITION: i32 2, i32 1, i32 3 => i32 2, i32 0, i32 3
; META.TESSELLATOROUTPUTPRIMITIVE: i32 3, float => i32 0, float
; META.MAXTESSFACTOR: 64.0 => 65.0
; SM.TRIOUTPUTPRIMITIVEMISMATCH: i32 3, float => i32 2, float
; SM.ISOLINEOUTPUTPRIMITIVEMISMATCH SM.TESSFACTORSIZEMATCHDOMAIN SM.INSIDETESSFACTORSIZEMATCHDOMAIN: i32 2, i32 1, i32 3 => i32 1, i32 1, i32 3
; SM.TESSFACTORFORDOMAIN: !"SV_InsideTessFactor", i8 9, i8 26 => !"INSIDE", i8 9, i8 0
; SM.TESSFACTORSIZEMATCHDOMAIN: !{i32 0, i32 1, i32 2}, i8 0, i32 3 => !{i32 0, i32 1}, i8 0, i32 2
; SM.INSIDETESSFACTORSIZEMATCHDOMAIN: !{i32 0}, i8 0, i32 1 => !{i32 0, i32 1}, i8 0, i32 2
; SM.OPCODEININVALIDFUNCTION: @main() { => @main() { call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 0, i8 0, float 1.0)
; SM.HULLPASSTHRUCONTROLPOINTCOUNTMATCH DECL.DXILFNEXTERN: define void @main() { ret void } => declare void @main() | i32 3, i32 3 => i32 3, i32 4
; SM.OUTPUTCONTROLPOINTSTOTALSCALARS DECL.DXILFNEXTERN META.WELLFORMED: define void @main() { ret void } => declare void @main() | i32 3, i32 3 => i32 32, i32 32 | i8 2, i32 1 => i8 2, i32 32
