; passes: loop-unroll
; The inner loop's second round always returns. Unrolled, its wave operation would be outside the outer loop, and the
; lanes that get there in different rounds of that would run it together.

define i32 @main(i32 %n) {
entry:
  br label %outer

outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %again ]
  %mine = icmp eq i32 %i, %n
  br i1 %mine, label %inner, label %again

inner:
  %j = phi i32 [ 0, %outer ], [ %j.next, %step ]
  %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %n)
  %found = icmp eq i32 %j, 1
  br i1 %found, label %done, label %step

step:
  %j.next = add i32 %j, 1
  %more = icmp ult i32 %j.next, 4
  br i1 %more, label %inner, label %again

again:
  %i.next = add i32 %i, 1
  br label %outer

done:
  ret i32 %first
}

declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)

; expected:
; define i32 @main(i32 %n) {
; entry:
;   br label %outer
;
; outer:                                            ; preds = %again, %entry
;   %i = phi i32 [ 0, %entry ], [ %i.next, %again ]
;   %mine = icmp eq i32 %i, %n
;   br i1 %mine, label %inner, label %again
;
; inner:                                            ; preds = %step, %outer
;   %j = phi i32 [ 0, %outer ], [ %j.next, %step ]
;   %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %n)  ; WaveReadLaneFirst(value)
;   %found = icmp eq i32 %j, 1
;   br i1 %found, label %done, label %step
;
; step:                                             ; preds = %inner
;   %j.next = add i32 %j, 1
;   %more = icmp ult i32 %j.next, 4
;   br i1 %more, label %inner, label %again
;
; again:                                            ; preds = %step, %outer
;   %i.next = add i32 %i, 1
;   br label %outer
;
; done:                                             ; preds = %inner
;   ret i32 %first
; }
;
; declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)
