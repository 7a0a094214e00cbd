; passes: loop-reroll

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

define i32 @unknown_limit(i32 %n) {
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
  %next = add nuw i32 %i, 2
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret i32 %more
}

define i32 @may_wrap(i32 %n) {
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
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret i32 %more
}

define i32 @other_element() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %i
  %x = load i32, i32* %p
  %half = add i32 %sum, %x
  %j = add i32 %i, 3
  %q = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %j
  %y = load i32, i32* %q
  %more = add i32 %half, %y
  %next = add i32 %i, 2
  %again = icmp ult i32 %next, 60
  br i1 %again, label %loop, label %done
done:
  ret i32 %more
}

define i32 @other_operation() {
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
  %more = xor i32 %half, %y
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
;   %i = phi i32 [ 0, %entry ], [ %0, %loop ]
;   %sum = phi i32 [ 0, %entry ], [ %half, %loop ]
;   %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %i
;   %x = load i32, i32* %p
;   %half = add i32 %sum, %x
;   %0 = add i32 %i, 1
;   %1 = icmp ne i32 %0, 64
;   br i1 %1, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret i32 %half
; }
;
; define i32 @unknown_limit(i32 %n) {
; entry:
;   %0 = add i32 %n, -1
;   %1 = and i32 %0, -2
;   %2 = add i32 %1, 2
;   %3 = icmp ugt i32 %n, 2
;   %4 = select i1 %3, i32 %2, i32 2
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %i = phi i32 [ 0, %entry ], [ %5, %loop ]
;   %sum = phi i32 [ 0, %entry ], [ %half, %loop ]
;   %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %i
;   %x = load i32, i32* %p
;   %half = add i32 %sum, %x
;   %5 = add i32 %i, 1
;   %6 = icmp ne i32 %5, %4
;   br i1 %6, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret i32 %half
; }
;
; define i32 @may_wrap(i32 %n) {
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
;   %again = icmp ult i32 %next, %n
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret i32 %more
; }
;
; define i32 @other_element() {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
;   %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
;   %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %i
;   %x = load i32, i32* %p
;   %half = add i32 %sum, %x
;   %j = add i32 %i, 3
;   %q = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %j
;   %y = load i32, i32* %q
;   %more = add i32 %half, %y
;   %next = add i32 %i, 2
;   %again = icmp ult i32 %next, 60
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret i32 %more
; }
;
; define i32 @other_operation() {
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
;   %more = xor i32 %half, %y
;   %next = add i32 %i, 2
;   %again = icmp ult i32 %next, 64
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret i32 %more
; }
