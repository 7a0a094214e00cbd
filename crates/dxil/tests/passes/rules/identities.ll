; passes: instsimplify | simplify-inst
; These add no instruction, so the sum of constants has to wait.

define void @f(i32 %x, i32 %y) {
  %a = add i32 %x, %y
  %just_x = sub i32 %a, %y
  call void @use(i32 %just_x)
  %b = add i32 %x, 1
  %waits = add i32 %b, 2
  call void @use(i32 %waits)
  ret void
}

declare void @use(i32)

; expected:
; define void @f(i32 %x, i32 %y) {
;   call void @use(i32 %x)
;   %b = add i32 %x, 1
;   %waits = add i32 %b, 2
;   call void @use(i32 %waits)
;   ret void
; }
;
; declare void @use(i32)
