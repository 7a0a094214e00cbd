; passes: internalize
; Without entry points or a list, nothing would be left of a library.

define void @helper() {
  ret void
}

; expected:
; define void @helper() {
;   ret void
; }
