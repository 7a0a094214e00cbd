; passes: hlsl-dxil-eliminate-output-dynamic

define void @main() {
  %row = call i32 @dx.op.viewID.i32(i32 138)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 %row, i8 0, float 1.0)
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float 2.0)
  ret void
}

declare i32 @dx.op.viewID.i32(i32)
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 1}
!1 = !{!"vs", i32 6, i32 1}
!2 = !{void ()* @main, !"main", !3, null, null}
!3 = !{null, !4, null}
!4 = !{!5, !6}
!5 = !{i32 0, !"VALUEA", i8 9, i8 0, !7, i8 2, i32 2, i8 1, i32 0, i8 0, null}
!6 = !{i32 1, !"VALUEB", i8 9, i8 0, !8, i8 2, i32 1, i8 1, i32 2, i8 0, null}
!7 = !{i32 0, i32 1}
!8 = !{i32 0}

; expected:
; define void @main() {
;   %1 = alloca [2 x float]
;   %2 = getelementptr [2 x float], [2 x float]* %1, i32 0, i32 0
;   store float 0.000000e+00, float* %2
;   %3 = getelementptr [2 x float], [2 x float]* %1, i32 0, i32 1
;   store float 0.000000e+00, float* %3
;   %row = call i32 @dx.op.viewID.i32(i32 138)  ; ViewID()
;   %4 = getelementptr [2 x float], [2 x float]* %1, i32 0, i32 %row
;   store float 1.000000e+00, float* %4
;   call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float 2.000000e+00)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
;   %5 = getelementptr [2 x float], [2 x float]* %1, i32 0, i32 0
;   %6 = load float, float* %5
;   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %6)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
;   %7 = getelementptr [2 x float], [2 x float]* %1, i32 0, i32 1
;   %8 = load float, float* %7
;   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 1, i8 0, float %8)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
;   ret void
; }
;
; declare i32 @dx.op.viewID.i32(i32)
;
; declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float)
