; passes: break-crit-edges

define i32 @f(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done, !llvm.loop !0
done:
  ret i32 %i
}

!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}

; expected:
; define i32 @f(i32 %n) {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %0, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %0 ]
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, %n
;   br i1 %again, label %0, label %done
;
; ; <label>:0                                       ; preds = %loop
;   br label %loop, !llvm.loop !0
;
; done:                                             ; preds = %loop
;   ret i32 %i
; }
