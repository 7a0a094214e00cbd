; passes: hlsl-dxil-preserve-all-outputs sroa
; Each vertex takes the outputs of its own stream, and the return takes none.

define void @main() {
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float 2.0)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float 1.0)
  call void @dx.op.emitStream(i32 97, i8 0)
  call void @dx.op.emitStream(i32 97, i8 1)
  ret void
}

declare void @dx.op.emitStream(i32, i8)
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 0}
!1 = !{!"gs", i32 6, i32 0}
!2 = !{void ()* @main, !"main", !3, null, !9}
!3 = !{null, !4, null}
!4 = !{!5, !6}
!5 = !{i32 0, !"VALUEA", i8 9, i8 0, !7, i8 2, i32 1, i8 1, i32 0, i8 0, null}
!6 = !{i32 1, !"VALUEB", i8 9, i8 0, !7, i8 2, i32 1, i8 1, i32 0, i8 0, !8}
!7 = !{i32 0}
!8 = !{i32 0, i32 1}
!9 = !{i32 1, !10}
!10 = !{i32 1, i32 2, i32 3, i32 1, i32 1}

; expected:
; define void @main() {
;   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float 1.000000e+00)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
;   call void @dx.op.emitStream(i32 97, i8 0)  ; EmitStream(streamId)
;   call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float 2.000000e+00)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
;   call void @dx.op.emitStream(i32 97, i8 1)  ; EmitStream(streamId)
;   ret void
; }
;
; declare void @dx.op.emitStream(i32, i8)
;
; declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float)
