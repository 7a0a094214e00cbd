; passes: lcssa

; The phi that closes the first loop stands in the second, and has to be closed too.
define i32 @f(i1 %c, i1 %d) {
entry:
  br label %first
first:
  %i = phi i32 [ 0, %entry ], [ %next, %first ]
  %next = add i32 %i, 1
  br i1 %c, label %first, label %second
second:
  br i1 %d, label %second, label %done
done:
  ret i32 %next
}

; expected:
; define i32 @f(i1 %c, i1 %d) {
; entry:
;   br label %first
;
; first:                                            ; preds = %first, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %first ]
;   %next = add i32 %i, 1
;   br i1 %c, label %first, label %second
;
; second:                                           ; preds = %second, %first
;   %0 = phi i32 [ %next, %first ], [ %0, %second ]
;   br i1 %d, label %second, label %done
;
; done:                                             ; preds = %second
;   %1 = phi i32 [ %0, %second ]
;   ret i32 %1
; }
