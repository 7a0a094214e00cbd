; passes: slsr

define i32 @products(i32 %b, i32 %s) {
  %x = mul nsw i32 %b, %s
  %next = add i32 %b, 1
  %y = mul i32 %next, %s
  %r = xor i32 %x, %y
  ret i32 %r
}

define i32 @sums(i32 %b, i32 %s) {
  %four = shl nsw i32 %s, 2
  %x = add i32 %b, %four
  %three = mul i32 %s, 3
  %y = add i32 %three, %b
  %r = xor i32 %x, %y
  ret i32 %r
}

define i32 @constant_stride(i32 %b) {
  %x = shl i32 %b, 4
  %later = add i32 %b, 5
  %y = shl i32 %later, 4
  %r = xor i32 %x, %y
  ret i32 %r
}

define i32 @step_needs_a_product(i32 %b, i32 %s) {
  %x = mul i32 %b, %s
  %later = add i32 %b, 3
  %y = mul i32 %later, %s
  %r = xor i32 %x, %y
  ret i32 %r
}

define i32 @other_arm(i32 %b, i32 %s, i1 %flag) {
entry:
  br i1 %flag, label %then, label %else
then:
  %x = mul i32 %b, %s
  ret i32 %x
else:
  %next = add i32 %b, 1
  %y = mul i32 %next, %s
  ret i32 %y
}

; expected:
; define i32 @products(i32 %b, i32 %s) {
;   %x = mul i32 %b, %s
;   %y = add i32 %x, %s
;   %r = xor i32 %x, %y
;   ret i32 %r
; }
;
; define i32 @sums(i32 %b, i32 %s) {
;   %four = shl i32 %s, 2
;   %x = add i32 %b, %four
;   %y = sub i32 %x, %s
;   %r = xor i32 %x, %y
;   ret i32 %r
; }
;
; define i32 @constant_stride(i32 %b) {
;   %x = shl i32 %b, 4
;   %y = add i32 %x, 80
;   %r = xor i32 %x, %y
;   ret i32 %r
; }
;
; define i32 @step_needs_a_product(i32 %b, i32 %s) {
;   %x = mul i32 %b, %s
;   %later = add i32 %b, 3
;   %y = mul i32 %later, %s
;   %r = xor i32 %x, %y
;   ret i32 %r
; }
;
; define i32 @other_arm(i32 %b, i32 %s, i1 %flag) {
; entry:
;   br i1 %flag, label %then, label %else
;
; then:                                             ; preds = %entry
;   %x = mul i32 %b, %s
;   ret i32 %x
;
; else:                                             ; preds = %entry
;   %next = add i32 %b, 1
;   %y = mul i32 %next, %s
;   ret i32 %y
; }
