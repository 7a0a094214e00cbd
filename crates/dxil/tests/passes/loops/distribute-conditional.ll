; passes: loop-distribute,loop-distribute-non-if-convertible

@a = internal global [64 x i32] zeroinitializer
@b = internal global [64 x i32] zeroinitializer

define void @conditional(i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %i
  %x = load i32, i32* %p
  %j = add i32 %i, 1
  %q = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %j
  store i32 %x, i32* %q
  br i1 %c, label %then, label %latch
then:
  %r = getelementptr [64 x i32], [64 x i32]* @b, i32 0, i32 %i
  store i32 %i, i32* %r
  br label %latch
latch:
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 10
  br i1 %again, label %loop, label %done
done:
  ret void
}

; expected:
; @a = internal global [64 x i32] zeroinitializer
; @b = internal global [64 x i32] zeroinitializer
;
; define void @conditional(i1 %c) {
; entry:
;   br label %0
;
; ; <label>:0                                       ; preds = %entry
;   br label %1
;
; ; <label>:1                                       ; preds = %8, %0
;   %2 = phi i32 [ 0, %0 ], [ %9, %8 ]
;   %3 = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %2
;   %4 = load i32, i32* %3
;   %5 = add i32 %2, 1
;   %6 = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %5
;   store i32 %4, i32* %6
;   br i1 %c, label %7, label %8
;
; ; <label>:7                                       ; preds = %1
;   br label %8
;
; ; <label>:8                                       ; preds = %7, %1
;   %9 = add i32 %2, 1
;   %10 = icmp ult i32 %9, 10
;   br i1 %10, label %1, label %11
;
; ; <label>:11                                      ; preds = %8
;   br label %loop
;
; loop:                                             ; preds = %latch, %11
;   %i = phi i32 [ 0, %11 ], [ %next, %latch ]
;   br i1 %c, label %then, label %latch
;
; then:                                             ; preds = %loop
;   %r = getelementptr [64 x i32], [64 x i32]* @b, i32 0, i32 %i
;   store i32 %i, i32* %r
;   br label %latch
;
; latch:                                            ; preds = %then, %loop
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, 10
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %latch
;   ret void
; }
