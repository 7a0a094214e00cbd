; passes: instcombine | combine

define void @shifts(i32 %x, i32 %n) {
  %a = lshr i32 %x, 3
  %by7 = lshr i32 %a, 4
  call void @use(i32 %by7)
  %b = lshr i32 %x, 20
  %zero = lshr i32 %b, 20
  call void @use(i32 %zero)
  %c = shl i32 %x, 8
  %low24 = lshr i32 %c, 8
  call void @use(i32 %low24)
  %d = shl i32 %x, 8
  %sign_extends = ashr i32 %d, 8
  call void @use(i32 %sign_extends)
  ; HLSL's wrap-around stays explicit.
  %count = and i32 %n, 31
  %wraps = shl i32 %x, %count
  call void @use(i32 %wraps)
  ret void
}

define void @logic(i32 %x, i32 %y) {
  %a = xor i32 %x, %y
  %just_x = xor i32 %a, %y
  call void @use(i32 %just_x)
  %b = or i32 %x, %y
  %just_y = and i32 %b, %y
  call void @use(i32 %just_y)
  %c = shl i32 %y, 8
  %d = or i32 %x, %c
  %low_byte = and i32 %d, 255
  call void @use(i32 %low_byte)
  ; The sum may carry into the mask.
  %e = and i32 %y, 255
  %f = add i32 %x, %e
  %carried = and i32 %f, 65280
  call void @use(i32 %carried)
  %not_x = xor i32 %x, -1
  %not_y = xor i32 %y, -1
  %nor = and i32 %not_x, %not_y
  call void @use(i32 %nor)
  ret void
}

define void @conditions(i32 %x, i32 %n, float %f) {
  %natural = icmp sge i32 %x, 0
  %below = icmp slt i32 %x, 10
  %one_test = and i1 %natural, %below
  call void @use.bool(i1 %one_test)
  ; The limit may be negative.
  %natural2 = icmp sge i32 %x, 0
  %below2 = icmp slt i32 %x, %n
  %two_tests = and i1 %natural2, %below2
  call void @use.bool(i1 %two_tests)
  ; The inverse has to be true for NaN.
  %less = fcmp olt float %f, 1.0
  %unordered = xor i1 %less, true
  call void @use.bool(i1 %unordered)
  ret void
}

declare void @use(i32)
declare void @use.bool(i1)

; expected:
; define void @shifts(i32 %x, i32 %n) {
;   %1 = lshr i32 %x, 7
;   call void @use(i32 %1)
;   call void @use(i32 0)
;   %2 = and i32 %x, 16777215
;   call void @use(i32 %2)
;   %d = shl i32 %x, 8
;   %sign_extends = ashr i32 %d, 8
;   call void @use(i32 %sign_extends)
;   %count = and i32 %n, 31
;   %wraps = shl i32 %x, %count
;   call void @use(i32 %wraps)
;   ret void
; }
;
; define void @logic(i32 %x, i32 %y) {
;   call void @use(i32 %x)
;   call void @use(i32 %y)
;   %1 = and i32 %x, 255
;   call void @use(i32 %1)
;   %e = and i32 %y, 255
;   %f = add i32 %x, %e
;   %carried = and i32 %f, 65280
;   call void @use(i32 %carried)
;   %2 = or i32 %x, %y
;   %3 = xor i32 %2, -1
;   call void @use(i32 %3)
;   ret void
; }
;
; define void @conditions(i32 %x, i32 %n, float %f) {
;   %1 = icmp ult i32 %x, 10
;   call void @use.bool(i1 %1)
;   %2 = icmp sgt i32 %x, -1
;   %below2 = icmp slt i32 %x, %n
;   %two_tests = and i1 %2, %below2
;   call void @use.bool(i1 %two_tests)
;   %3 = fcmp uge float %f, 1.000000e+00
;   call void @use.bool(i1 %3)
;   ret void
; }
;
; declare void @use(i32)
;
; declare void @use.bool(i1)
