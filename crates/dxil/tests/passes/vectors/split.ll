; passes: hlsl-dxil-scalarize-vector-intrinsics

%dx.types.Handle = type { i8* }
%dx.types.ResRet.v5i32 = type { <5 x i32>, i32 }
%dx.types.fouri32 = type { i32, i32, i32, i32 }

define <2 x float> @sine(<2 x float> %v) {
  %r = call <2 x float> @dx.op.unary.v2f32(i32 13, <2 x float> %v)
  ret <2 x float> %r
}

define float @precise_dot(<2 x float> %v) {
  %r = call float @dx.op.dot.v2f32(i32 311, <2 x float> %v, <2 x float> <float 2.0, float 3.0>), !dx.precise !0
  ret float %r
}

define i32 @match(<2 x float> %v) {
  %lanes = call %dx.types.fouri32 @dx.op.waveMatch.v2f32(i32 165, <2 x float> %v)
  %r = extractvalue %dx.types.fouri32 %lanes, 0
  ret i32 %r
}

define void @copy(%dx.types.Handle %h, i32 %i) {
  %r = call %dx.types.ResRet.v5i32 @dx.op.rawBufferVectorLoad.v5i32(i32 303, %dx.types.Handle %h, i32 %i, i32 undef, i32 4)
  %v = extractvalue %dx.types.ResRet.v5i32 %r, 0
  call void @dx.op.rawBufferVectorStore.v5i32(i32 304, %dx.types.Handle %h, i32 %i, i32 8, <5 x i32> %v, i32 4)
  ret void
}

define i32 @one_status_for_two_loads(%dx.types.Handle %h) {
  %r = call %dx.types.ResRet.v5i32 @dx.op.rawBufferVectorLoad.v5i32(i32 303, %dx.types.Handle %h, i32 0, i32 undef, i32 4)
  %status = extractvalue %dx.types.ResRet.v5i32 %r, 1
  ret i32 %status
}

define <2 x float> @plain_instruction(<2 x float> %v) {
  %r = fadd <2 x float> %v, %v
  ret <2 x float> %r
}

declare <2 x float> @dx.op.unary.v2f32(i32, <2 x float>)
declare float @dx.op.dot.v2f32(i32, <2 x float>, <2 x float>)
declare %dx.types.fouri32 @dx.op.waveMatch.v2f32(i32, <2 x float>)
declare %dx.types.ResRet.v5i32 @dx.op.rawBufferVectorLoad.v5i32(i32, %dx.types.Handle, i32, i32, i32)
declare void @dx.op.rawBufferVectorStore.v5i32(i32, %dx.types.Handle, i32, i32, <5 x i32>, i32)

!0 = !{i32 1}

; expected:
; define <2 x float> @sine(<2 x float> %v) {
;   %1 = extractelement <2 x float> %v, i32 0
;   %2 = call float @dx.op.unary.f32(i32 13, float %1)  ; Sin(value)
;   %3 = extractelement <2 x float> %v, i32 1
;   %4 = call float @dx.op.unary.f32(i32 13, float %3)  ; Sin(value)
;   %5 = insertelement <2 x float> undef, float %2, i32 0
;   %6 = insertelement <2 x float> %5, float %4, i32 1
;   ret <2 x float> %6
; }
;
; define float @precise_dot(<2 x float> %v) {
;   %1 = extractelement <2 x float> %v, i32 0
;   %2 = extractelement <2 x float> %v, i32 1
;   %3 = fmul float %1, 2.000000e+00
;   %4 = fmul float %2, 3.000000e+00
;   %5 = fadd float %3, %4
;   ret float %5
; }
;
; define i32 @match(<2 x float> %v) {
;   %1 = extractelement <2 x float> %v, i32 0
;   %2 = call %dx.types.fouri32 @dx.op.waveMatch.f32(i32 165, float %1)  ; WaveMatch(value)
;   %3 = extractelement <2 x float> %v, i32 1
;   %4 = call %dx.types.fouri32 @dx.op.waveMatch.f32(i32 165, float %3)  ; WaveMatch(value)
;   %5 = extractvalue %dx.types.fouri32 %2, 0
;   %6 = extractvalue %dx.types.fouri32 %4, 0
;   %7 = and i32 %5, %6
;   ret i32 %7
; }
;
; define void @copy(%dx.types.Handle %h, i32 %i) {
;   %1 = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 undef, i8 15, i32 4)  ; RawBufferLoad(handle,index,elementOffset,mask,alignment)
;   %2 = extractvalue %dx.types.ResRet.i32 %1, 0
;   %3 = extractvalue %dx.types.ResRet.i32 %1, 1
;   %4 = extractvalue %dx.types.ResRet.i32 %1, 2
;   %5 = extractvalue %dx.types.ResRet.i32 %1, 3
;   %6 = add i32 %i, 16
;   %7 = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %6, i32 undef, i8 1, i32 4)  ; RawBufferLoad(handle,index,elementOffset,mask,alignment)
;   %8 = extractvalue %dx.types.ResRet.i32 %7, 0
;   %9 = insertelement <5 x i32> undef, i32 %2, i32 0
;   %10 = insertelement <5 x i32> %9, i32 %3, i32 1
;   %11 = insertelement <5 x i32> %10, i32 %4, i32 2
;   %12 = insertelement <5 x i32> %11, i32 %5, i32 3
;   %13 = insertelement <5 x i32> %12, i32 %8, i32 4
;   %14 = extractelement <5 x i32> %13, i32 0
;   %15 = extractelement <5 x i32> %13, i32 1
;   %16 = extractelement <5 x i32> %13, i32 2
;   %17 = extractelement <5 x i32> %13, i32 3
;   %18 = extractelement <5 x i32> %13, i32 4
;   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %h, i32 %i, i32 8, i32 %14, i32 %15, i32 %16, i32 %17, i8 15, i32 4)  ; RawBufferStore(handle,index,elementOffset,value0,value1,value2,value3,mask,alignment)
;   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %h, i32 %i, i32 24, i32 %18, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore(handle,index,elementOffset,value0,value1,value2,value3,mask,alignment)
;   ret void
; }
;
; define i32 @one_status_for_two_loads(%dx.types.Handle %h) {
;   %r = call %dx.types.ResRet.v5i32 @dx.op.rawBufferVectorLoad.v5i32(i32 303, %dx.types.Handle %h, i32 0, i32 undef, i32 4)  ; RawBufferVectorLoad(handle,index,elementOffset,alignment)
;   %status = extractvalue %dx.types.ResRet.v5i32 %r, 1
;   ret i32 %status
; }
;
; define <2 x float> @plain_instruction(<2 x float> %v) {
;   %r = fadd <2 x float> %v, %v
;   ret <2 x float> %r
; }
;
; declare <2 x float> @dx.op.unary.v2f32(i32, <2 x float>)
;
; declare float @dx.op.dot.v2f32(i32, <2 x float>, <2 x float>)
;
; declare %dx.types.fouri32 @dx.op.waveMatch.v2f32(i32, <2 x float>)
;
; declare %dx.types.ResRet.v5i32 @dx.op.rawBufferVectorLoad.v5i32(i32, %dx.types.Handle, i32, i32, i32)
;
; declare void @dx.op.rawBufferVectorStore.v5i32(i32, %dx.types.Handle, i32, i32, <5 x i32>, i32)
;
; declare float @dx.op.unary.f32(i32, float) #0
;
; declare %dx.types.fouri32 @dx.op.waveMatch.f32(i32, float) #1
;
; declare %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32, %dx.types.Handle, i32, i32, i8, i32) #2
;
; declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32) #1
