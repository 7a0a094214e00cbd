; passes: speculative-execution

define void @cheap(i1 %c, i32 %x, i32* %p) {
entry:
  br i1 %c, label %then, label %done
then:
  %y = mul i32 %x, %x
  store i32 %y, i32* %p
  br label %done
done:
  ret void
}

define void @division(i1 %c, i32 %x, i32* %p) {
entry:
  br i1 %c, label %then, label %done
then:
  %y = udiv i32 1, %x
  store i32 %y, i32* %p
  br label %done
done:
  ret void
}

define void @wave(i1 %c, i32 %x, i32* %p) {
entry:
  br i1 %c, label %then, label %done
then:
  %y = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %x)
  store i32 %y, i32* %p
  br label %done
done:
  ret void
}

define void @hinted(i1 %c, i32 %x, i32* %p) {
entry:
  br i1 %c, label %then, label %done, !dx.controlflow.hints !0
then:
  %y = mul i32 %x, %x
  store i32 %y, i32* %p
  br label %done
done:
  ret void
}

define void @costly(i1 %c, i32 %x, i32* %p) {
entry:
  br i1 %c, label %then, label %done
then:
  %a = udiv i32 %x, 3
  %b = udiv i32 %a, 5
  %y = udiv i32 %b, 7
  store i32 %y, i32* %p
  br label %done
done:
  ret void
}

declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)

!0 = distinct !{!0, !"dx.controlflow.hints", i32 1}

; expected:
; define void @cheap(i1 %c, i32 %x, i32* %p) {
; entry:
;   %y = mul i32 %x, %x
;   br i1 %c, label %then, label %done
;
; then:                                             ; preds = %entry
;   store i32 %y, i32* %p
;   br label %done
;
; done:                                             ; preds = %then, %entry
;   ret void
; }
;
; define void @division(i1 %c, i32 %x, i32* %p) {
; entry:
;   br i1 %c, label %then, label %done
;
; then:                                             ; preds = %entry
;   %y = udiv i32 1, %x
;   store i32 %y, i32* %p
;   br label %done
;
; done:                                             ; preds = %then, %entry
;   ret void
; }
;
; define void @wave(i1 %c, i32 %x, i32* %p) {
; entry:
;   br i1 %c, label %then, label %done
;
; then:                                             ; preds = %entry
;   %y = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %x)  ; WaveReadLaneFirst(value)
;   store i32 %y, i32* %p
;   br label %done
;
; done:                                             ; preds = %then, %entry
;   ret void
; }
;
; define void @hinted(i1 %c, i32 %x, i32* %p) {
; entry:
;   br i1 %c, label %then, label %done, !dx.controlflow.hints !0
;
; then:                                             ; preds = %entry
;   %y = mul i32 %x, %x
;   store i32 %y, i32* %p
;   br label %done
;
; done:                                             ; preds = %then, %entry
;   ret void
; }
;
; define void @costly(i1 %c, i32 %x, i32* %p) {
; entry:
;   br i1 %c, label %then, label %done
;
; then:                                             ; preds = %entry
;   %a = udiv i32 %x, 3
;   %b = udiv i32 %a, 5
;   %y = udiv i32 %b, 7
;   store i32 %y, i32* %p
;   br label %done
;
; done:                                             ; preds = %then, %entry
;   ret void
; }
;
; declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)
