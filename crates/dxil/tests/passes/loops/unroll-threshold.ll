; passes: loop-unroll,Threshold=1 | loop-unroll,unroll-threshold=1

define void @too_large() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 2
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @unroll_hint() {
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

!0 = distinct !{!0, !{!"llvm.loop.unroll.full"}}

; expected:
; define void @too_large() {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
;   call void @use(i32 %i)
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, 2
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret void
; }
;
; define void @unroll_hint() {
; entry:
;   call void @use(i32 0)
;   call void @use(i32 1)
;   ret void
; }
;
; declare void @use(i32)
