; passes: internalize

define void @helper() {
  ret void
}

define void @main() {
  call void @helper()
  ret void
}

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 0}
!1 = !{!"cs", i32 6, i32 0}
!2 = !{void ()* @main, !"main", null, null, !3}
!3 = !{i32 4, !4}
!4 = !{i32 1, i32 1, i32 1}

; expected:
; define internal void @helper() {
;   ret void
; }
;
; define void @main() {
;   call void @helper()
;   ret void
; }
