; passes: sink

define void @one_way(i1 %c, i32 %x, i32* %p) {
entry:
  %y = mul i32 %x, %x
  br i1 %c, label %then, label %done
then:
  store i32 %y, i32* %p
  br label %done
done:
  ret void
}

define void @wave(i1 %c, i32 %x, i32* %p) {
entry:
  %y = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %x)
  br i1 %c, label %then, label %done
then:
  store i32 %y, i32* %p
  br label %done
done:
  ret void
}

; Lanes that skip the branch still lend their value.
define void @derivative(i1 %c, float %x, float* %p) {
entry:
  %u = fmul float %x, %x
  br i1 %c, label %then, label %done
then:
  %y = call float @dx.op.unary.f32(i32 83, float %u)
  store float %y, float* %p
  br label %done
done:
  ret void
}

define void @overwritten(i1 %c, i32 %x, i32* %p) {
entry:
  %y = load i32, i32* %p
  store i32 0, i32* %p
  br i1 %c, label %then, label %done
then:
  store i32 %y, i32* %p
  br label %done
done:
  ret void
}

define void @into_loop(i32* %p, i32 %n, i32 %x, i1 %c) {
entry:
  %y = mul i32 %x, %x
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  store i32 %y, i32* %p
  br label %latch
latch:
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @through_a_vector(i1 %c, <2 x float> %uv, float* %p) {
entry:
  %scaled = fmul <2 x float> %uv, %uv
  br i1 %c, label %then, label %done
then:
  %u = extractelement <2 x float> %scaled, i32 0
  %y = call float @dx.op.unary.f32(i32 83, float %u)
  store float %y, float* %p
  br label %done
done:
  ret void
}

declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)
declare float @dx.op.unary.f32(i32, float)

; expected:
; define void @one_way(i1 %c, i32 %x, i32* %p) {
; entry:
;   br i1 %c, label %then, label %done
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
; define void @wave(i1 %c, i32 %x, i32* %p) {
; entry:
;   %y = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %x)  ; WaveReadLaneFirst(value)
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
; define void @derivative(i1 %c, float %x, float* %p) {
; entry:
;   %u = fmul float %x, %x
;   br i1 %c, label %then, label %done
;
; then:                                             ; preds = %entry
;   %y = call float @dx.op.unary.f32(i32 83, float %u)  ; DerivCoarseX(value)
;   store float %y, float* %p
;   br label %done
;
; done:                                             ; preds = %then, %entry
;   ret void
; }
;
; define void @overwritten(i1 %c, i32 %x, i32* %p) {
; entry:
;   %y = load i32, i32* %p
;   store i32 0, i32* %p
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
; define void @into_loop(i32* %p, i32 %n, i32 %x, i1 %c) {
; entry:
;   %y = mul i32 %x, %x
;   br label %loop
;
; loop:                                             ; preds = %latch, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %latch ]
;   br i1 %c, label %then, label %latch
;
; then:                                             ; preds = %loop
;   store i32 %y, i32* %p
;   br label %latch
;
; latch:                                            ; preds = %then, %loop
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, %n
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %latch
;   ret void
; }
;
; define void @through_a_vector(i1 %c, <2 x float> %uv, float* %p) {
; entry:
;   %scaled = fmul <2 x float> %uv, %uv
;   br i1 %c, label %then, label %done
;
; then:                                             ; preds = %entry
;   %u = extractelement <2 x float> %scaled, i32 0
;   %y = call float @dx.op.unary.f32(i32 83, float %u)  ; DerivCoarseX(value)
;   store float %y, float* %p
;   br label %done
;
; done:                                             ; preds = %then, %entry
;   ret void
; }
;
; declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)
;
; declare float @dx.op.unary.f32(i32, float)
