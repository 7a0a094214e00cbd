; passes: loop-simplify lcssa

define i32 @f(i1 %skip, i1 %c, i1 %d) {
entry:
  br i1 %skip, label %done, label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ], [ %i, %second ]
  %next = add i32 %i, 1
  br i1 %c, label %loop, label %second
second:
  br i1 %d, label %loop, label %done, !llvm.loop !0
done:
  %last = phi i32 [ 0, %entry ], [ %next, %second ]
  ret i32 %last
}

!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}

; expected:
; define i32 @f(i1 %skip, i1 %c, i1 %d) {
; entry:
;   br i1 %skip, label %done, label %0
;
; ; <label>:0                                       ; preds = %entry
;   br label %loop
;
; loop:                                             ; preds = %3, %0
;   %i = phi i32 [ 0, %0 ], [ %4, %3 ]
;   %next = add i32 %i, 1
;   br i1 %c, label %3, label %second
;
; second:                                           ; preds = %loop
;   br i1 %d, label %3, label %1
;
; ; <label>:1                                       ; preds = %second
;   %2 = phi i32 [ %next, %second ]
;   br label %done
;
; ; <label>:3                                       ; preds = %second, %loop
;   %4 = phi i32 [ %next, %loop ], [ %i, %second ]
;   br label %loop, !llvm.loop !0
;
; done:                                             ; preds = %1, %entry
;   %last = phi i32 [ 0, %entry ], [ %2, %1 ]
;   ret i32 %last
; }
