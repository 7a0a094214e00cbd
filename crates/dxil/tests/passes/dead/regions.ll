; passes: dxil-gvn-eliminate-region

define i32 @same_either_way(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %else
then:
  %a = mul i32 %x, %x
  br label %join
else:
  %b = mul i32 %x, %x
  br label %join
join:
  %y = phi i32 [ %a, %then ], [ %b, %else ]
  ret i32 %y
}

; expected:
; define i32 @same_either_way(i1 %c, i32 %x) {
; entry:
;   %a = mul i32 %x, %x
;   br label %then
;
; then:                                             ; preds = %entry
;   br label %join
;
; join:                                             ; preds = %then
;   ret i32 %a
; }
