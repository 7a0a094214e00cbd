; passes: constprop
; The validator refuses these constants, though it accepted the sums that they were.

%dx.types.Handle = type { i8* }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }

@shared = external addrspace(3) global [4 x i32]
@buffers = external constant [2 x %dx.types.Handle]

define void @arithmetic(i32 %x) {
  %zero = add i32 0, 0
  %quotient = udiv i32 %x, %zero
  call void @use(i32 %quotient)
  %infinity = fdiv float 1.0, 0.0
  %slope = call float @dx.op.unary.f32(i32 83, float %infinity)
  call void @use.float(float %slope)
  ret void
}

define void @outside(i32 %x) {
  %seven = add i32 3, 4
  %p = getelementptr [4 x i32], [4 x i32] addrspace(3)* @shared, i32 0, i32 %seven
  store i32 %x, i32 addrspace(3)* %p
  %y = load i32, i32 addrspace(3)* %p
  call void @use(i32 %y)
  ret void
}

define void @outside_an_array_of_resources() {
  %seven = add i32 3, 4
  %p = getelementptr [2 x %dx.types.Handle], [2 x %dx.types.Handle]* @buffers, i32 0, i32 %seven
  %buffer = load %dx.types.Handle, %dx.types.Handle* %p
  %h = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %buffer)
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %h, i32 0, i32 undef, i32 1, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  ret void
}

define i32 @texel_offset(%dx.types.Handle %h) {
  %nine = add i32 4, 5
  %texel = call %dx.types.ResRet.i32 @dx.op.textureLoad.i32(i32 66, %dx.types.Handle %h, i32 0, i32 0, i32 undef, i32 undef, i32 %nine, i32 undef, i32 undef)
  %x = extractvalue %dx.types.ResRet.i32 %texel, 0
  ret i32 %x
}

declare void @use(i32)
declare float @dx.op.unary.f32(i32, float)
declare void @use.float(float)
declare %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32, %dx.types.Handle)
declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32)
declare %dx.types.ResRet.i32 @dx.op.textureLoad.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i32)

; expected:
; @shared = external addrspace(3) global [4 x i32]
; @buffers = external constant [2 x %dx.types.Handle]
;
; define void @arithmetic(i32 %x) {
;   call void @use(i32 -1)
;   call void @use.float(float 0x7FF8000000000000)
;   ret void
; }
;
; define void @outside(i32 %x) {
;   call void @use(i32 0)
;   ret void
; }
;
; define void @outside_an_array_of_resources() {
;   %p = getelementptr [2 x %dx.types.Handle], [2 x %dx.types.Handle]* @buffers, i32 0, i32 0
;   %buffer = load %dx.types.Handle, %dx.types.Handle* %p
;   %h = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %buffer)  ; CreateHandleForLib(resource)
;   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %h, i32 0, i32 undef, i32 1, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore(handle,index,elementOffset,value0,value1,value2,value3,mask,alignment)
;   ret void
; }
;
; define i32 @texel_offset(%dx.types.Handle %h) {
;   %texel = call %dx.types.ResRet.i32 @dx.op.textureLoad.i32(i32 66, %dx.types.Handle %h, i32 0, i32 0, i32 undef, i32 undef, i32 -7, i32 undef, i32 undef)  ; TextureLoad(handle,mipLevelOrSampleCount,coord0,coord1,coord2,offset0,offset1,offset2)
;   %x = extractvalue %dx.types.ResRet.i32 %texel, 0
;   ret i32 %x
; }
;
; declare void @use(i32)
;
; declare float @dx.op.unary.f32(i32, float)
;
; declare void @use.float(float)
;
; declare %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32, %dx.types.Handle)
;
; declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32)
;
; declare %dx.types.ResRet.i32 @dx.op.textureLoad.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i32)
