; passes: inline
; The callee's phi has a higher number than any instruction of its caller.

define internal i32 @count(i32 %n) {
entry:
  %a = mul i32 %n, %n
  %b = mul i32 %a, %a
  %c = mul i32 %b, %b
  %d = mul i32 %c, %c
  %e = mul i32 %d, %d
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %e
  br i1 %again, label %loop, label %done

done:
  ret i32 %next
}

define i32 @main() {
  %result = call i32 @count(i32 2)
  ret i32 %result
}

; expected:
; define internal i32 @count(i32 %n) {
; entry:
;   %a = mul i32 %n, %n
;   %b = mul i32 %a, %a
;   %c = mul i32 %b, %b
;   %d = mul i32 %c, %c
;   %e = mul i32 %d, %d
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, %e
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret i32 %next
; }
;
; define i32 @main() {
;   br label %1
;
; ; <label>:1                                       ; preds = %0
;   %2 = phi i32 [ 0, %0 ]
;   %3 = add i32 %2, 1
;   br label %4
;
; ; <label>:4                                       ; preds = %1
;   br label %5
;
; ; <label>:5                                       ; preds = %4
;   ret i32 %3
; }
