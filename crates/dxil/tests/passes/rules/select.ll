; passes: instcombine

define void @simpler(i1 %c, i1 %d, i32 %x, i32 %y, i32 %k) {
  %flag = select i1 %c, i32 1, i32 0
  call void @use(i32 %flag)
  %both = select i1 %c, i1 %d, i1 false
  call void @use.bool(i1 %both)
  %not = xor i1 %c, true
  %swapped = select i1 %not, i32 %x, i32 %y
  call void @use(i32 %swapped)
  %inner = select i1 %c, i32 %x, i32 %k
  %once = select i1 %c, i32 %inner, i32 %y
  call void @use(i32 %once)
  %less = icmp ult i32 %x, %y
  %min = select i1 %less, i32 %x, i32 %y
  call void @use(i32 %min)
  %a = mul i32 %x, %k
  %b = mul i32 %y, %k
  %one_product = select i1 %c, i32 %a, i32 %b
  call void @use(i32 %one_product)
  ret void
}

; FMin treats NaN otherwise, and a variable divisor is slow.
define void @stays(i1 %c, i32 %x, float %f, float %g) {
  %less = fcmp fast olt float %f, %g
  %no_min = select i1 %less, float %f, float %g
  call void @use.float(float %no_min)
  %a = udiv i32 %x, 3
  %b = udiv i32 %x, 5
  %quotient = select i1 %c, i32 %a, i32 %b
  call void @use(i32 %quotient)
  ret void
}

declare void @use(i32)
declare void @use.bool(i1)
declare void @use.float(float)

; expected:
; define void @simpler(i1 %c, i1 %d, i32 %x, i32 %y, i32 %k) {
;   %1 = zext i1 %c to i32
;   call void @use(i32 %1)
;   %2 = and i1 %c, %d
;   call void @use.bool(i1 %2)
;   %3 = select i1 %c, i32 %y, i32 %x
;   call void @use(i32 %3)
;   %4 = select i1 %c, i32 %x, i32 %y
;   call void @use(i32 %4)
;   %5 = call i32 @dx.op.binary.i32(i32 40, i32 %x, i32 %y)  ; UMin(a,b)
;   call void @use(i32 %5)
;   %6 = select i1 %c, i32 %x, i32 %y
;   %7 = mul i32 %6, %k
;   call void @use(i32 %7)
;   ret void
; }
;
; define void @stays(i1 %c, i32 %x, float %f, float %g) {
;   %less = fcmp fast olt float %f, %g
;   %no_min = select i1 %less, float %f, float %g
;   call void @use.float(float %no_min)
;   %a = udiv i32 %x, 3
;   %b = udiv i32 %x, 5
;   %quotient = select i1 %c, i32 %a, i32 %b
;   call void @use(i32 %quotient)
;   ret void
; }
;
; declare void @use(i32)
;
; declare void @use.bool(i1)
;
; declare void @use.float(float)
;
; declare i32 @dx.op.binary.i32(i32, i32, i32) #0
