; passes: loop-extract-single

define i32 @first(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %more = add i32 %sum, %i
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret i32 %more
}

define i32 @second(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %more = add i32 %sum, %i
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret i32 %more
}

; expected:
; define i32 @first(i32 %n) {
; entry:
;   %0 = alloca i32
;   br label %1
;
; ; <label>:1                                       ; preds = %entry
;   call void @first.loop1(i32 %n, i32* %0)
;   %2 = load i32, i32* %0
;   br label %done
;
; done:                                             ; preds = %1
;   ret i32 %2
; }
;
; define i32 @second(i32 %n) {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
;   %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
;   %more = add i32 %sum, %i
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, %n
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret i32 %more
; }
;
; define internal void @first.loop1(i32, i32*) {
;   br label %3
;
; ; <label>:3                                       ; preds = %3, %2
;   %4 = phi i32 [ 0, %2 ], [ %7, %3 ]
;   %5 = phi i32 [ 0, %2 ], [ %6, %3 ]
;   %6 = add i32 %5, %4
;   %7 = add i32 %4, 1
;   %8 = icmp ult i32 %7, %0
;   store i32 %6, i32* %1
;   br i1 %8, label %3, label %9
;
; ; <label>:9                                       ; preds = %3
;   ret void
; }
