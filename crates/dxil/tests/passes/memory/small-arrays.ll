; passes: small-arrays

define i32 @f(i32 %x, i32 %i) {
  %array = alloca [4 x i32]
  %first = getelementptr [4 x i32], [4 x i32]* %array, i32 0, i32 0
  %second = getelementptr [4 x i32], [4 x i32]* %array, i32 0, i32 1
  %twice = shl i32 %i, 1
  %even = getelementptr [4 x i32], [4 x i32]* %array, i32 0, i32 %twice
  store i32 1, i32* %first
  store i32 %x, i32* %second
  store i32 2, i32* %even
  %one_or_two = load i32, i32* %first
  %just_x = load i32, i32* %second
  %sum = add i32 %one_or_two, %just_x
  ret i32 %sum
}

; expected:
; define i32 @f(i32 %x, i32 %i) {
;   %array = alloca [4 x i32]
;   %first = getelementptr [4 x i32], [4 x i32]* %array, i32 0, i32 0
;   %twice = shl i32 %i, 1
;   %even = getelementptr [4 x i32], [4 x i32]* %array, i32 0, i32 %twice
;   store i32 1, i32* %first
;   store i32 2, i32* %even
;   %one_or_two = load i32, i32* %first
;   %sum = add i32 %one_or_two, %x
;   ret i32 %sum
; }
