; passes: bdce

define float @low_half(i32 %x) {
  %low = and i32 %x, 65535
  %f = call float @dx.op.legacyF16ToF32(i32 131, i32 %low)
  ret float %f
}

define i32 @shifted_out(i32 %x) {
  %marked = or i32 %x, 15
  %high = lshr exact i32 %marked, 4
  ret i32 %high
}

define i32 @carries(i32 %x) {
  %sum = add i32 %x, 15
  %high = lshr i32 %sum, 4
  ret i32 %high
}

declare float @dx.op.legacyF16ToF32(i32, i32)

; expected:
; define float @low_half(i32 %x) {
;   %f = call float @dx.op.legacyF16ToF32(i32 131, i32 %x)  ; LegacyF16ToF32(value)
;   ret float %f
; }
;
; define i32 @shifted_out(i32 %x) {
;   %high = lshr i32 %x, 4
;   ret i32 %high
; }
;
; define i32 @carries(i32 %x) {
;   %sum = add i32 %x, 15
;   %high = lshr i32 %sum, 4
;   ret i32 %high
; }
;
; declare float @dx.op.legacyF16ToF32(i32, i32)
