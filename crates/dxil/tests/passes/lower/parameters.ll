; passes: hl-legalize-parameter

target triple = "dxil-ms-dx"

define internal void @clear([2 x float]* %in) {
  %first = getelementptr [2 x float], [2 x float]* %in, i32 0, i32 0
  store float 0.000000e+00, float* %first
  ret void
}

define float @main(float %x) {
  ret float %x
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
!3 = !{i32 1, float (float)* @main, !9, void ([2 x float]*)* @clear, !14}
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
!14 = !{!15, !16}
!15 = !{i32 1, !8, !8}
!16 = !{i32 0, !8, !8}

; expected:
; define internal void @clear([2 x float]* %in) {
;   %1 = alloca [2 x float]
;   %2 = load [2 x float], [2 x float]* %in
;   store [2 x float] %2, [2 x float]* %1
;   %first = getelementptr [2 x float], [2 x float]* %1, i32 0, i32 0
;   store float 0.000000e+00, float* %first
;   ret void
; }
;
; define float @main(float %x) {
;   ret float %x
; }
