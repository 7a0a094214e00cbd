; passes: loop-unroll

define void @counted() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 8, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = lshr i32 %i, 1
  %again = icmp ugt i32 %next, 1
  br i1 %again, label %loop, label %done
done:
  ret void
}

define i32 @early_exit(i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %sum = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)
  %found = icmp eq i32 %sum, %i
  br i1 %found, label %done, label %latch
latch:
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 2
  br i1 %again, label %loop, label %done
done:
  %at = phi i32 [ %i, %loop ], [ -1, %latch ]
  ret i32 %at
}

define void @uncounted(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @loop_hint() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 2
  br i1 %again, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

declare void @use(i32)
declare i32 @dx.op.waveActiveOp.i32(i32, i32, i8, i8)

!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}

; expected:
; define void @counted() {
; entry:
;   call void @use(i32 8)
;   call void @use(i32 4)
;   call void @use(i32 2)
;   ret void
; }
;
; define i32 @early_exit(i32 %x) {
; entry:
;   %0 = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)  ; WaveActiveOp(value,op,sop)
;   %1 = icmp eq i32 %0, 0
;   br i1 %1, label %done, label %2
;
; ; <label>:2                                       ; preds = %entry
;   %3 = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)  ; WaveActiveOp(value,op,sop)
;   %4 = icmp eq i32 %3, 1
;   %5 = select i1 %4, i32 1, i32 -1
;   br label %done
;
; done:                                             ; preds = %2, %entry
;   %at = phi i32 [ 0, %entry ], [ %5, %2 ]
;   ret i32 %at
; }
;
; define void @uncounted(i32 %n) {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
;   call void @use(i32 %i)
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, %n
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret void
; }
;
; define void @loop_hint() {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
;   call void @use(i32 %i)
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, 2
;   br i1 %again, label %loop, label %done, !llvm.loop !0
;
; done:                                             ; preds = %loop
;   ret void
; }
;
; declare void @use(i32)
;
; declare i32 @dx.op.waveActiveOp.i32(i32, i32, i8, i8)
