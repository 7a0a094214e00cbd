; passes: dxil-insert-preserves,AllowPreserves=1 dxil-preserves-to-select dxil-finalize-preserves dxil-reinsert-nops

define i32 @f(i32 %x) {
  %variable = alloca i32
  store i32 %x, i32* %variable
  %value = load i32, i32* %variable
  ret i32 %value
}

; expected:
; @dx.preserve.value.a = internal constant [1 x i32] zeroinitializer
; @dx.nothing.a = internal constant [1 x i32] zeroinitializer
;
; define i32 @f(i32 %x) {
;   %variable = alloca i32
;   %1 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.preserve.value.a, i32 0, i32 0)
;   %2 = trunc i32 %1 to i1
;   %3 = load i32, i32* %variable
;   %4 = select i1 %2, i32 %3, i32 %x
;   store i32 %4, i32* %variable
;   %value = load i32, i32* %variable
;   call void @dx.noop()
;   ret i32 %value
; }
;
; declare void @dx.noop() #0
