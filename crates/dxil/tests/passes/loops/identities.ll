; passes: loop-instsimplify

define void @only_inside(i32* %p, i32 %n) {
entry:
  %limit = xor i32 %n, 0
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %same = xor i32 %i, 0
  store i32 %same, i32* %p
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %limit
  br i1 %again, label %loop, label %done
done:
  ret void
}

; expected:
; define void @only_inside(i32* %p, i32 %n) {
; entry:
;   %limit = xor i32 %n, 0
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
;   store i32 %i, i32* %p
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, %limit
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret void
; }
