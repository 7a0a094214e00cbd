; passes: instcombine
; 0x3800000000000000 is 2^-127, a subnormal; 0x3810000000000000 is the least normal number.

define void @preserve(float %x) "fp32-denorm-mode"="preserve" {
  %from_subnormal = fmul float 0x3800000000000000, 2.0
  call void @use.float(float %from_subnormal)
  %to_subnormal = fmul float 0x3810000000000000, 0.5
  call void @use.float(float %to_subnormal)
  %identity = fmul float %x, 1.0
  call void @use.float(float %identity)
  ret void
}

define void @flush(float %x) "fp32-denorm-mode"="ftz" {
  %from_subnormal = fmul float 0x3800000000000000, 2.0
  call void @use.float(float %from_subnormal)
  %to_subnormal = fmul float 0x3810000000000000, 0.5
  call void @use.float(float %to_subnormal)
  %flushes = fmul float %x, 1.0
  call void @use.float(float %flushes)
  %compared = fcmp oeq float 0x3800000000000000, 0.0
  call void @use.bool(i1 %compared)
  %bits = bitcast float 0x3800000000000000 to i32
  call void @use(i32 %bits)
  ret void
}

define void @either(float %x) {
  %from_subnormal = fmul float 0x3800000000000000, 2.0
  call void @use.float(float %from_subnormal)
  %identity = fmul float %x, 1.0
  call void @use.float(float %identity)
  ret void
}

declare void @use.float(float)
declare void @use.bool(i1)
declare void @use(i32)

; expected:
; define void @preserve(float %x) #0 {
;   call void @use.float(float 0x3810000000000000)
;   call void @use.float(float 0x3800000000000000)
;   call void @use.float(float %x)
;   ret void
; }
;
; define void @flush(float %x) #1 {
;   %from_subnormal = fmul float 0x3800000000000000, 2.000000e+00
;   call void @use.float(float %from_subnormal)
;   %to_subnormal = fmul float 0x3810000000000000, 5.000000e-01
;   call void @use.float(float %to_subnormal)
;   %flushes = fmul float %x, 1.000000e+00
;   call void @use.float(float %flushes)
;   %compared = fcmp oeq float 0x3800000000000000, 0.000000e+00
;   call void @use.bool(i1 %compared)
;   call void @use(i32 4194304)
;   ret void
; }
;
; define void @either(float %x) {
;   %from_subnormal = fmul float 0x3800000000000000, 2.000000e+00
;   call void @use.float(float %from_subnormal)
;   call void @use.float(float %x)
;   ret void
; }
;
; declare void @use.float(float)
;
; declare void @use.bool(i1)
;
; declare void @use(i32)
