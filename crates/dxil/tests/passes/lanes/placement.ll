; passes: -O3
; Each of these operations has to be run by just the lanes that ran it before.

define i32 @in_both_arms(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %else
then:
  %a = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)
  br label %join
else:
  %b = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)
  br label %join
join:
  %y = phi i32 [ %a, %then ], [ %b, %else ]
  ret i32 %y
}

define i32 @before_and_under_a_branch(i1 %c, i32 %x) {
entry:
  %all = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)
  %again = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)
  br i1 %c, label %then, label %join
then:
  %some = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)
  br label %join
join:
  %y = phi i32 [ %some, %then ], [ %all, %entry ]
  %z = add i32 %y, %again
  ret i32 %z
}

define void @derivative_before_its_use(i1 %c, float %x) {
entry:
  %scaled = fmul fast float %x, %x
  %slope = call float @dx.op.unary.f32(i32 83, float %scaled)
  br i1 %c, label %then, label %join
then:
  call void @use.float(float %slope)
  br label %join
join:
  ret void
}

define i32 @invariant_in_a_loop(i32 %x, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %left = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)
  %next = add i32 %i, %left
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret i32 %next
}

define void @barriers(i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  call void @dx.op.barrier(i32 80, i32 9)
  br label %join
else:
  call void @dx.op.barrier(i32 80, i32 9)
  br label %join
join:
  ret void
}

define i32 @around_a_discard(i1 %c, i32 %x) {
  %before = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)
  call void @dx.op.discard(i32 82, i1 %c)
  %after = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)
  %lost = sub i32 %before, %after
  ret i32 %lost
}

define i1 @helper_after_discard(i1 %c) {
  %before = call i1 @dx.op.isHelperLane.i1(i32 221)
  call void @dx.op.discard(i32 82, i1 %c)
  %after = call i1 @dx.op.isHelperLane.i1(i32 221)
  %changed = xor i1 %before, %after
  ret i1 %changed
}

declare i32 @dx.op.waveActiveOp.i32(i32, i32, i8, i8)
declare float @dx.op.unary.f32(i32, float)
declare void @use.float(float)
declare void @dx.op.barrier(i32, i32)
declare void @dx.op.discard(i32, i1)
declare i1 @dx.op.isHelperLane.i1(i32)

; expected:
; define i32 @in_both_arms(i1 %c, i32 %x) {
; entry:
;   br i1 %c, label %then, label %else
;
; then:                                             ; preds = %entry
;   %a = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)  ; WaveActiveOp(value,op,sop)
;   br label %join
;
; else:                                             ; preds = %entry
;   %b = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)  ; WaveActiveOp(value,op,sop)
;   br label %join
;
; join:                                             ; preds = %else, %then
;   %y = phi i32 [ %a, %then ], [ %b, %else ]
;   ret i32 %y
; }
;
; define i32 @before_and_under_a_branch(i1 %c, i32 %x) {
; entry:
;   %all = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)  ; WaveActiveOp(value,op,sop)
;   br i1 %c, label %then, label %join
;
; then:                                             ; preds = %entry
;   %some = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)  ; WaveActiveOp(value,op,sop)
;   br label %join
;
; join:                                             ; preds = %then, %entry
;   %y = phi i32 [ %some, %then ], [ %all, %entry ]
;   %z = add i32 %y, %all
;   ret i32 %z
; }
;
; define void @derivative_before_its_use(i1 %c, float %x) {
; entry:
;   %scaled = fmul fast float %x, %x
;   %slope = call float @dx.op.unary.f32(i32 83, float %scaled)  ; DerivCoarseX(value)
;   br i1 %c, label %then, label %join
;
; then:                                             ; preds = %entry
;   call void @use.float(float %slope)
;   br label %join
;
; join:                                             ; preds = %then, %entry
;   ret void
; }
;
; define i32 @invariant_in_a_loop(i32 %x, i32 %n) {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
;   %left = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)  ; WaveActiveOp(value,op,sop)
;   %next = add i32 %i, %left
;   %again = icmp ult i32 %next, %n
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret i32 %next
; }
;
; define void @barriers(i1 %c) {
; entry:
;   br i1 %c, label %then, label %else
;
; then:                                             ; preds = %entry
;   call void @dx.op.barrier(i32 80, i32 9)  ; Barrier(barrierMode)
;   br label %join
;
; else:                                             ; preds = %entry
;   call void @dx.op.barrier(i32 80, i32 9)  ; Barrier(barrierMode)
;   br label %join
;
; join:                                             ; preds = %else, %then
;   ret void
; }
;
; define i32 @around_a_discard(i1 %c, i32 %x) {
;   %before = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)  ; WaveActiveOp(value,op,sop)
;   call void @dx.op.discard(i32 82, i1 %c)  ; Discard(condition)
;   %after = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)  ; WaveActiveOp(value,op,sop)
;   %lost = sub i32 %before, %after
;   ret i32 %lost
; }
;
; define i1 @helper_after_discard(i1 %c) {
;   %before = call i1 @dx.op.isHelperLane.i1(i32 221)  ; IsHelperLane()
;   call void @dx.op.discard(i32 82, i1 %c)  ; Discard(condition)
;   %after = call i1 @dx.op.isHelperLane.i1(i32 221)  ; IsHelperLane()
;   %changed = xor i1 %before, %after
;   ret i1 %changed
; }
;
; declare i32 @dx.op.waveActiveOp.i32(i32, i32, i8, i8)
;
; declare float @dx.op.unary.f32(i32, float)
;
; declare void @use.float(float)
;
; declare void @dx.op.barrier(i32, i32)
;
; declare void @dx.op.discard(i32, i1)
;
; declare i1 @dx.op.isHelperLane.i1(i32)
