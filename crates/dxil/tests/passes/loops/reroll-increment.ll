; passes: loop-reroll,max-reroll-increment=1

@a = internal global [64 x i32] zeroinitializer

define i32 @pairs() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %i
  %x = load i32, i32* %p
  %half = add i32 %sum, %x
  %j = add i32 %i, 1
  %q = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %j
  %y = load i32, i32* %q
  %more = add i32 %half, %y
  %next = add i32 %i, 2
  %again = icmp ult i32 %next, 64
  br i1 %again, label %loop, label %done
done:
  ret i32 %more
}

; expected:
; @a = internal global [64 x i32] zeroinitializer
;
; define i32 @pairs() {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
;   %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
;   %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %i
;   %x = load i32, i32* %p
;   %half = add i32 %sum, %x
;   %j = add i32 %i, 1
;   %q = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %j
;   %y = load i32, i32* %q
;   %more = add i32 %half, %y
;   %next = add i32 %i, 2
;   %again = icmp ult i32 %next, 64
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret i32 %more
; }
