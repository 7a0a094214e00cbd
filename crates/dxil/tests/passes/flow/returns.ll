; passes: mergereturn

define i32 @two(i1 %c) {
entry:
  br i1 %c, label %a, label %b
a:
  ret i32 1
b:
  ret i32 2
}

define i32 @one(i1 %c) {
entry:
  br i1 %c, label %a, label %b
a:
  ret i32 1
b:
  unreachable
}

; expected:
; define i32 @two(i1 %c) {
; entry:
;   br i1 %c, label %a, label %b
;
; a:                                                ; preds = %entry
;   br label %0
;
; b:                                                ; preds = %entry
;   br label %0
;
; ; <label>:0                                       ; preds = %b, %a
;   %1 = phi i32 [ 1, %a ], [ 2, %b ]
;   ret i32 %1
; }
;
; define i32 @one(i1 %c) {
; entry:
;   br i1 %c, label %a, label %b
;
; a:                                                ; preds = %entry
;   ret i32 1
;
; b:                                                ; preds = %entry
;   unreachable
; }
