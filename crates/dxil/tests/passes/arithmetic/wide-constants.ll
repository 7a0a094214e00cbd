; passes: consthoist

define i64 @near(i64 %a) {
  %x = xor i64 %a, 30064771072
  %y = and i64 %x, 30064771080
  ret i64 %y
}

define i64 @both_arms(i64 %a, i1 %flag) {
entry:
  br i1 %flag, label %then, label %else
then:
  %x = add i64 %a, 30064771072
  ret i64 %x
else:
  %y = mul i64 %a, 30064771072
  ret i64 %y
}

define i64 @narrow_lone_or_divisor(i64 %a) {
  %x = add i64 %a, 4294967295
  %y = xor i64 %x, 4294967295
  %z = and i64 %y, 30064771072
  %q = udiv i64 %z, 30064771072
  ret i64 %q
}

; expected:
; define i64 @near(i64 %a) {
;   %1 = bitcast i64 30064771072 to i64
;   %x = xor i64 %a, %1
;   %2 = add i64 %1, 8
;   %y = and i64 %x, %2
;   ret i64 %y
; }
;
; define i64 @both_arms(i64 %a, i1 %flag) {
; entry:
;   %0 = bitcast i64 30064771072 to i64
;   br i1 %flag, label %then, label %else
;
; then:                                             ; preds = %entry
;   %x = add i64 %a, %0
;   ret i64 %x
;
; else:                                             ; preds = %entry
;   %y = mul i64 %a, %0
;   ret i64 %y
; }
;
; define i64 @narrow_lone_or_divisor(i64 %a) {
;   %x = add i64 %a, 4294967295
;   %y = xor i64 %x, 4294967295
;   %z = and i64 %y, 30064771072
;   %q = udiv i64 %z, 30064771072
;   ret i64 %q
; }
