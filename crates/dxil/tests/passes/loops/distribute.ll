; passes: loop-distribute

@a = internal global [64 x i32] zeroinitializer
@b = internal global [64 x i32] zeroinitializer

define void @chain_and_fill() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %i
  %x = load i32, i32* %p
  %j = add i32 %i, 1
  %q = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %j
  store i32 %x, i32* %q
  %r = getelementptr [64 x i32], [64 x i32]* @b, i32 0, i32 %i
  store i32 %i, i32* %r
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 10
  br i1 %again, label %loop, label %done
done:
  ret void
}

; The second store feeds the next round of the first.
define void @entangled() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %i
  %x = load i32, i32* %p
  %j = add i32 %i, 1
  %q = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %j
  store i32 %x, i32* %q
  %s = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %j
  store i32 %i, i32* %s
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 10
  br i1 %again, label %loop, label %done
done:
  ret void
}

; There is no cycle to set apart.
define void @independent() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %i
  store i32 0, i32* %p
  %r = getelementptr [64 x i32], [64 x i32]* @b, i32 0, i32 %i
  store i32 %i, i32* %r
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 10
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @barrier() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %i
  %x = load i32, i32* %p
  %j = add i32 %i, 1
  %q = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %j
  store i32 %x, i32* %q
  call void @dx.op.barrier(i32 80, i32 9)
  %r = getelementptr [64 x i32], [64 x i32]* @b, i32 0, i32 %i
  store i32 %i, i32* %r
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 10
  br i1 %again, label %loop, label %done
done:
  ret void
}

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

declare void @dx.op.barrier(i32, i32)

; expected:
; @a = internal global [64 x i32] zeroinitializer
; @b = internal global [64 x i32] zeroinitializer
;
; define void @chain_and_fill() {
; entry:
;   br label %0
;
; ; <label>:0                                       ; preds = %entry
;   br label %1
;
; ; <label>:1                                       ; preds = %1, %0
;   %2 = phi i32 [ 0, %0 ], [ %7, %1 ]
;   %3 = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %2
;   %4 = load i32, i32* %3
;   %5 = add i32 %2, 1
;   %6 = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %5
;   store i32 %4, i32* %6
;   %7 = add i32 %2, 1
;   %8 = icmp ult i32 %7, 10
;   br i1 %8, label %1, label %9
;
; ; <label>:9                                       ; preds = %1
;   br label %loop
;
; loop:                                             ; preds = %loop, %9
;   %i = phi i32 [ 0, %9 ], [ %next, %loop ]
;   %r = getelementptr [64 x i32], [64 x i32]* @b, i32 0, i32 %i
;   store i32 %i, i32* %r
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, 10
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret void
; }
;
; define void @entangled() {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
;   %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %i
;   %x = load i32, i32* %p
;   %j = add i32 %i, 1
;   %q = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %j
;   store i32 %x, i32* %q
;   %s = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %j
;   store i32 %i, i32* %s
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, 10
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret void
; }
;
; define void @independent() {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
;   %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %i
;   store i32 0, i32* %p
;   %r = getelementptr [64 x i32], [64 x i32]* @b, i32 0, i32 %i
;   store i32 %i, i32* %r
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, 10
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret void
; }
;
; define void @barrier() {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
;   %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %i
;   %x = load i32, i32* %p
;   %j = add i32 %i, 1
;   %q = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %j
;   store i32 %x, i32* %q
;   call void @dx.op.barrier(i32 80, i32 9)  ; Barrier(barrierMode)
;   %r = getelementptr [64 x i32], [64 x i32]* @b, i32 0, i32 %i
;   store i32 %i, i32* %r
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, 10
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret void
; }
;
; define void @conditional(i1 %c) {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %latch, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %latch ]
;   %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %i
;   %x = load i32, i32* %p
;   %j = add i32 %i, 1
;   %q = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %j
;   store i32 %x, i32* %q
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
;
; declare void @dx.op.barrier(i32, i32)
