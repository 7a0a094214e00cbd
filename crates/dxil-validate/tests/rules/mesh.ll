; A mesh shader.

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%Payload = type { [4 x i32] }

define void @main() {
  %payload = call %Payload* @dx.op.getMeshPayload.Payload(i32 170)
  br i1 true, label %first, label %second
first:
  br label %second
second:
  call void @dx.op.setMeshOutputCounts(i32 168, i32 3, i32 1)
  call void @dx.op.emitIndices(i32 169, i32 0, i32 0, i32 1, i32 2)
  ret void
}

declare %Payload* @dx.op.getMeshPayload.Payload(i32)
declare void @dx.op.setMeshOutputCounts(i32, i32, i32)
declare void @dx.op.emitIndices(i32, i32, i32, i32, i32)

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.entryPoints = !{!3}
!0 = !{i32 1, i32 5}
!1 = !{i32 1, i32 9}
!2 = !{!"ms", i32 6, i32 5}
!3 = !{void ()* @main, !"main", !{null, !{!4}, !{!5}}, null, !{i32 9, !{!{i32 128, i32 1, i32 1}, i32 256, i32 255, i32 2, i32 16}}}
!4 = !{i32 0, !"VERTEX", i8 9, i8 0, !6, i8 2, i32 7, i8 4, i32 0, i8 0, null}
!5 = !{i32 0, !"FACE", i8 9, i8 0, !{i32 0, i32 1, i32 2, i32 3}, i8 1, i32 4, i8 1, i32 0, i8 0, null}
!6 = !{i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6}

; SM.THREADGROUPCHANNELRANGE SM.MAXTHEADGROUP: i32 128 => i32 129
; SM.MESHSHADERMAXVERTEXCOUNT: i32 256 => i32 257 | !6, i8 2, i32 7 => !{i32 0}, i8 2, i32 1
; SM.MESHSHADERMAXPRIMITIVECOUNT: i32 255 => i32 257 | !6, i8 2, i32 7 => !{i32 0}, i8 2, i32 1
; SM.MESHSHADERPAYLOADSIZE: i32 16} => i32 16388} | !6, i8 2, i32 7 => !{i32 0}, i8 2, i32 1
; SM.MESHSHADERPAYLOADSIZEDECLARED: i32 16} => i32 12}
; SM.MESHSHADEROUTPUTSIZE: i32 7 => i32 8 | i32 6} => i32 6, i32 7}
; SM.MESHSHADERINOUTSIZE: i32 16} => i32 16384}
; SM.MESHVSIGROWCOUNT META.SIGNATUREOUTOFRANGE SM.MESHTOTALSIGROWCOUNT: i8 4, i32 0 => i8 4, i32 26
; SM.MESHPSIGROWCOUNT META.SIGNATUREOUTOFRANGE SM.MESHTOTALSIGROWCOUNT: i8 1, i32 0 => i8 1, i32 29
; SM.MESHTOTALSIGROWCOUNT: i8 1, i32 0 => i8 1, i32 22
; META.WELLFORMED: i32 255, i32 2 => i32 255, i32 3
; SM.CONSTANTINTERPMODE: i8 1, i32 4 => i8 2, i32 4
; INSTR.MULTIPLEGETMESHPAYLOAD: first: => first: %again = call %Payload* @dx.op.getMeshPayload.Payload(i32 170)
; INSTR.MULTIPLESETMESHOUTPUTCOUNTS: ret void => call void @dx.op.setMeshOutputCounts(i32 168, i32 0, i32 0) ret void
; INSTR.MISSINGSETMESHOUTPUTCOUNTS: call void @dx.op.setMeshOutputCounts => ; | declare void @dx.op.setMeshOutputCounts => ;
; INSTR.NONDOMINATINGSETMESHOUTPUTCOUNTS: first: => first: call void @dx.op.emitIndices(i32 169, i32 0, i32 0, i32 0, i32 0)
