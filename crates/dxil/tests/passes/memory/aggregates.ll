; passes: sroa | scalarrepl | scalarrepl-ssa

define i32 @constant_indices(i32 %x) {
  %pair = alloca [2 x i32]
  store [2 x i32] [i32 4, i32 5], [2 x i32]* %pair
  %first = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 0
  %second = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 1
  store i32 %x, i32* %second
  %a = load i32, i32* %first
  %b = load i32, i32* %second
  %sum = add i32 %b, %a
  ret i32 %sum
}

define i32 @computed_index(i32 %x, i32 %i) {
  %pair = alloca [2 x i32]
  %first = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 0
  %any = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 %i
  store i32 %x, i32* %first
  %a = load i32, i32* %any
  ret i32 %a
}

define <2 x i32> @vector(<2 x i32> %all, i32 %x) {
  %v = alloca <2 x i32>
  store <2 x i32> %all, <2 x i32>* %v
  %second = getelementptr <2 x i32>, <2 x i32>* %v, i32 0, i32 1
  store i32 %x, i32* %second
  %changed = load <2 x i32>, <2 x i32>* %v
  ret <2 x i32> %changed
}

; expected:
; define i32 @constant_indices(i32 %x) {
;   %sum = add i32 %x, 4
;   ret i32 %sum
; }
;
; define i32 @computed_index(i32 %x, i32 %i) {
;   %pair = alloca [2 x i32]
;   %first = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 0
;   %any = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 %i
;   store i32 %x, i32* %first
;   %a = load i32, i32* %any
;   ret i32 %a
; }
;
; define <2 x i32> @vector(<2 x i32> %all, i32 %x) {
;   %1 = insertelement <2 x i32> %all, i32 %x, i32 1
;   ret <2 x i32> %1
; }
