; passes: dxil-elim-vector

define float @second(float %a, float %b) {
  %half = insertelement <2 x float> undef, float %a, i32 0
  %both = insertelement <2 x float> %half, float %b, i32 1
  %swapped = shufflevector <2 x float> %both, <2 x float> undef, <2 x i32> <i32 1, i32 0>
  %x = extractelement <2 x float> %swapped, i32 0
  ret float %x
}

define <2 x float> @arithmetic(<2 x float> %v) {
  %square = fmul <2 x float> %v, %v
  ret <2 x float> %square
}

; expected:
; define float @second(float %a, float %b) {
;   ret float %b
; }
;
; define <2 x float> @arithmetic(<2 x float> %v) {
;   %square = fmul <2 x float> %v, %v
;   ret <2 x float> %square
; }
