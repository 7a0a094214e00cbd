; passes: hlsl-hca
; The second table's number does not depend on other symbols, of which debug information adds some.

define i32 @main(i32 %i) {
  %a = alloca [1 x i32]
  %b = alloca [1 x i32]
  %a.first = getelementptr [1 x i32], [1 x i32]* %a, i32 0, i32 0
  %b.first = getelementptr [1 x i32], [1 x i32]* %b, i32 0, i32 0
  store i32 3, i32* %a.first
  store i32 5, i32* %b.first
  %a.any = getelementptr [1 x i32], [1 x i32]* %a, i32 0, i32 %i
  %b.any = getelementptr [1 x i32], [1 x i32]* %b, i32 0, i32 %i
  %x = load i32, i32* %a.any
  %y = load i32, i32* %b.any
  %sum = add i32 %x, %y
  ret i32 %sum
}

; expected:
; @table.hca = internal unnamed_addr constant [1 x i32] [i32 3]
; @table.hca.1 = internal unnamed_addr constant [1 x i32] [i32 5]
;
; define i32 @main(i32 %i) {
;   %a.any = getelementptr [1 x i32], [1 x i32]* @table.hca, i32 0, i32 %i
;   %b.any = getelementptr [1 x i32], [1 x i32]* @table.hca.1, i32 0, i32 %i
;   %x = load i32, i32* %a.any
;   %y = load i32, i32* %b.any
;   %sum = add i32 %x, %y
;   ret i32 %sum
; }
