; passes: adce | dxil-erase-dead-region | loop-deletion | dxil-loop-deletion

define void @idle_loop(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

define i32 @counts(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %idle = phi i32 [ 1, %entry ], [ %twice, %loop ]
  %twice = shl i32 %idle, 1
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret i32 %i
}

define void @guards_a_barrier(i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  call void @dx.op.barrier(i32 80, i32 9)
  br label %join
join:
  ret void
}

declare void @dx.op.barrier(i32, i32)

; expected:
; define void @idle_loop(i32 %n) {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %entry
;   br label %done
;
; done:                                             ; preds = %loop
;   ret void
; }
;
; define i32 @counts(i32 %n) {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, %n
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret i32 %i
; }
;
; define void @guards_a_barrier(i1 %c) {
; entry:
;   br i1 %c, label %then, label %join
;
; then:                                             ; preds = %entry
;   call void @dx.op.barrier(i32 80, i32 9)  ; Barrier(barrierMode)
;   br label %join
;
; join:                                             ; preds = %then, %entry
;   ret void
; }
;
; declare void @dx.op.barrier(i32, i32)
