; passes: flattencfg

define i32 @both(i1 %a, i32 %x) {
entry:
  br i1 %a, label %second, label %skip
second:
  %b = icmp ult i32 %x, 8
  br i1 %b, label %then, label %skip
then:
  ret i32 %x
skip:
  ret i32 0
}

define i32 @either(i1 %a, i32 %x) {
entry:
  br i1 %a, label %then, label %second
second:
  %b = icmp ult i32 %x, 8
  br i1 %b, label %then, label %skip
then:
  ret i32 %x
skip:
  ret i32 0
}

define i32 @values(i1 %a, i32 %x) {
entry:
  br i1 %a, label %skip, label %second
second:
  %b = icmp ult i32 %x, 8
  br i1 %b, label %then, label %skip
then:
  ret i32 %x
skip:
  %why = phi i32 [ 1, %entry ], [ 2, %second ]
  ret i32 %why
}

define i32 @wave(i1 %a, i32 %x) {
entry:
  br i1 %a, label %second, label %skip
second:
  %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %x)
  %b = icmp ult i32 %first, 8
  br i1 %b, label %then, label %skip
then:
  ret i32 %x
skip:
  ret i32 0
}

define i32 @hinted(i1 %a, i32 %x) {
entry:
  br i1 %a, label %second, label %skip, !dx.controlflow.hints !0
second:
  %b = icmp ult i32 %x, 8
  br i1 %b, label %then, label %skip
then:
  ret i32 %x
skip:
  ret i32 0
}

declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)

!0 = distinct !{!0, !"dx.controlflow.hints", i32 1}

; expected:
; define i32 @both(i1 %a, i32 %x) {
; entry:
;   %b = icmp ult i32 %x, 8
;   %0 = and i1 %a, %b
;   br i1 %0, label %then, label %skip
;
; then:                                             ; preds = %entry
;   ret i32 %x
;
; skip:                                             ; preds = %entry
;   ret i32 0
; }
;
; define i32 @either(i1 %a, i32 %x) {
; entry:
;   %b = icmp ult i32 %x, 8
;   %0 = or i1 %a, %b
;   br i1 %0, label %then, label %skip
;
; then:                                             ; preds = %entry
;   ret i32 %x
;
; skip:                                             ; preds = %entry
;   ret i32 0
; }
;
; define i32 @values(i1 %a, i32 %x) {
; entry:
;   %b = icmp ult i32 %x, 8
;   %0 = select i1 %a, i32 1, i32 2
;   %1 = xor i1 %a, true
;   %2 = and i1 %1, %b
;   br i1 %2, label %then, label %skip
;
; then:                                             ; preds = %entry
;   ret i32 %x
;
; skip:                                             ; preds = %entry
;   %why = phi i32 [ %0, %entry ]
;   ret i32 %why
; }
;
; define i32 @wave(i1 %a, i32 %x) {
; entry:
;   br i1 %a, label %second, label %skip
;
; second:                                           ; preds = %entry
;   %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %x)  ; WaveReadLaneFirst(value)
;   %b = icmp ult i32 %first, 8
;   br i1 %b, label %then, label %skip
;
; then:                                             ; preds = %second
;   ret i32 %x
;
; skip:                                             ; preds = %second, %entry
;   ret i32 0
; }
;
; define i32 @hinted(i1 %a, i32 %x) {
; entry:
;   br i1 %a, label %second, label %skip, !dx.controlflow.hints !0
;
; second:                                           ; preds = %entry
;   %b = icmp ult i32 %x, 8
;   br i1 %b, label %then, label %skip
;
; then:                                             ; preds = %second
;   ret i32 %x
;
; skip:                                             ; preds = %second, %entry
;   ret i32 0
; }
;
; declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)
