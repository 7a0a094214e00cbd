; passes: ipconstprop

define internal i32 @scale(i32 %always_two, i32 %varies) {
  %r = mul i32 %always_two, %varies
  ret i32 %r
}

define i32 @exported(i32 %n) {
  %a = call i32 @scale(i32 2, i32 %n)
  %b = call i32 @scale(i32 2, i32 5)
  ret i32 %b
}

define i32 @calls_exported() {
  %r = call i32 @exported(i32 7)
  ret i32 %r
}

; expected:
; define internal i32 @scale(i32 %always_two, i32 %varies) {
;   %r = mul i32 2, %varies
;   ret i32 %r
; }
;
; define i32 @exported(i32 %n) {
;   %a = call i32 @scale(i32 2, i32 %n)
;   %b = call i32 @scale(i32 2, i32 5)
;   ret i32 %b
; }
;
; define i32 @calls_exported() {
;   %r = call i32 @exported(i32 7)
;   ret i32 %r
; }
