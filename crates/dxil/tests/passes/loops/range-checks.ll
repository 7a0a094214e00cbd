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
;   %0 = icmp ne i32 %size, 0
;   %1 = add i32 %n, -1
;   %2 = icmp ugt i32 %n, 1
;   %3 = select i1 %2, i32 %1, i32 0
;   %4 = icmp ult i32 %size, %3
;   %5 = call i32 @dx.op.binary.i32(i32 40, i32 %size, i32 %3)  ; UMin(a,b)
;   %6 = icmp ne i32 %5, 0
;   br i1 %6, label %7, label %loop
;
; ; <label>:7                                       ; preds = %entry
;   br label %8
;
; ; <label>:8                                       ; preds = %15, %7
;   %9 = phi i32 [ 0, %7 ], [ %13, %15 ]
;   %10 = icmp ult i32 %9, %size
;   br label %11
;
; ; <label>:11                                      ; preds = %8
;   store i32 %9, i32* %p
;   br label %12
;
; ; <label>:12                                      ; preds = %11
;   %13 = add i32 %9, 1
;   %14 = icmp ult i32 %13, %n
;   br label %15
;
; ; <label>:15                                      ; preds = %12
;   %16 = icmp ne i32 %13, %5
;   br i1 %16, label %8, label %loop
;
; loop:                                             ; preds = %latch, %15, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %latch ], [ %13, %15 ]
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
