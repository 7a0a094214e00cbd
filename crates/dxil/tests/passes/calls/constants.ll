; passes: ipsccp

define internal i32 @private(i32 %same, i32 %differs) {
  call void @use(i32 %differs)
  %y = add i32 %same, 1
  ret i32 %y
}

define i32 @exported(i32 %n) {
  ret i32 %n
}

define void @f() {
  %a = call i32 @private(i32 2, i32 5)
  call void @use(i32 %a)
  %b = call i32 @private(i32 2, i32 6)
  call void @use(i32 %b)
  %c = call i32 @exported(i32 2)
  call void @use(i32 %c)
  ret void
}

declare void @use(i32)

; expected:
; define internal i32 @private(i32 %same, i32 %differs) {
;   call void @use(i32 %differs)
;   ret i32 3
; }
;
; define i32 @exported(i32 %n) {
;   ret i32 %n
; }
;
; define void @f() {
;   %a = call i32 @private(i32 2, i32 5)
;   call void @use(i32 3)
;   %b = call i32 @private(i32 2, i32 6)
;   call void @use(i32 3)
;   %c = call i32 @exported(i32 2)
;   call void @use(i32 %c)
;   ret void
; }
;
; declare void @use(i32)
