; passes: strip-dead-prototypes

declare void @never_called()

define internal void @defined() {
  call void @use(i32 0)
  ret void
}

declare void @use(i32)

; expected:
; define internal void @defined() {
;   call void @use(i32 0)
;   ret void
; }
;
; declare void @use(i32)
