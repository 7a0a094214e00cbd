; passes: nary-reassociate

define i32 @sum(i32 %a, i32 %b, i32 %c) {
  %x = add nsw i32 %a, %c
  %ab = add i32 %a, %b
  %y = add i32 %ab, %c
  %r = xor i32 %x, %y
  ret i32 %r
}

define i32 @inner_is_needed(i32 %a, i32 %b, i32 %c) {
  %x = add i32 %a, %c
  %ab = add i32 %a, %b
  %y = add i32 %ab, %c
  call void @use(i32 %x, i32 %ab)
  ret i32 %y
}

define i32 @not_on_every_path(i32 %a, i32 %b, i32 %c, i1 %flag) {
entry:
  br i1 %flag, label %then, label %done
then:
  %x = mul i32 %a, %c
  call void @use(i32 %x, i32 0)
  br label %done
done:
  %ab = mul i32 %a, %b
  %y = mul i32 %ab, %c
  ret i32 %y
}

define float @floats_round(float %a, float %b, float %c) {
  %x = fadd float %a, %c
  %ab = fadd float %a, %b
  %y = fadd float %ab, %c
  %r = fmul float %x, %y
  ret float %r
}

declare void @use(i32, i32)

; expected:
; define i32 @sum(i32 %a, i32 %b, i32 %c) {
;   %x = add i32 %a, %c
;   %y = add i32 %x, %b
;   %r = xor i32 %x, %y
;   ret i32 %r
; }
;
; define i32 @inner_is_needed(i32 %a, i32 %b, i32 %c) {
;   %x = add i32 %a, %c
;   %ab = add i32 %a, %b
;   %y = add i32 %ab, %c
;   call void @use(i32 %x, i32 %ab)
;   ret i32 %y
; }
;
; define i32 @not_on_every_path(i32 %a, i32 %b, i32 %c, i1 %flag) {
; entry:
;   br i1 %flag, label %then, label %done
;
; then:                                             ; preds = %entry
;   %x = mul i32 %a, %c
;   call void @use(i32 %x, i32 0)
;   br label %done
;
; done:                                             ; preds = %then, %entry
;   %ab = mul i32 %a, %b
;   %y = mul i32 %ab, %c
;   ret i32 %y
; }
;
; define float @floats_round(float %a, float %b, float %c) {
;   %x = fadd float %a, %c
;   %ab = fadd float %a, %b
;   %y = fadd float %ab, %c
;   %r = fmul float %x, %y
;   ret float %r
; }
;
; declare void @use(i32, i32)
