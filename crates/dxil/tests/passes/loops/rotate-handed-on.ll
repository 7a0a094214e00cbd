; passes: loop-rotate
; Only the second loop's phi uses %sum, so it has no use at all once that loop's test has been copied.

define i32 @main(i32 %n) {
entry:
  br label %first

first:
  %sum = phi i32 [ 1, %entry ], [ %i, %step ]
  %i = phi i32 [ 0, %entry ], [ %i.next, %step ]
  %i.again = icmp ult i32 %i, %n
  br i1 %i.again, label %step, label %between

step:
  %i.next = add i32 %i, 1
  br label %first

between:
  br label %second

second:
  %j = phi i32 [ %sum, %between ], [ %j.next, %halve ]
  %k = phi i32 [ %n, %between ], [ %k.next, %halve ]
  %j.again = icmp ne i32 %k, 0
  br i1 %j.again, label %halve, label %done

halve:
  %j.next = lshr i32 %j, 1
  %k.next = lshr i32 %k, 1
  br label %second

done:
  ret i32 %j
}

; expected:
; define i32 @main(i32 %n) {
; entry:
;   %0 = icmp ult i32 0, %n
;   br i1 %0, label %step, label %between
;
; first:                                            ; preds = %step
;   %sum = phi i32 [ %1, %step ]
;   %i = phi i32 [ %i.next, %step ]
;   %i.again = icmp ult i32 %i, %n
;   br i1 %i.again, label %step, label %between
;
; step:                                             ; preds = %first, %entry
;   %1 = phi i32 [ 0, %entry ], [ %i, %first ]
;   %i.next = add i32 %1, 1
;   br label %first
;
; between:                                          ; preds = %first, %entry
;   %2 = phi i32 [ 1, %entry ], [ %sum, %first ]
;   %3 = icmp ne i32 %n, 0
;   br i1 %3, label %halve, label %done
;
; second:                                           ; preds = %halve
;   %j = phi i32 [ %j.next, %halve ]
;   %k = phi i32 [ %k.next, %halve ]
;   %j.again = icmp ne i32 %k, 0
;   br i1 %j.again, label %halve, label %done
;
; halve:                                            ; preds = %second, %between
;   %4 = phi i32 [ %n, %between ], [ %k, %second ]
;   %5 = phi i32 [ %2, %between ], [ %j, %second ]
;   %j.next = lshr i32 %5, 1
;   %k.next = lshr i32 %4, 1
;   br label %second
;
; done:                                             ; preds = %second, %between
;   %6 = phi i32 [ %2, %between ], [ %j, %second ]
;   ret i32 %6
; }
