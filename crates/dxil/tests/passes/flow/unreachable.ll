; passes: unreachableblockelim

define i32 @stranded() {
entry:
  br label %done
never:
  br label %done
done:
  %x = phi i32 [ 1, %entry ], [ 2, %never ]
  ret i32 %x
}

; An edge counts, whatever its condition.
define i32 @never_taken() {
entry:
  br i1 true, label %a, label %b
a:
  ret i32 1
b:
  ret i32 2
}

; expected:
; define i32 @stranded() {
; entry:
;   br label %done
;
; done:                                             ; preds = %entry
;   %x = phi i32 [ 1, %entry ]
;   ret i32 %x
; }
;
; define i32 @never_taken() {
; entry:
;   br i1 true, label %a, label %b
;
; a:                                                ; preds = %entry
;   ret i32 1
;
; b:                                                ; preds = %entry
;   ret i32 2
; }
