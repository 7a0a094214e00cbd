; passes: hlsl-hca

define i32 @constants(i32 %i) {
  %pair = alloca [2 x i32]
  %first = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 0
  %second = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 1
  %any = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 %i
  store i32 4, i32* %first
  store i32 5, i32* %second
  %a = load i32, i32* %any
  ret i32 %a
}

define i32 @changed_between_loads(i32 %i) {
  %pair = alloca [2 x i32]
  %first = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 0
  %any = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 %i
  store i32 4, i32* %first
  %a = load i32, i32* %any
  store i32 5, i32* %first
  %b = load i32, i32* %any
  %sum = add i32 %a, %b
  ret i32 %sum
}

; expected:
; @table.hca = internal unnamed_addr constant [2 x i32] [i32 4, i32 5]
;
; define i32 @constants(i32 %i) {
;   %any = getelementptr [2 x i32], [2 x i32]* @table.hca, i32 0, i32 %i
;   %a = load i32, i32* %any
;   ret i32 %a
; }
;
; define i32 @changed_between_loads(i32 %i) {
;   %pair = alloca [2 x i32]
;   %first = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 0
;   %any = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 %i
;   store i32 4, i32* %first
;   %a = load i32, i32* %any
;   store i32 5, i32* %first
;   %b = load i32, i32* %any
;   %sum = add i32 %a, %b
;   ret i32 %sum
; }
