; passes: elim-avail-extern

@table = available_externally constant i32 7

define available_externally void @copy() {
  ret void
}

define linkonce_odr void @own() {
  call void @copy()
  ret void
}

; expected:
; @table = external constant i32
;
; declare void @copy()
;
; define linkonce_odr void @own() {
;   call void @copy()
;   ret void
; }
