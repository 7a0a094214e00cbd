; passes: scalarizer
; Only the argument, the load and the result stay vectors.

define <2 x float> @sum(<2 x float> %v, <2 x float>* %p, i1 %again) {
entry:
  br label %loop
loop:
  %sum = phi <2 x float> [ %v, %entry ], [ %next, %loop ]
  %step = load <2 x float>, <2 x float>* %p
  %swapped = shufflevector <2 x float> %sum, <2 x float> undef, <2 x i32> <i32 1, i32 0>
  %next = fadd fast <2 x float> %swapped, %step
  br i1 %again, label %loop, label %done
done:
  ret <2 x float> %next
}

; One bit cast changes the number of elements, and one position is not constant.
define i16 @stays(<2 x i32> %v, i32 %at) {
  %halves = bitcast <2 x i32> %v to <4 x i16>
  %one = extractelement <4 x i16> %halves, i32 %at
  ret i16 %one
}

; expected:
; define <2 x float> @sum(<2 x float> %v, <2 x float>* %p, i1 %again) {
; entry:
;   %0 = extractelement <2 x float> %v, i32 0
;   %1 = extractelement <2 x float> %v, i32 1
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %2 = phi float [ %0, %entry ], [ %6, %loop ]
;   %3 = phi float [ %1, %entry ], [ %7, %loop ]
;   %step = load <2 x float>, <2 x float>* %p
;   %4 = extractelement <2 x float> %step, i32 0
;   %5 = extractelement <2 x float> %step, i32 1
;   %6 = fadd fast float %3, %4
;   %7 = fadd fast float %2, %5
;   %8 = insertelement <2 x float> undef, float %6, i32 0
;   %9 = insertelement <2 x float> %8, float %7, i32 1
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret <2 x float> %9
; }
;
; define i16 @stays(<2 x i32> %v, i32 %at) {
;   %halves = bitcast <2 x i32> %v to <4 x i16>
;   %one = extractelement <4 x i16> %halves, i32 %at
;   ret i16 %one
; }
