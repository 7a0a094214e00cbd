; passes: sccp
; Every loop needs an exit.

define void @f(i32* %p) {
entry:
  br label %loop
loop:
  store i32 1, i32* %p
  %again = icmp ult i32 1, 2
  br i1 %again, label %loop, label %done
done:
  ret void
}

; expected:
; define void @f(i32* %p) {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %0, %entry
;   store i32 1, i32* %p
;   br label %0
;
; ; <label>:0                                       ; preds = %loop
;   br i1 true, label %loop, label %1
;
; ; <label>:1                                       ; preds = %0
;   ret void
; }
