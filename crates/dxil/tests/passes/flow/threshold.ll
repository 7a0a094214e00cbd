; passes: simplifycfg,Threshold=0

define i32 @small_arm(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %join
then:
  %y = add i32 %x, 1
  br label %join
join:
  %z = phi i32 [ %y, %then ], [ %x, %entry ]
  ret i32 %z
}

; expected:
; define i32 @small_arm(i1 %c, i32 %x) {
; entry:
;   br i1 %c, label %then, label %join
;
; then:                                             ; preds = %entry
;   %y = add i32 %x, 1
;   br label %join
;
; join:                                             ; preds = %then, %entry
;   %z = phi i32 [ %y, %then ], [ %x, %entry ]
;   ret i32 %z
; }
