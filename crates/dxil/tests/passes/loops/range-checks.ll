; passes: irce

%dx.types.Handle = type { i8* }

define void @checked(i32* %p, i32 %n, i32 %size) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %c = icmp ult i32 %i, %size
  br i1 %c, label %then, label %latch
then:
  store i32 %i, i32* %p
  br label %latch
latch:
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

; Lanes would change over in different rounds.
define void @wave(i32* %p, i32 %n, i32 %size) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %c = icmp ult i32 %i, %size
  br i1 %c, label %then, label %latch
then:
  %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %i)
  store i32 %first, i32* %p
  br label %latch
latch:
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

; The index would no longer be uniform.
define void @picks_resource(i32* %p, i32 %n, i32 %size) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %c = icmp ult i32 %i, %size
  br i1 %c, label %then, label %latch
then:
  %h = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 %i, i1 false)
  br label %latch
latch:
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @no_line(i32* %p, i32 %n, i32 %size) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %square = mul i32 %i, %i
  %c = icmp ult i32 %square, %size
  br i1 %c, label %then, label %latch
then:
  store i32 %i, i32* %p
  br label %latch
latch:
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)

; expected:
; define void @checked(i32* %p, i32 %n, i32 %size) {
; entry:
;   %0 = add i32 %n, -1
;   %1 = icmp ugt i32 %n, 1
;   %2 = select i1 %1, i32 %0, i32 0
;   %3 = call i32 @dx.op.binary.i32(i32 40, i32 %size, i32 %2)  ; UMin(a,b)
;   %4 = icmp ne i32 %3, 0
;   br i1 %4, label %5, label %loop
;
; ; <label>:5                                       ; preds = %entry
;   br label %6
;
; ; <label>:6                                       ; preds = %11, %5
;   %7 = phi i32 [ 0, %5 ], [ %10, %11 ]
;   br label %8
;
; ; <label>:8                                       ; preds = %6
;   store i32 %7, i32* %p
;   br label %9
;
; ; <label>:9                                       ; preds = %8
;   %10 = add i32 %7, 1
;   br label %11
;
; ; <label>:11                                      ; preds = %9
;   %12 = icmp ne i32 %10, %3
;   br i1 %12, label %6, label %loop
;
; loop:                                             ; preds = %latch, %11, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %latch ], [ %10, %11 ]
;   %c = icmp ult i32 %i, %size
;   br i1 %c, label %then, label %latch
;
; then:                                             ; preds = %loop
;   store i32 %i, i32* %p
;   br label %latch
;
; latch:                                            ; preds = %then, %loop
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, %n
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %latch
;   ret void
; }
;
; define void @wave(i32* %p, i32 %n, i32 %size) {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %latch, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %latch ]
;   %c = icmp ult i32 %i, %size
;   br i1 %c, label %then, label %latch
;
; then:                                             ; preds = %loop
;   %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %i)  ; WaveReadLaneFirst(value)
;   store i32 %first, i32* %p
;   br label %latch
;
; latch:                                            ; preds = %then, %loop
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, %n
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %latch
;   ret void
; }
;
; define void @picks_resource(i32* %p, i32 %n, i32 %size) {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %latch, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %latch ]
;   %c = icmp ult i32 %i, %size
;   br i1 %c, label %then, label %latch
;
; then:                                             ; preds = %loop
;   %h = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 %i, i1 false)  ; CreateHandle(resourceClass,rangeId,index,nonUniformIndex)
;   br label %latch
;
; latch:                                            ; preds = %then, %loop
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, %n
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %latch
;   ret void
; }
;
; define void @no_line(i32* %p, i32 %n, i32 %size) {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %latch, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %latch ]
;   %square = mul i32 %i, %i
;   %c = icmp ult i32 %square, %size
;   br i1 %c, label %then, label %latch
;
; then:                                             ; preds = %loop
;   store i32 %i, i32* %p
;   br label %latch
;
; latch:                                            ; preds = %then, %loop
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, %n
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %latch
;   ret void
; }
;
; declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)
;
; declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
;
; declare i32 @dx.op.binary.i32(i32, i32, i32) #0
