; passes: simplify

define i32 @f(i32 %x, i32 %y) {
entry:
  %sum = add i32 %x, %y
  %again = add i32 %x, %y
  %same = icmp eq i32 %sum, %again
  br i1 %same, label %taken, label %never

never:
  ret i32 0

taken:
  %result = mul i32 %again, 1
  ret i32 %result
}

; expected:
; define i32 @f(i32 %x, i32 %y) {
; entry:
;   %sum = add i32 %x, %y
;   br label %taken
;
; taken:                                            ; preds = %entry
;   ret i32 %sum
; }
