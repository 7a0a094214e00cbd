; passes: hlsl-validate-wave-sensitivity

define float @by_value(float %x) {
  %first = call float @dx.op.waveReadLaneFirst.f32(i32 118, float %x)
  %slope = call float @dx.op.unary.f32(i32 83, float %first)
  ret float %slope
}

define float @by_branch(float %x) {
entry:
  %first = call i1 @dx.op.waveIsFirstLane(i32 110)
  br i1 %first, label %then, label %join
then:
  br label %join
join:
  %y = phi float [ 0.0, %then ], [ %x, %entry ]
  %slope = call float @dx.op.unary.f32(i32 83, float %y)
  ret float %slope
}

define float @harmless(float %x) {
  %slope = call float @dx.op.unary.f32(i32 83, float %x)
  %first = call float @dx.op.waveReadLaneFirst.f32(i32 118, float %slope)
  ret float %first
}

declare float @dx.op.waveReadLaneFirst.f32(i32, float)
declare i1 @dx.op.waveIsFirstLane(i32)
declare float @dx.op.unary.f32(i32, float)

; expected:
; by_value: warning: a derivative depends on a wave operation, which helper lanes skip
; by_branch: warning: a derivative depends on a wave operation, which helper lanes skip
; define float @by_value(float %x) {
;   %first = call float @dx.op.waveReadLaneFirst.f32(i32 118, float %x)  ; WaveReadLaneFirst(value)
;   %slope = call float @dx.op.unary.f32(i32 83, float %first)  ; DerivCoarseX(value)
;   ret float %slope
; }
;
; define float @by_branch(float %x) {
; entry:
;   %first = call i1 @dx.op.waveIsFirstLane(i32 110)  ; WaveIsFirstLane()
;   br i1 %first, label %then, label %join
;
; then:                                             ; preds = %entry
;   br label %join
;
; join:                                             ; preds = %then, %entry
;   %y = phi float [ 0.000000e+00, %then ], [ %x, %entry ]
;   %slope = call float @dx.op.unary.f32(i32 83, float %y)  ; DerivCoarseX(value)
;   ret float %slope
; }
;
; define float @harmless(float %x) {
;   %slope = call float @dx.op.unary.f32(i32 83, float %x)  ; DerivCoarseX(value)
;   %first = call float @dx.op.waveReadLaneFirst.f32(i32 118, float %slope)  ; WaveReadLaneFirst(value)
;   ret float %first
; }
;
; declare float @dx.op.waveReadLaneFirst.f32(i32, float)
;
; declare i1 @dx.op.waveIsFirstLane(i32)
;
; declare float @dx.op.unary.f32(i32, float)
