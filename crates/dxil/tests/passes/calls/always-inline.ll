; passes: always-inline globaldce | inline,InlineThreshold=0 globaldce

define internal i32 @marked(i32 %x) alwaysinline {
  %y = add i32 %x, 1
  ret i32 %y
}

define i32 @unmarked(i32 %x) {
  %y = call i32 @marked(i32 %x)
  ret i32 %y
}

define i32 @f(i32 %x) {
  %y = call i32 @unmarked(i32 %x)
  ret i32 %y
}

; expected:
; define i32 @unmarked(i32 %x) {
;   %1 = add i32 %x, 1
;   br label %2
;
; ; <label>:2                                       ; preds = %0
;   ret i32 %1
; }
;
; define i32 @f(i32 %x) {
;   %y = call i32 @unmarked(i32 %x)
;   ret i32 %y
; }
