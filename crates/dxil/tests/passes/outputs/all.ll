; passes: hlsl-dxil-preserve-all-outputs

define void @main() {
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float 1.0)
  ret void
}

define void @no_entry_point() {
  ret void
}

declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 0}
!1 = !{!"vs", i32 6, i32 0}
!2 = !{void ()* @main, !"main", !3, null, null}
!3 = !{null, !4, null}
!4 = !{!5}
!5 = !{i32 0, !"VALUEA", i8 9, i8 0, !6, i8 2, i32 1, i8 2, i32 0, i8 0, null}
!6 = !{i32 0}

; expected:
; define void @main() {
;   %1 = alloca [1 x float]
;   %2 = alloca [1 x float]
;   %3 = getelementptr [1 x float], [1 x float]* %1, i32 0, i32 0
;   store float 0.000000e+00, float* %3
;   %4 = getelementptr [1 x float], [1 x float]* %2, i32 0, i32 0
;   store float 0.000000e+00, float* %4
;   %5 = getelementptr [1 x float], [1 x float]* %2, i32 0, i32 0
;   store float 1.000000e+00, float* %5
;   %6 = getelementptr [1 x float], [1 x float]* %2, i32 0, i32 0
;   %7 = load float, float* %6
;   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %7)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
;   %8 = getelementptr [1 x float], [1 x float]* %1, i32 0, i32 0
;   %9 = load float, float* %8
;   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %9)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
;   ret void
; }
;
; define void @no_entry_point() {
;   ret void
; }
;
; declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float)
