; A geometry shader.

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

define void @main() {
  %x = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 2)
  call void @dx.op.emitStream(i32 97, i8 0)
  ret void
}

declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32)
declare void @dx.op.emitStream(i32, i8)

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.entryPoints = !{!3}
!0 = !{i32 1, i32 0}
!1 = !{i32 1, i32 9}
!2 = !{!"gs", i32 6, i32 0}
!3 = !{void ()* @main, !"main", !{!{!4}, !{!5}, null}, null, !{i32 1, !{i32 3, i32 256, i32 1, i32 5, i32 32}}}
!4 = !{i32 0, !"SV_InstanceID", i8 9, i8 2, !{i32 0}, i8 2, i32 1, i8 1, i32 0, i8 0, null}
!5 = !{i32 0, !"OUT", i8 9, i8 0, !{i32 0}, i8 2, i32 1, i8 4, i32 0, i8 0, null}

; SM.GSTOTALOUTPUTVERTEXDATARANGE: i32 256 => i32 257
; SM.GSOUTPUTVERTEXCOUNTRANGE SM.GSTOTALOUTPUTVERTEXDATARANGE: i32 256 => i32 1025
; SM.GSINSTANCECOUNTRANGE: i32 32 => i32 33
; SM.GSVALIDINPUTPRIMITIVE INSTR.OPERANDRANGE: !{i32 3, => !{i32 4,
; SM.GSVALIDOUTPUTPRIMITIVETOPOLOGY: i32 5, => i32 4,
; SM.MULTISTREAMMUSTBEPOINT: i8 4, i32 0, i8 0, null => i8 4, i32 0, i8 0, !{i32 0, i32 1}
; INSTR.OPERANDRANGE: i8 0, i32 2) => i8 0, i32 3)
; INSTR.OPERANDRANGE: 97, i8 0 => 97, i8 1
