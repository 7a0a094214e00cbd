; passes: indvars

define void @in_step(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %j = phi i32 [ 4, %entry ], [ %j.next, %loop ]
  %k = phi i32 [ 0, %entry ], [ %k.next, %loop ]
  call void @use(i32 %j)
  call void @use(i32 %k)
  %i.next = add i32 %i, 1
  %j.next = add i32 %j, 1
  %k.next = add i32 %k, 2
  %again = icmp ult i32 %i.next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

define i32 @final_value() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 3
  %again = icmp ult i32 %next, 100
  br i1 %again, label %loop, label %done
done:
  ret i32 %next
}

define i32 @may_leave_early(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %found = icmp eq i32 %i, %n
  br i1 %found, label %done, label %latch
latch:
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 100
  br i1 %again, label %loop, label %done
done:
  ret i32 %i
}

declare void @use(i32)

; expected:
; define void @in_step(i32 %n) {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
;   %k = phi i32 [ 0, %entry ], [ %k.next, %loop ]
;   %0 = add i32 %i, 4
;   call void @use(i32 %0)
;   call void @use(i32 %k)
;   %i.next = add i32 %i, 1
;   %k.next = add i32 %k, 2
;   %again = icmp ult i32 %i.next, %n
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret void
; }
;
; define i32 @final_value() {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
;   %next = add i32 %i, 3
;   %again = icmp ult i32 %next, 100
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret i32 102
; }
;
; define i32 @may_leave_early(i32 %n) {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %latch, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %latch ]
;   %found = icmp eq i32 %i, %n
;   br i1 %found, label %done, label %latch
;
; latch:                                            ; preds = %loop
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, 100
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %latch, %loop
;   ret i32 %i
; }
;
; declare void @use(i32)
