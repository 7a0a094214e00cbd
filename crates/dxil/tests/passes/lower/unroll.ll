; passes: dxilgen dxil-loop-unroll finish-lowering

target triple = "dxil-ms-dx"

define float @main(float %x) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %power = phi float [ %x, %entry ], [ %square, %loop ]
  %square = fmul float %power, %power
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %done, !llvm.loop !14

done:
  ret float %square
}

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.typeAnnotations = !{!3}
!dx.entryPoints = !{!4}
!dx.fnprops = !{!5}
!dx.options = !{!6, !7}

!0 = !{i32 1, i32 0}
!1 = !{i32 1, i32 9}
!2 = !{!"ps", i32 6, i32 0}
!3 = !{i32 1, float (float)* @main, !9}
!4 = !{float (float)* @main, !"main", null, null, null}
!5 = !{float (float)* @main, i32 0, i1 false}
!6 = !{i32 64}
!7 = !{i32 -1}
!8 = !{}
!9 = !{!10, !12}
!10 = !{i32 1, !11, !8}
!11 = !{i32 4, !"SV_Target", i32 7, i32 9}
!12 = !{i32 0, !13, !8}
!13 = !{i32 4, !"V", i32 7, i32 9}
!14 = distinct !{!14, !15}
!15 = !{!"llvm.loop.unroll.full"}

; expected:
; declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) #0
;
; declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) #1
;
; define void @main() {
;   %1 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)  ; LoadInput(inputSigId,rowIndex,colIndex,gsVertexAxis)
;   %2 = fmul fast float %1, %1
;   %3 = fmul fast float %2, %2
;   %4 = fmul fast float %3, %3
;   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %4)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
;   ret void
; }
