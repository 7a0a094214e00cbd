; passes: loop-unswitch

define void @uniform(i32* %p, i32 %n) {
entry:
  %id = call i32 @dx.op.groupId.i32(i32 94, i32 0)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %c = icmp eq i32 %id, 0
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

; The wave would be split between the two loops.
define void @divergent(i32* %p, i32 %n) {
entry:
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %c = icmp eq i32 %id, 0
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

define void @changing(i32* %p, i32 %n) {
entry:
  %id = call i32 @dx.op.groupId.i32(i32 94, i32 0)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %c = icmp eq i32 %id, %i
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

define void @barrier(i32* %p, i32 %n) {
entry:
  %id = call i32 @dx.op.groupId.i32(i32 94, i32 0)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %c = icmp eq i32 %id, 0
  br i1 %c, label %then, label %latch
then:
  call void @dx.op.barrier(i32 80, i32 9)
  br label %latch
latch:
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

; With the exit decided, the wave operation would stand after the loop.
define void @break_with_wave(i32* %p, i32 %n) {
entry:
  %id = call i32 @dx.op.groupId.i32(i32 94, i32 0)
  %c = icmp eq i32 %id, 0
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %mine = icmp eq i32 %i, %n
  br i1 %mine, label %then, label %latch
then:
  %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %i)
  store i32 %first, i32* %p
  br i1 %c, label %done, label %latch
latch:
  %next = add i32 %i, 1
  br label %loop
done:
  ret void
}

; One batch takes both. The first leaves straight into the second, which uses its sum.
define i32 @in_a_row(i32* %p, i32 %n) {
entry:
  %id = call i32 @dx.op.groupId.i32(i32 94, i32 0)
  %c = icmp eq i32 %id, 0
  br label %first
first:
  %i = phi i32 [ 0, %entry ], [ %i.next, %first.latch ]
  br i1 %c, label %first.then, label %first.latch
first.then:
  store i32 %i, i32* %p
  br label %first.latch
first.latch:
  %i.next = add i32 %i, 1
  %i.again = icmp ult i32 %i.next, %n
  br i1 %i.again, label %first, label %second
second:
  %j = phi i32 [ %i, %first.latch ], [ %j.next, %second.latch ]
  br i1 %c, label %second.then, label %second.latch
second.then:
  store i32 %j, i32* %p
  br label %second.latch
second.latch:
  %j.next = add i32 %j, %i.next
  %j.again = icmp ult i32 %j.next, 100
  br i1 %j.again, label %second, label %done
done:
  ret i32 %j
}

declare i32 @dx.op.groupId.i32(i32, i32)
declare i32 @dx.op.threadId.i32(i32, i32)
declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)
declare void @dx.op.barrier(i32, i32)

; expected:
; define void @uniform(i32* %p, i32 %n) {
; entry:
;   %id = call i32 @dx.op.groupId.i32(i32 94, i32 0)  ; GroupId(component)
;   %c = icmp eq i32 %id, 0
;   br i1 %c, label %loop, label %0
;
; ; <label>:0                                       ; preds = %entry
;   br label %1
;
; ; <label>:1                                       ; preds = %3, %0
;   %2 = phi i32 [ 0, %0 ], [ %4, %3 ]
;   br label %3
;
; ; <label>:3                                       ; preds = %1
;   %4 = add i32 %2, 1
;   %5 = icmp ult i32 %4, %n
;   br i1 %5, label %1, label %done
;
; loop:                                             ; preds = %latch, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %latch ]
;   br label %then
;
; then:                                             ; preds = %loop
;   store i32 %i, i32* %p
;   br label %latch
;
; latch:                                            ; preds = %then
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, %n
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %latch, %3
;   ret void
; }
;
; define void @divergent(i32* %p, i32 %n) {
; entry:
;   %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)  ; ThreadId(component)
;   br label %loop
;
; loop:                                             ; preds = %latch, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %latch ]
;   %c = icmp eq i32 %id, 0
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
; define void @changing(i32* %p, i32 %n) {
; entry:
;   %id = call i32 @dx.op.groupId.i32(i32 94, i32 0)  ; GroupId(component)
;   br label %loop
;
; loop:                                             ; preds = %latch, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %latch ]
;   %c = icmp eq i32 %id, %i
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
; define void @barrier(i32* %p, i32 %n) {
; entry:
;   %id = call i32 @dx.op.groupId.i32(i32 94, i32 0)  ; GroupId(component)
;   br label %loop
;
; loop:                                             ; preds = %latch, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %latch ]
;   %c = icmp eq i32 %id, 0
;   br i1 %c, label %then, label %latch
;
; then:                                             ; preds = %loop
;   call void @dx.op.barrier(i32 80, i32 9)  ; Barrier(barrierMode)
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
; define void @break_with_wave(i32* %p, i32 %n) {
; entry:
;   %id = call i32 @dx.op.groupId.i32(i32 94, i32 0)  ; GroupId(component)
;   %c = icmp eq i32 %id, 0
;   br label %loop
;
; loop:                                             ; preds = %latch, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %latch ]
;   %mine = icmp eq i32 %i, %n
;   br i1 %mine, label %then, label %latch
;
; then:                                             ; preds = %loop
;   %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %i)  ; WaveReadLaneFirst(value)
;   store i32 %first, i32* %p
;   br i1 %c, label %done, label %latch
;
; latch:                                            ; preds = %then, %loop
;   %next = add i32 %i, 1
;   br label %loop
;
; done:                                             ; preds = %then
;   ret void
; }
;
; define i32 @in_a_row(i32* %p, i32 %n) {
; entry:
;   %id = call i32 @dx.op.groupId.i32(i32 94, i32 0)  ; GroupId(component)
;   %c = icmp eq i32 %id, 0
;   br i1 %c, label %first, label %0
;
; ; <label>:0                                       ; preds = %entry
;   br label %1
;
; ; <label>:1                                       ; preds = %3, %0
;   %2 = phi i32 [ 0, %0 ], [ %4, %3 ]
;   br label %3
;
; ; <label>:3                                       ; preds = %1
;   %4 = add i32 %2, 1
;   %5 = icmp ult i32 %4, %n
;   br i1 %5, label %1, label %6
;
; first:                                            ; preds = %first.latch, %entry
;   %i = phi i32 [ 0, %entry ], [ %i.next, %first.latch ]
;   br label %first.then
;
; first.then:                                       ; preds = %first
;   store i32 %i, i32* %p
;   br label %first.latch
;
; first.latch:                                      ; preds = %first.then
;   %i.next = add i32 %i, 1
;   %i.again = icmp ult i32 %i.next, %n
;   br i1 %i.again, label %first, label %6
;
; ; <label>:6                                       ; preds = %first.latch, %3
;   %7 = phi i32 [ %i.next, %first.latch ], [ %4, %3 ]
;   %8 = phi i32 [ %i, %first.latch ], [ %2, %3 ]
;   br i1 %c, label %second, label %9
;
; ; <label>:9                                       ; preds = %6
;   br label %10
;
; ; <label>:10                                      ; preds = %12, %9
;   %11 = phi i32 [ %8, %9 ], [ %13, %12 ]
;   br label %12
;
; ; <label>:12                                      ; preds = %10
;   %13 = add i32 %11, %7
;   %14 = icmp ult i32 %13, 100
;   br i1 %14, label %10, label %done
;
; second:                                           ; preds = %second.latch, %6
;   %j = phi i32 [ %j.next, %second.latch ], [ %8, %6 ]
;   br label %second.then
;
; second.then:                                      ; preds = %second
;   store i32 %j, i32* %p
;   br label %second.latch
;
; second.latch:                                     ; preds = %second.then
;   %j.next = add i32 %j, %7
;   %j.again = icmp ult i32 %j.next, 100
;   br i1 %j.again, label %second, label %done
;
; done:                                             ; preds = %second.latch, %12
;   %15 = phi i32 [ %j, %second.latch ], [ %11, %12 ]
;   ret i32 %15
; }
;
; declare i32 @dx.op.groupId.i32(i32, i32)
;
; declare i32 @dx.op.threadId.i32(i32, i32)
;
; declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)
;
; declare void @dx.op.barrier(i32, i32)
