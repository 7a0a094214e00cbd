; passes: loop-unswitch,Os | loop-unswitch,loop-unswitch-threshold=8

define void @leaves(i32* %p, i32 %n) {
entry:
  %id = call i32 @dx.op.groupId.i32(i32 94, i32 0)
  %c = icmp eq i32 %id, 0
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %round ]
  br i1 %c, label %round, label %done
round:
  store i32 %i, i32* %p
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @stays(i32* %p, i32 %n) {
entry:
  %id = call i32 @dx.op.groupId.i32(i32 94, i32 0)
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

declare i32 @dx.op.groupId.i32(i32, i32)
declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)

; expected:
; define void @leaves(i32* %p, i32 %n) {
; entry:
;   %id = call i32 @dx.op.groupId.i32(i32 94, i32 0)  ; GroupId(component)
;   %c = icmp eq i32 %id, 0
;   br i1 %c, label %loop, label %0
;
; ; <label>:0                                       ; preds = %entry
;   br label %1
;
; ; <label>:1                                       ; preds = %0
;   br label %done
;
; loop:                                             ; preds = %round, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %round ]
;   br label %round
;
; round:                                            ; preds = %loop
;   store i32 %i, i32* %p
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, %n
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %round, %1
;   ret void
; }
;
; define void @stays(i32* %p, i32 %n) {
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
; declare i32 @dx.op.groupId.i32(i32, i32)
;
; declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)
