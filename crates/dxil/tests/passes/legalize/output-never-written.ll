; passes: simplifycfg
; The only store of SV_Depth never runs, but the validator demands one. SV_Target needs none.

define void @main() {
entry:
  br i1 false, label %never, label %done
never:
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float 1.0)
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float 1.0)
  br label %done
done:
  ret void
}

declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 0}
!1 = !{!"ps", i32 6, i32 0}
!2 = !{void ()* @main, !"main", !3, null, null}
!3 = !{null, !4, null}
!4 = !{!5, !6}
!5 = !{i32 0, !"SV_Target", i8 9, i8 16, !7, i8 0, i32 1, i8 1, i32 0, i8 0, null}
!6 = !{i32 1, !"SV_Depth", i8 9, i8 17, !7, i8 0, i32 1, i8 1, i32 -1, i8 -1, null}
!7 = !{i32 0}

; expected:
; define void @main() {
; entry:
;   br i1 false, label %0, label %1
;
; ; <label>:0                                       ; preds = %entry
;   call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float 0.000000e+00)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
;   br label %1
;
; ; <label>:1                                       ; preds = %0, %entry
;   ret void
; }
;
; declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float)
