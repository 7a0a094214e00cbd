; passes: -O1

@dx.nothing.a = internal constant [1 x i32] zeroinitializer
@dx.preserve.value.a = internal constant [1 x i32] zeroinitializer

define i32 @f(i32 %old, i32 %new) {
  %stop = load i32, i32* getelementptr ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0)
  %zero = load i32, i32* getelementptr ([1 x i32], [1 x i32]* @dx.preserve.value.a, i32 0, i32 0)
  %never = trunc i32 %zero to i1
  %x = select i1 %never, i32 %old, i32 %new
  ret i32 %x
}

; expected:
; define i32 @f(i32 %old, i32 %new) {
;   ret i32 %new
; }
