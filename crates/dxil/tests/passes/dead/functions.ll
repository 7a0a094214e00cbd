; passes: dxil-dfe

@unused = internal constant i32 2

define internal void @dead() {
  ret void
}

define internal void @called() {
  ret void
}

define void @exported() {
  call void @called()
  ret void
}

; expected:
; @unused = internal constant i32 2
;
; define internal void @called() {
;   ret void
; }
;
; define void @exported() {
;   call void @called()
;   ret void
; }
