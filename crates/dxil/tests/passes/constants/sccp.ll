; passes: sccp

define i32 @round_a_loop(i1 %c) {
entry:
  br label %loop
loop:
  %x = phi i32 [ 1, %entry ], [ %y, %latch ]
  %is_one = icmp eq i32 %x, 1
  br i1 %is_one, label %latch, label %never
never:
  br label %latch
latch:
  %y = phi i32 [ %x, %loop ], [ 2, %never ]
  br i1 %c, label %loop, label %done
done:
  ret i32 %y
}

define i32 @varies(i1 %c) {
entry:
  br label %loop
loop:
  %x = phi i32 [ 1, %entry ], [ %y, %loop ]
  %y = add i32 %x, %x
  br i1 %c, label %loop, label %done
done:
  ret i32 %y
}

; expected:
; define i32 @round_a_loop(i1 %c) {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %latch, %entry
;   br label %latch
;
; latch:                                            ; preds = %loop
;   br i1 %c, label %loop, label %done
;
; done:                                             ; preds = %latch
;   ret i32 1
; }
;
; define i32 @varies(i1 %c) {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %x = phi i32 [ 1, %entry ], [ %y, %loop ]
;   %y = add i32 %x, %x
;   br i1 %c, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret i32 %y
; }
