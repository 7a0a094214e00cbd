; passes: gvn,noloads=1,enable-pre=0

define i32 @f(i1 %c, i32* %p) {
entry:
  %a = load i32, i32* %p
  %b = load i32, i32* %p
  br i1 %c, label %then, label %else
then:
  %x = mul i32 %a, %b
  ret i32 %x
else:
  %y = mul i32 %a, %b
  ret i32 %y
}

; expected:
; define i32 @f(i1 %c, i32* %p) {
; entry:
;   %a = load i32, i32* %p
;   %b = load i32, i32* %p
;   br i1 %c, label %then, label %else
;
; then:                                             ; preds = %entry
;   %x = mul i32 %a, %b
;   ret i32 %x
;
; else:                                             ; preds = %entry
;   %y = mul i32 %a, %b
;   ret i32 %y
; }
