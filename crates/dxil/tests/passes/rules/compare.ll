; passes: instcombine

define void @integers(i32 %x, i32 %y, i1 %c) {
  %below_6 = icmp sle i32 %x, 5
  call void @use.bool(i1 %below_6)
  %always = icmp sle i32 %x, 2147483647
  call void @use.bool(i1 %always)
  %is_zero = icmp ugt i32 1, %x
  call void @use.bool(i1 %is_zero)
  %difference = sub i32 %x, %y
  %equal = icmp eq i32 %difference, 0
  call void @use.bool(i1 %equal)
  %next = add i32 %x, 1
  %is_4 = icmp eq i32 %next, 5
  call void @use.bool(i1 %is_4)
  %word = zext i1 %c to i32
  %just_c = icmp ne i32 %word, 0
  call void @use.bool(i1 %just_c)
  %byte = lshr i32 %x, 24
  %fits = icmp ult i32 %byte, 256
  call void @use.bool(i1 %fits)
  %may_wrap = add nsw i32 %x, 1
  %stays = icmp sgt i32 %may_wrap, %x
  call void @use.bool(i1 %stays)
  ret void
}

define void @floats(float %x, float %y) {
  %a = fsub fast float %x, %y
  %less = fcmp fast olt float %a, 0.0
  call void @use.bool(i1 %less)
  %b = fsub float %x, %y
  %precise = fcmp fast olt float %b, 0.0
  call void @use.bool(i1 %precise)
  %is_nan = fcmp fast une float %x, %x
  call void @use.bool(i1 %is_nan)
  ret void
}

declare void @use.bool(i1)

; expected:
; define void @integers(i32 %x, i32 %y, i1 %c) {
;   %1 = icmp slt i32 %x, 6
;   call void @use.bool(i1 %1)
;   call void @use.bool(i1 true)
;   %2 = icmp eq i32 %x, 0
;   call void @use.bool(i1 %2)
;   %3 = icmp eq i32 %x, %y
;   call void @use.bool(i1 %3)
;   %4 = icmp eq i32 %x, 4
;   call void @use.bool(i1 %4)
;   call void @use.bool(i1 %c)
;   call void @use.bool(i1 true)
;   %may_wrap = add nsw i32 %x, 1
;   %stays = icmp sgt i32 %may_wrap, %x
;   call void @use.bool(i1 %stays)
;   ret void
; }
;
; define void @floats(float %x, float %y) {
;   %1 = fcmp fast olt float %x, %y
;   call void @use.bool(i1 %1)
;   %b = fsub float %x, %y
;   %precise = fcmp fast olt float %b, 0.000000e+00
;   call void @use.bool(i1 %precise)
;   %is_nan = fcmp fast une float %x, %x
;   call void @use.bool(i1 %is_nan)
;   ret void
; }
;
; declare void @use.bool(i1)
