; passes: -O3
; A block that can no longer reach the header is outside the loop, and the lanes of all rounds would run it together.

@dx.break.cond = internal constant [1 x i32] zeroinitializer

define i32 @guarded(i32 %x) {
entry:
  %flag = load i32, i32* getelementptr ([1 x i32], [1 x i32]* @dx.break.cond, i32 0, i32 0)
  %break = icmp eq i32 %flag, 0
  br label %loop
loop:
  %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %x)
  %mine = icmp eq i32 %first, %x
  br i1 %mine, label %work, label %loop
work:
  %sum = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)
  br i1 %break, label %done, label %loop
done:
  ret i32 %sum
}

; Every path leads to the wave operation, but the comparison decides in which round.
define i32 @one_latch(i32 %x, i1 %break) {
entry:
  br label %loop
loop:
  %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %x)
  %mine = icmp eq i32 %first, %x
  br i1 %mine, label %work, label %latch
work:
  %sum = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)
  br i1 %break, label %done, label %latch
latch:
  br label %loop
done:
  ret i32 %sum
}

define i32 @constant_guard(i32 %x) {
entry:
  br label %loop
loop:
  %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %x)
  %mine = icmp eq i32 %first, %x
  br i1 %mine, label %work, label %loop
work:
  %sum = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)
  br i1 true, label %done, label %loop
done:
  ret i32 %sum
}

declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)
declare i32 @dx.op.waveActiveOp.i32(i32, i32, i8, i8)

; expected:
; @dx.break.cond = internal constant [1 x i32] zeroinitializer
;
; define i32 @guarded(i32 %x) {
; entry:
;   %flag = load i32, i32* getelementptr ([1 x i32], [1 x i32]* @dx.break.cond, i32 0, i32 0)
;   %break = icmp eq i32 %flag, 0
;   br label %loop
;
; loop:                                             ; preds = %work, %loop, %entry
;   %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %x)  ; WaveReadLaneFirst(value)
;   %mine = icmp eq i32 %first, %x
;   br i1 %mine, label %work, label %loop
;
; work:                                             ; preds = %loop
;   %sum = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)  ; WaveActiveOp(value,op,sop)
;   br i1 %break, label %done, label %loop
;
; done:                                             ; preds = %work
;   ret i32 %sum
; }
;
; define i32 @one_latch(i32 %x, i1 %break) {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %latch, %entry
;   %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %x)  ; WaveReadLaneFirst(value)
;   %mine = icmp eq i32 %first, %x
;   br i1 %mine, label %work, label %latch
;
; work:                                             ; preds = %loop
;   %sum = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)  ; WaveActiveOp(value,op,sop)
;   br i1 %break, label %done, label %latch
;
; latch:                                            ; preds = %work, %loop
;   br label %loop
;
; done:                                             ; preds = %work
;   ret i32 %sum
; }
;
; define i32 @constant_guard(i32 %x) {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %work, %loop, %entry
;   %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %x)  ; WaveReadLaneFirst(value)
;   %mine = icmp eq i32 %first, %x
;   br i1 %mine, label %work, label %loop
;
; work:                                             ; preds = %loop
;   %sum = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)  ; WaveActiveOp(value,op,sop)
;   br i1 true, label %done, label %loop
;
; done:                                             ; preds = %work
;   ret i32 %sum
; }
;
; declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)
;
; declare i32 @dx.op.waveActiveOp.i32(i32, i32, i8, i8)
