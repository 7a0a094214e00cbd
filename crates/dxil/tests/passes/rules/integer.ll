; passes: instcombine
; Integer arithmetic wraps, so these hold for every value.

define void @sums(i32 %x, i32 %y) {
  %a = add nsw i32 %x, 1
  %plus3 = add nsw i32 2, %a
  call void @use(i32 %plus3)
  %b = sub i32 10, %x
  %from15 = add i32 %b, 5
  call void @use(i32 %from15)
  %c = add i32 %x, %y
  %just_x = sub i32 %c, %y
  call void @use(i32 %just_x)
  %d = sub i32 0, %x
  %y_minus_x = add i32 %d, %y
  call void @use(i32 %y_minus_x)
  %e = add i32 %x, 7
  %f = add i32 %x, 2
  %five = sub i32 %e, %f
  call void @use(i32 %five)
  %g = add i32 %x, 4
  %h = add i32 %g, %y
  %plus9 = add i32 %h, 5
  call void @use(i32 %plus9)
  ret void
}

define void @products(i32 %x, i32 %y) {
  %shift = mul i32 %x, 8
  call void @use(i32 %shift)
  %a = mul i32 %x, 3
  %b = shl i32 %x, 1
  %times5 = add i32 %a, %b
  call void @use(i32 %times5)
  %c = add i32 %x, 1
  %spread = mul i32 %c, 12
  call void @use(i32 %spread)
  ret void
}

; A signed division rounds towards zero, which a shift does only for a natural dividend.
define void @quotients(i32 %x, i32 %y) {
  %shift = udiv i32 %x, 16
  call void @use(i32 %shift)
  %mask = urem i32 %x, 16
  call void @use(i32 %mask)
  %stays = sdiv i32 %x, 16
  call void @use(i32 %stays)
  %stays_too = srem i32 %x, 16
  call void @use(i32 %stays_too)
  %byte = and i32 %x, 255
  %natural = sdiv i32 %byte, 16
  call void @use(i32 %natural)
  %itself = urem i32 %byte, 300
  call void @use(i32 %itself)
  %wrapped = mul i32 %x, 6
  %not_x = udiv i32 %wrapped, 6
  call void @use(i32 %not_x)
  ret void
}

declare void @use(i32)

; expected:
; define void @sums(i32 %x, i32 %y) {
;   %1 = add i32 %x, 3
;   call void @use(i32 %1)
;   %2 = sub i32 15, %x
;   call void @use(i32 %2)
;   call void @use(i32 %x)
;   %3 = sub i32 %y, %x
;   call void @use(i32 %3)
;   call void @use(i32 5)
;   %4 = add i32 %x, %y
;   %5 = add i32 %4, 9
;   call void @use(i32 %5)
;   ret void
; }
;
; define void @products(i32 %x, i32 %y) {
;   %1 = shl i32 %x, 3
;   call void @use(i32 %1)
;   %2 = mul i32 %x, 5
;   call void @use(i32 %2)
;   %3 = mul i32 %x, 12
;   %4 = add i32 %3, 12
;   call void @use(i32 %4)
;   ret void
; }
;
; define void @quotients(i32 %x, i32 %y) {
;   %1 = lshr i32 %x, 4
;   call void @use(i32 %1)
;   %2 = and i32 %x, 15
;   call void @use(i32 %2)
;   %stays = sdiv i32 %x, 16
;   call void @use(i32 %stays)
;   %stays_too = srem i32 %x, 16
;   call void @use(i32 %stays_too)
;   %byte = and i32 %x, 255
;   %3 = lshr i32 %byte, 4
;   call void @use(i32 %3)
;   call void @use(i32 %byte)
;   %wrapped = mul i32 %x, 6
;   %not_x = udiv i32 %wrapped, 6
;   call void @use(i32 %not_x)
;   ret void
; }
;
; declare void @use(i32)
