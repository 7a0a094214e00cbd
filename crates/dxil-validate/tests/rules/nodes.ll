; A work graph.

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.NodeHandle = type { i8* }
%dx.types.NodeRecordHandle = type { i8* }

define void @producer() {
  %output = call %dx.types.NodeHandle @dx.op.createNodeOutputHandle(i32 247, i32 0)
  %records = call %dx.types.NodeRecordHandle @dx.op.allocateNodeOutputRecords(i32 238, %dx.types.NodeHandle %output, i32 1, i1 true)
  call void @dx.op.outputComplete(i32 241, %dx.types.NodeRecordHandle %records)
  ret void
}

declare %dx.types.NodeHandle @dx.op.createNodeOutputHandle(i32, i32)
declare %dx.types.NodeRecordHandle @dx.op.allocateNodeOutputRecords(i32, %dx.types.NodeHandle, i32, i1)
declare void @dx.op.outputComplete(i32, %dx.types.NodeRecordHandle)

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.entryPoints = !{!3, !4}
!0 = !{i32 1, i32 8}
!1 = !{i32 1, i32 9}
!2 = !{!"lib", i32 6, i32 8}
!3 = !{null, !"", null, null, null}
!4 = !{void ()* @producer, !"producer", null, null, !{i32 8, i32 15, i32 13, i32 3, i32 15, !{!"producer", i32 0}, i32 20, !{!5}, i32 4, !{i32 1, i32 1, i32 1}}}
!5 = !{i32 1, i32 33, i32 2, !{i32 0, i32 4}}

; META.WELLFORMED SM.INCOMPATIBLEOPERATION SM.INCOMPATIBLESTAGE SM.OPCODE: i32 8, i32 15 => i32 8, i32 6
; DECL.MULTIPLENODEINPUTS: !{!5} => !{!5, !5}
; DECL.NODELAUNCHINPUTTYPE: i32 33 => i32 97
; INSTR.NODERECORDHANDLEUSEAFTERCOMPLETE: ret void => call void @dx.op.outputComplete(i32 241, %dx.types.NodeRecordHandle %records) ret void
; INSTR.SVCONFLICTINGLAUNCHMODE: ret void => %id = call i32 @dx.op.threadId.i32(i32 93, i32 0) ret void | => declare i32 @dx.op.threadId.i32(i32, i32)
; SM.INCOMPATIBLEDERIVLAUNCH SM.INCOMPATIBLEOPERATION SM.INCOMPATIBLETHREADGROUPDIM: ret void => %slope = call float @dx.op.unary.f32(i32 83, float 1.0) ret void | => declare float @dx.op.unary.f32(i32, float)
; SM.INCOMPATIBLEREQUIRESGROUP SM.INCOMPATIBLEOPERATION: ret void => call void @dx.op.barrier(i32 80, i32 9) ret void | => declare void @dx.op.barrier(i32, i32)
