; passes: merge-tails

define i32 @arithmetic(i1 %c, i32 %x, i32 %y, i32 %s) {
entry:
  br i1 %c, label %then, label %else
then:
  %a = mul i32 %x, %s
  br label %join
else:
  %b = mul i32 %y, %s
  br label %join
join:
  %z = phi i32 [ %a, %then ], [ %b, %else ]
  ret i32 %z
}

define float @derivatives(i1 %c, float %x, float %y) {
entry:
  br i1 %c, label %then, label %else
then:
  %a = call float @dx.op.unary.f32(i32 83, float %x)
  br label %join
else:
  %b = call float @dx.op.unary.f32(i32 83, float %y)
  br label %join
join:
  %z = phi float [ %a, %then ], [ %b, %else ]
  ret float %z
}

declare float @dx.op.unary.f32(i32, float)

; expected:
; define i32 @arithmetic(i1 %c, i32 %x, i32 %y, i32 %s) {
; entry:
;   br i1 %c, label %then, label %else
;
; then:                                             ; preds = %entry
;   br label %join
;
; else:                                             ; preds = %entry
;   br label %join
;
; join:                                             ; preds = %else, %then
;   %0 = phi i32 [ %y, %else ], [ %x, %then ]
;   %1 = mul i32 %0, %s
;   ret i32 %1
; }
;
; define float @derivatives(i1 %c, float %x, float %y) {
; entry:
;   br i1 %c, label %then, label %else
;
; then:                                             ; preds = %entry
;   %a = call float @dx.op.unary.f32(i32 83, float %x)  ; DerivCoarseX(value)
;   br label %join
;
; else:                                             ; preds = %entry
;   %b = call float @dx.op.unary.f32(i32 83, float %y)  ; DerivCoarseX(value)
;   br label %join
;
; join:                                             ; preds = %else, %then
;   %z = phi float [ %a, %then ], [ %b, %else ]
;   ret float %z
; }
;
; declare float @dx.op.unary.f32(i32, float)
