; passes: memcpyopt

@table = internal constant [2 x float] [float 1.0, float 2.0]
@static = internal global [2 x float] zeroinitializer

define float @of_a_table(i32 %i) {
  %copy = alloca [2 x float]
  %from = getelementptr [2 x float], [2 x float]* @table, i32 0, i32 0
  %to = getelementptr [2 x float], [2 x float]* %copy, i32 0, i32 0
  %x = load float, float* %from
  store float %x, float* %to
  %any = getelementptr [2 x float], [2 x float]* %copy, i32 0, i32 %i
  %r = load float, float* %any
  ret float %r
}

define float @of_a_local(i32 %i) {
  %copy = alloca [2 x float]
  %original = alloca [2 x float]
  %set = getelementptr [2 x float], [2 x float]* %original, i32 0, i32 %i
  store float 1.0, float* %set
  %from = getelementptr [2 x float], [2 x float]* %original, i32 0, i32 0
  %to = getelementptr [2 x float], [2 x float]* %copy, i32 0, i32 0
  %x = load float, float* %from
  store float %x, float* %to
  %any = getelementptr [2 x float], [2 x float]* %copy, i32 0, i32 %i
  %r = load float, float* %any
  ret float %r
}

define float @original_changes(i32 %i) {
  %copy = alloca [2 x float]
  %original = alloca [2 x float]
  %set = getelementptr [2 x float], [2 x float]* %original, i32 0, i32 %i
  store float 1.0, float* %set
  %from = getelementptr [2 x float], [2 x float]* %original, i32 0, i32 0
  %to = getelementptr [2 x float], [2 x float]* %copy, i32 0, i32 0
  %x = load float, float* %from
  store float %x, float* %to
  store float 2.0, float* %from
  %any = getelementptr [2 x float], [2 x float]* %copy, i32 0, i32 %i
  %r = load float, float* %any
  ret float %r
}

define float @copy_changes(i32 %i) {
  %copy = alloca [2 x float]
  %from = getelementptr [2 x float], [2 x float]* @table, i32 0, i32 0
  %to = getelementptr [2 x float], [2 x float]* %copy, i32 0, i32 0
  %x = load float, float* %from
  store float %x, float* %to
  store float 2.0, float* %to
  %any = getelementptr [2 x float], [2 x float]* %copy, i32 0, i32 %i
  %r = load float, float* %any
  ret float %r
}

define float @shifted(i32 %i) {
  %copy = alloca [2 x float]
  %from = getelementptr [2 x float], [2 x float]* @table, i32 0, i32 0
  %to = getelementptr [2 x float], [2 x float]* %copy, i32 0, i32 1
  %x = load float, float* %from
  store float %x, float* %to
  %any = getelementptr [2 x float], [2 x float]* %copy, i32 0, i32 %i
  %r = load float, float* %any
  ret float %r
}

define float @others_may_write(i32 %i) {
  %copy = alloca [2 x float]
  %from = getelementptr [2 x float], [2 x float]* @static, i32 0, i32 0
  %to = getelementptr [2 x float], [2 x float]* %copy, i32 0, i32 0
  %x = load float, float* %from
  store float %x, float* %to
  %any = getelementptr [2 x float], [2 x float]* %copy, i32 0, i32 %i
  %r = load float, float* %any
  ret float %r
}

define float @original_changes_in_the_next_round(i32 %i) {
entry:
  %original = alloca [2 x float]
  %copy = alloca [2 x float]
  %from = getelementptr [2 x float], [2 x float]* %original, i32 0, i32 %i
  %to = getelementptr [2 x float], [2 x float]* %copy, i32 0, i32 %i
  br label %loop
loop:
  %old = phi float [ 0.0, %entry ], [ %r, %loop ]
  store float %old, float* %from
  %r = load float, float* %to
  %x = load float, float* %from
  store float %x, float* %to
  %again = fcmp olt float %r, 1.0
  br i1 %again, label %loop, label %done
done:
  ret float %r
}

; expected:
; @table = internal constant [2 x float] [float 1.000000e+00, float 2.000000e+00]
; @static = internal global [2 x float] zeroinitializer
;
; define float @of_a_table(i32 %i) {
;   %any = getelementptr [2 x float], [2 x float]* @table, i32 0, i32 %i
;   %r = load float, float* %any
;   ret float %r
; }
;
; define float @of_a_local(i32 %i) {
;   %original = alloca [2 x float]
;   %set = getelementptr [2 x float], [2 x float]* %original, i32 0, i32 %i
;   store float 1.000000e+00, float* %set
;   %any = getelementptr [2 x float], [2 x float]* %original, i32 0, i32 %i
;   %r = load float, float* %any
;   ret float %r
; }
;
; define float @original_changes(i32 %i) {
;   %copy = alloca [2 x float]
;   %original = alloca [2 x float]
;   %set = getelementptr [2 x float], [2 x float]* %original, i32 0, i32 %i
;   store float 1.000000e+00, float* %set
;   %from = getelementptr [2 x float], [2 x float]* %original, i32 0, i32 0
;   %to = getelementptr [2 x float], [2 x float]* %copy, i32 0, i32 0
;   %x = load float, float* %from
;   store float %x, float* %to
;   store float 2.000000e+00, float* %from
;   %any = getelementptr [2 x float], [2 x float]* %copy, i32 0, i32 %i
;   %r = load float, float* %any
;   ret float %r
; }
;
; define float @copy_changes(i32 %i) {
;   %copy = alloca [2 x float]
;   %from = getelementptr [2 x float], [2 x float]* @table, i32 0, i32 0
;   %to = getelementptr [2 x float], [2 x float]* %copy, i32 0, i32 0
;   %x = load float, float* %from
;   store float %x, float* %to
;   store float 2.000000e+00, float* %to
;   %any = getelementptr [2 x float], [2 x float]* %copy, i32 0, i32 %i
;   %r = load float, float* %any
;   ret float %r
; }
;
; define float @shifted(i32 %i) {
;   %copy = alloca [2 x float]
;   %from = getelementptr [2 x float], [2 x float]* @table, i32 0, i32 0
;   %to = getelementptr [2 x float], [2 x float]* %copy, i32 0, i32 1
;   %x = load float, float* %from
;   store float %x, float* %to
;   %any = getelementptr [2 x float], [2 x float]* %copy, i32 0, i32 %i
;   %r = load float, float* %any
;   ret float %r
; }
;
; define float @others_may_write(i32 %i) {
;   %copy = alloca [2 x float]
;   %from = getelementptr [2 x float], [2 x float]* @static, i32 0, i32 0
;   %to = getelementptr [2 x float], [2 x float]* %copy, i32 0, i32 0
;   %x = load float, float* %from
;   store float %x, float* %to
;   %any = getelementptr [2 x float], [2 x float]* %copy, i32 0, i32 %i
;   %r = load float, float* %any
;   ret float %r
; }
;
; define float @original_changes_in_the_next_round(i32 %i) {
; entry:
;   %original = alloca [2 x float]
;   %copy = alloca [2 x float]
;   %from = getelementptr [2 x float], [2 x float]* %original, i32 0, i32 %i
;   %to = getelementptr [2 x float], [2 x float]* %copy, i32 0, i32 %i
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %old = phi float [ 0.000000e+00, %entry ], [ %r, %loop ]
;   store float %old, float* %from
;   %r = load float, float* %to
;   %x = load float, float* %from
;   store float %x, float* %to
;   %again = fcmp olt float %r, 1.000000e+00
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret float %r
; }
