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
; declare i32 @dx.op.groupId.i32(i32, i32)
;
; declare i32 @dx.op.threadId.i32(i32, i32)
;
; declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)
;
; declare void @dx.op.barrier(i32, i32)
