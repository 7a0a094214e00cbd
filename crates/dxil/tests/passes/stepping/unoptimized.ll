; passes: dxil-o0-legalize dxil-o0-simplify-inst

@dx.nothing.a = internal constant [1 x i32] zeroinitializer

define i32 @f(i32 %x, i32 %y) {
entry:
  %v = alloca i32
  store i32 undef, i32* %v
  %stop = load i32, i32* getelementptr ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0)
  %chosen = select i1 true, i32 %x, i32 %y
  br label %next
next:
  %same = phi i32 [ %chosen, %entry ]
  %kept = add i32 %same, 0
  ret i32 %kept
}

; expected:
; @dx.nothing.a = internal constant [1 x i32] zeroinitializer
;
; define i32 @f(i32 %x, i32 %y) {
; entry:
;   %v = alloca i32
;   %stop = load i32, i32* getelementptr ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0)
;   br label %next
;
; next:                                             ; preds = %entry
;   %kept = add i32 %x, 0
;   ret i32 %kept
; }
