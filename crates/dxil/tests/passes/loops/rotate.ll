; passes: loop-rotate

define i32 @test_at_top(i32 %n) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %again = icmp ult i32 %i, %n
  br i1 %again, label %body, label %done
body:
  %next = add i32 %i, 1
  br label %test, !llvm.loop !0
done:
  ret i32 %i
}

define i32 @wave_in_the_test(i32 %n) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %most = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %n, i8 3, i8 1)
  %again = icmp ult i32 %i, %most
  br i1 %again, label %body, label %done
body:
  %next = add i32 %i, 1
  br label %test
done:
  ret i32 %i
}

declare i32 @dx.op.waveActiveOp.i32(i32, i32, i8, i8)

!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}

; expected:
; define i32 @test_at_top(i32 %n) {
; entry:
;   %0 = icmp ult i32 0, %n
;   br i1 %0, label %body, label %done
;
; test:                                             ; preds = %body
;   %i = phi i32 [ %next, %body ]
;   %again = icmp ult i32 %i, %n
;   br i1 %again, label %body, label %done, !llvm.loop !0
;
; body:                                             ; preds = %test, %entry
;   %1 = phi i32 [ 0, %entry ], [ %i, %test ]
;   %next = add i32 %1, 1
;   br label %test
;
; done:                                             ; preds = %test, %entry
;   %2 = phi i32 [ 0, %entry ], [ %i, %test ]
;   ret i32 %2
; }
;
; define i32 @wave_in_the_test(i32 %n) {
; entry:
;   br label %test
;
; test:                                             ; preds = %body, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %body ]
;   %most = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %n, i8 3, i8 1)  ; WaveActiveOp(value,op,sop)
;   %again = icmp ult i32 %i, %most
;   br i1 %again, label %body, label %done
;
; body:                                             ; preds = %test
;   %next = add i32 %i, 1
;   br label %test
;
; done:                                             ; preds = %test
;   ret i32 %i
; }
;
; declare i32 @dx.op.waveActiveOp.i32(i32, i32, i8, i8)
