; passes: instcombine

define void @round_trips(i32 %x, float %f) {
  %a = bitcast i32 %x to float
  %just_x = bitcast float %a to i32
  call void @use(i32 %just_x)
  %b = zext i32 %x to i64
  %also_x = trunc i64 %b to i32
  call void @use(i32 %also_x)
  %byte = and i32 %x, 255
  %c = uitofp i32 %byte to float
  %just_byte = fptoui float %c to i32
  call void @use(i32 %just_byte)
  ret void
}

define void @lossy(i32 %x, float %f) {
  %a = uitofp i32 %x to float
  %rounded = fptoui float %a to i32
  call void @use(i32 %rounded)
  %b = fptrunc float %f to half
  %narrowed = fpext half %b to float
  call void @use.float(float %narrowed)
  %c = trunc i32 %x to i16
  %cut = zext i16 %c to i32
  call void @use(i32 %cut)
  ret void
}

define void @of_conditions(i1 %c) {
  %word = zext i1 %c to i32
  %direct = sitofp i32 %word to float
  call void @use.float(float %direct)
  %choice = select i1 %c, i32 3, i32 5
  %folded = sitofp i32 %choice to float
  call void @use.float(float %folded)
  ret void
}

declare void @use(i32)
declare void @use.float(float)

; expected:
; define void @round_trips(i32 %x, float %f) {
;   call void @use(i32 %x)
;   call void @use(i32 %x)
;   %byte = and i32 %x, 255
;   call void @use(i32 %byte)
;   ret void
; }
;
; define void @lossy(i32 %x, float %f) {
;   %a = uitofp i32 %x to float
;   %rounded = fptoui float %a to i32
;   call void @use(i32 %rounded)
;   %b = fptrunc float %f to half
;   %narrowed = fpext half %b to float
;   call void @use.float(float %narrowed)
;   %c = trunc i32 %x to i16
;   %cut = zext i16 %c to i32
;   call void @use(i32 %cut)
;   ret void
; }
;
; define void @of_conditions(i1 %c) {
;   %1 = uitofp i1 %c to float
;   call void @use.float(float %1)
;   %2 = select i1 %c, float 3.000000e+00, float 5.000000e+00
;   call void @use.float(float %2)
;   ret void
; }
;
; declare void @use(i32)
;
; declare void @use.float(float)
