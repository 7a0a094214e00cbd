; passes: deadargelim

define internal i32 @private(i32 %unused, i32 %x) {
  ret i32 %x
}

define i32 @exported(i32 %unused, i32 %x) {
  %y = call i32 @private(i32 1, i32 %x)
  ret i32 %y
}

; expected:
; define i32 @exported(i32 %unused, i32 %x) {
;   %y = call i32 @private(i32 %x)
;   ret i32 %y
; }
;
; define internal i32 @private(i32 %x) {
;   ret i32 %x
; }
