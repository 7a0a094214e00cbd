; passes: elim-avail-extern
; Only a library is linked, so any other shader keeps what it calls.

define available_externally void @copy() {
  ret void
}

define available_externally void @unused() {
  ret void
}

define void @main() {
  call void @copy()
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
; define available_externally void @copy() {
;   ret void
; }
;
; declare void @unused()
;
; define void @main() {
;   call void @copy()
;   ret void
; }
