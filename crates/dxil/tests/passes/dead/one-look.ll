; passes: die

define void @f(i32 %x) {
  %a = add i32 %x, 1
  %b = mul i32 %a, %a
  ret void
}

; expected:
; define void @f(i32 %x) {
;   %a = add i32 %x, 1
;   ret void
; }
