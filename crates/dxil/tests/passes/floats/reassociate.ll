; passes: reassociate

define void @shared_factors(float %x, float %y, float %a, float %b) {
  %xa = fmul fast float %x, %a
  %xab = fmul fast float %xa, %b
  call void @use.float(float %xab)
  %ya = fmul fast float %y, %a
  %yab = fmul fast float %ya, %b
  call void @use.float(float %yab)
  ret void
}

define void @precise(float %x, float %y, float %a, float %b) {
  %xa = fmul float %x, %a
  %xab = fmul float %xa, %b
  call void @use.float(float %xab)
  %ya = fmul float %y, %a
  %yab = fmul float %ya, %b
  call void @use.float(float %yab)
  ret void
}

define void @signs(i32 %x, i32 %y, i32 %a, i32 %b) {
  %xa = add i32 %x, %a
  %first = sub i32 %xa, %b
  call void @use(i32 %first)
  %ya = sub i32 %y, %a
  %second = add i32 %ya, %b
  call void @use(i32 %second)
  ret void
}

declare void @use.float(float)
declare void @use(i32)

; expected:
; define void @shared_factors(float %x, float %y, float %a, float %b) {
;   %1 = fmul fast float %a, %b
;   %2 = fmul fast float %1, %x
;   call void @use.float(float %2)
;   %3 = fmul fast float %1, %y
;   call void @use.float(float %3)
;   ret void
; }
;
; define void @precise(float %x, float %y, float %a, float %b) {
;   %xa = fmul float %x, %a
;   %xab = fmul float %xa, %b
;   call void @use.float(float %xab)
;   %ya = fmul float %y, %a
;   %yab = fmul float %ya, %b
;   call void @use.float(float %yab)
;   ret void
; }
;
; define void @signs(i32 %x, i32 %y, i32 %a, i32 %b) {
;   %1 = sub i32 %a, %b
;   %2 = add i32 %1, %x
;   call void @use(i32 %2)
;   %3 = sub i32 %b, %a
;   %4 = add i32 %3, %y
;   call void @use(i32 %4)
;   ret void
; }
;
; declare void @use.float(float)
;
; declare void @use(i32)
