; passes: hlsl-dxilfinalize | viewid-state
; What nothing uses goes, since the validator refuses it. Dead code is for other passes.

@unused = internal global float 0.0

define void @exported(float %x) {
  %dead = call float @dx.op.unary.f32(i32 13, float %x)
  ret void
}

declare float @dx.op.unary.f32(i32, float)
declare float @dx.op.binary.f32(i32, float, float)

; expected:
; define void @exported(float %x) {
;   %dead = call float @dx.op.unary.f32(i32 13, float %x)  ; Sin(value)
;   ret void
; }
;
; declare float @dx.op.unary.f32(i32, float)
