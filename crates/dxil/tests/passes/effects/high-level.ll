; passes: gvn dce
; Pure intrinsics merge and die. A resource behind a subscript, and a groupshared variable behind a cast, are read again
; after a barrier. A wave intrinsic stays in its branch, and an `out` argument is written.

%dx.types.Handle = type { i8* }

@shared = external addrspace(3) global float

define float @pure(float %x) {
  %first = call float @"dx.hl.op.rn.float (i32, float)"(i32 191, float %x)
  %second = call float @"dx.hl.op.rn.float (i32, float)"(i32 191, float %x)
  %unused = call float @"dx.hl.op..float (i32, float)"(i32 186, float %x)
  %sum = fsub float %first, %second
  ret float %sum
}

define float @resource(%dx.types.Handle %buffer) {
  %element = call float* @"dx.hl.subscript.[].rn.float* (i32, %dx.types.Handle, i32)"(i32 0, %dx.types.Handle %buffer, i32 0)
  %before = load float, float* %element
  call void @"dx.hl.op.nd.void (i32)"(i32 11)
  %after = load float, float* %element
  %change = fsub float %after, %before
  ret float %change
}

define float @group() {
  store float 1.0, float* addrspacecast (float addrspace(3)* @shared to float*)
  call void @"dx.hl.op.nd.void (i32)"(i32 24)
  %after = load float, float* addrspacecast (float addrspace(3)* @shared to float*)
  ret float %after
}

define float @lanes(float %x, i1 %some) {
entry:
  %of_all = call float @"dx.hl.op.wave.float (i32, float)"(i32 81, float %x)
  br i1 %some, label %then, label %else

then:
  %of_some = call float @"dx.hl.op.wave.float (i32, float)"(i32 81, float %x)
  ret float %of_some

else:
  ret float %of_all
}

define float @whole_part(float %x) {
  %whole = alloca float
  store float 0.0, float* %whole
  %fraction = call float @"dx.hl.op..float (i32, float, float*)"(i32 165, float %x, float* %whole)
  %result = load float, float* %whole
  ret float %result
}

declare float @"dx.hl.op.rn.float (i32, float)"(i32, float) readnone
declare float @"dx.hl.op..float (i32, float)"(i32, float)
declare float @"dx.hl.op.wave.float (i32, float)"(i32, float)
declare float @"dx.hl.op..float (i32, float, float*)"(i32, float, float*)
declare void @"dx.hl.op.nd.void (i32)"(i32) noduplicate
declare float* @"dx.hl.subscript.[].rn.float* (i32, %dx.types.Handle, i32)"(i32, %dx.types.Handle, i32) readnone

!dx.version = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}
!dx.fnprops = !{}

!0 = !{i32 1, i32 3}
!1 = !{!"lib", i32 6, i32 3}
!2 = !{null, !"", null, null, null}

; expected:
; @shared = external addrspace(3) global float
;
; define float @pure(float %x) {
;   %first = call float @"dx.hl.op.rn.float (i32, float)"(i32 191, float %x)
;   %sum = fsub float %first, %first
;   ret float %sum
; }
;
; define float @resource(%dx.types.Handle %buffer) {
;   %element = call float* @"dx.hl.subscript.[].rn.float* (i32, %dx.types.Handle, i32)"(i32 0, %dx.types.Handle %buffer, i32 0)
;   %before = load float, float* %element
;   call void @"dx.hl.op.nd.void (i32)"(i32 11)
;   %after = load float, float* %element
;   %change = fsub float %after, %before
;   ret float %change
; }
;
; define float @group() {
;   store float 1.000000e+00, float* addrspacecast (float addrspace(3)* @shared to float*)
;   call void @"dx.hl.op.nd.void (i32)"(i32 24)
;   %after = load float, float* addrspacecast (float addrspace(3)* @shared to float*)
;   ret float %after
; }
;
; define float @lanes(float %x, i1 %some) {
; entry:
;   %of_all = call float @"dx.hl.op.wave.float (i32, float)"(i32 81, float %x)
;   br i1 %some, label %then, label %else
;
; then:                                             ; preds = %entry
;   %of_some = call float @"dx.hl.op.wave.float (i32, float)"(i32 81, float %x)
;   ret float %of_some
;
; else:                                             ; preds = %entry
;   ret float %of_all
; }
;
; define float @whole_part(float %x) {
;   %whole = alloca float
;   store float 0.000000e+00, float* %whole
;   %fraction = call float @"dx.hl.op..float (i32, float, float*)"(i32 165, float %x, float* %whole)
;   %result = load float, float* %whole
;   ret float %result
; }
;
; declare float @"dx.hl.op.rn.float (i32, float)"(i32, float) #0
;
; declare float @"dx.hl.op..float (i32, float)"(i32, float)
;
; declare float @"dx.hl.op.wave.float (i32, float)"(i32, float)
;
; declare float @"dx.hl.op..float (i32, float, float*)"(i32, float, float*)
;
; declare void @"dx.hl.op.nd.void (i32)"(i32) #1
;
; declare float* @"dx.hl.subscript.[].rn.float* (i32, %dx.types.Handle, i32)"(i32, %dx.types.Handle, i32) #0
