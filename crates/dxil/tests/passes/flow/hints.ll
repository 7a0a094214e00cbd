; passes: -O3

define i32 @branch(i1 %c, i32 %x) {
entry:
  %not = xor i1 %c, true
  br i1 %not, label %then, label %join, !dx.controlflow.hints !0
then:
  %y = add i32 %x, 1
  br label %join
join:
  %z = phi i32 [ %y, %then ], [ %x, %entry ]
  ret i32 %z
}

define float @flatten(i1 %c, float %x) {
entry:
  br i1 %c, label %then, label %join, !dx.controlflow.hints !1
then:
  %a = call float @dx.op.unary.f32(i32 13, float %x)
  %b = call float @dx.op.unary.f32(i32 24, float %a)
  %y = call float @dx.op.unary.f32(i32 23, float %b)
  br label %join
join:
  %z = phi float [ %y, %then ], [ %x, %entry ]
  ret float %z
}

define float @too_costly(i1 %c, float %x) {
entry:
  br i1 %c, label %then, label %join
then:
  %a = call float @dx.op.unary.f32(i32 13, float %x)
  %b = call float @dx.op.unary.f32(i32 24, float %a)
  %y = call float @dx.op.unary.f32(i32 23, float %b)
  br label %join
join:
  %z = phi float [ %y, %then ], [ %x, %entry ]
  ret float %z
}

; No hint lets more lanes into a wave operation. This one is left for the driver.
define i32 @cannot_flatten(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %join, !dx.controlflow.hints !1
then:
  %y = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)
  br label %join
join:
  %z = phi i32 [ %y, %then ], [ %x, %entry ]
  ret i32 %z
}

declare float @dx.op.unary.f32(i32, float)
declare i32 @dx.op.waveActiveOp.i32(i32, i32, i8, i8)

!0 = distinct !{!0, !"dx.controlflow.hints", i32 1}
!1 = distinct !{!1, !"dx.controlflow.hints", i32 2}

; expected:
; define i32 @branch(i1 %c, i32 %x) {
; entry:
;   br i1 %c, label %join, label %then, !dx.controlflow.hints !0
;
; then:                                             ; preds = %entry
;   %y = add i32 %x, 1
;   br label %join
;
; join:                                             ; preds = %then, %entry
;   %z = phi i32 [ %y, %then ], [ %x, %entry ]
;   ret i32 %z
; }
;
; define float @flatten(i1 %c, float %x) {
; entry:
;   %a = call float @dx.op.unary.f32(i32 13, float %x)  ; Sin(value)
;   %b = call float @dx.op.unary.f32(i32 24, float %a)  ; Sqrt(value)
;   %y = call float @dx.op.unary.f32(i32 23, float %b)  ; Log(value)
;   %0 = select i1 %c, float %y, float %x
;   ret float %0
; }
;
; define float @too_costly(i1 %c, float %x) {
; entry:
;   br i1 %c, label %then, label %join
;
; then:                                             ; preds = %entry
;   %a = call float @dx.op.unary.f32(i32 13, float %x)  ; Sin(value)
;   %b = call float @dx.op.unary.f32(i32 24, float %a)  ; Sqrt(value)
;   %y = call float @dx.op.unary.f32(i32 23, float %b)  ; Log(value)
;   br label %join
;
; join:                                             ; preds = %then, %entry
;   %z = phi float [ %y, %then ], [ %x, %entry ]
;   ret float %z
; }
;
; define i32 @cannot_flatten(i1 %c, i32 %x) {
; entry:
;   br i1 %c, label %then, label %join, !dx.controlflow.hints !1
;
; then:                                             ; preds = %entry
;   %y = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)  ; WaveActiveOp(value,op,sop)
;   br label %join
;
; join:                                             ; preds = %then, %entry
;   %z = phi i32 [ %y, %then ], [ %x, %entry ]
;   ret i32 %z
; }
;
; declare float @dx.op.unary.f32(i32, float)
;
; declare i32 @dx.op.waveActiveOp.i32(i32, i32, i8, i8)
