; passes: inline globaldce

define internal i32 @scale(i32 %x, i1 %twice) {
entry:
  br i1 %twice, label %double, label %same
double:
  %y = mul i32 %x, 2
  ret i32 %y
same:
  ret i32 %x
}

define internal i32 @kept(i32 %x) noinline {
  ret i32 %x
}

define internal float @other_denormals(float %x) "fp32-denorm-mode"="ftz" {
  %y = fadd float %x, %x
  ret float %y
}

define void @f(i32 %x, float %f) {
  %a = call i32 @scale(i32 %x, i1 true)
  call void @use(i32 %a)
  %b = call i32 @kept(i32 %x)
  call void @use(i32 %b)
  %never_undef = call i32 @scale(i32 undef, i1 false)
  call void @use(i32 %never_undef)
  %c = call float @other_denormals(float %f)
  call void @use.float(float %c)
  ret void
}

declare void @use(i32)
declare void @use.float(float)

; expected:
; define internal i32 @kept(i32 %x) #0 {
;   ret i32 %x
; }
;
; define internal float @other_denormals(float %x) #1 {
;   %y = fadd float %x, %x
;   ret float %y
; }
;
; define void @f(i32 %x, float %f) {
;   br label %1
;
; ; <label>:1                                       ; preds = %0
;   %2 = shl i32 %x, 1
;   br label %3
;
; ; <label>:3                                       ; preds = %1
;   call void @use(i32 %2)
;   %b = call i32 @kept(i32 %x)
;   call void @use(i32 %b)
;   br label %4
;
; ; <label>:4                                       ; preds = %3
;   br label %5
;
; ; <label>:5                                       ; preds = %4
;   call void @use(i32 0)
;   %c = call float @other_denormals(float %f)
;   call void @use.float(float %c)
;   ret void
; }
;
; declare void @use(i32)
;
; declare void @use.float(float)
