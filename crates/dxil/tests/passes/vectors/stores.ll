; passes: slp-vectorizer

%dx.types.Handle = type { i8* }
%dx.types.ResourceProperties = type { i32, i32 }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }

define void @scale(%dx.types.Handle %h, i32 %i) {
  %v = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 undef, i8 3, i32 4)
  %x = extractvalue %dx.types.ResRet.i32 %v, 0
  %y = extractvalue %dx.types.ResRet.i32 %v, 1
  %a = mul i32 %x, 3
  %b = mul i32 %y, 5
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %h, i32 %i, i32 undef, i32 %a, i32 %b, i32 undef, i32 undef, i8 3, i32 4)
  ret void
}

define void @unlike(%dx.types.Handle %h, i32 %x, i32 %y) {
  %a = mul i32 %x, 3
  %b = add i32 %y, 5
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %h, i32 0, i32 undef, i32 %a, i32 %b, i32 undef, i32 undef, i8 3, i32 4)
  ret void
}

define void @gathering_costs_more(%dx.types.Handle %h, i32 %x, i32 %y) {
  %a = mul i32 %x, 3
  %b = mul i32 %y, 5
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %h, i32 0, i32 undef, i32 %a, i32 %b, i32 undef, i32 undef, i8 3, i32 4)
  ret void
}

define void @wave_operations_stay(%dx.types.Handle %h, <2 x i32> %v) {
  %x = extractelement <2 x i32> %v, i32 0
  %y = extractelement <2 x i32> %v, i32 1
  %a = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %x)
  %b = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %y)
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %h, i32 0, i32 undef, i32 %a, i32 %b, i32 undef, i32 undef, i8 3, i32 4)
  ret void
}

declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)
declare %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32, %dx.types.Handle, i32, i32, i8, i32)
declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32)

; expected:
; define void @scale(%dx.types.Handle %h, i32 %i) {
;   %1 = call %dx.types.ResRet.v2i32 @dx.op.rawBufferVectorLoad.v2i32(i32 303, %dx.types.Handle %h, i32 %i, i32 undef, i32 4)  ; RawBufferVectorLoad(handle,index,elementOffset,alignment)
;   %2 = extractvalue %dx.types.ResRet.v2i32 %1, 0
;   %3 = mul <2 x i32> %2, <i32 3, i32 5>
;   call void @dx.op.rawBufferVectorStore.v2i32(i32 304, %dx.types.Handle %h, i32 %i, i32 undef, <2 x i32> %3, i32 4)  ; RawBufferVectorStore(handle,index,elementOffset,value0,alignment)
;   ret void
; }
;
; define void @unlike(%dx.types.Handle %h, i32 %x, i32 %y) {
;   %a = mul i32 %x, 3
;   %b = add i32 %y, 5
;   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %h, i32 0, i32 undef, i32 %a, i32 %b, i32 undef, i32 undef, i8 3, i32 4)  ; RawBufferStore(handle,index,elementOffset,value0,value1,value2,value3,mask,alignment)
;   ret void
; }
;
; define void @gathering_costs_more(%dx.types.Handle %h, i32 %x, i32 %y) {
;   %a = mul i32 %x, 3
;   %b = mul i32 %y, 5
;   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %h, i32 0, i32 undef, i32 %a, i32 %b, i32 undef, i32 undef, i8 3, i32 4)  ; RawBufferStore(handle,index,elementOffset,value0,value1,value2,value3,mask,alignment)
;   ret void
; }
;
; define void @wave_operations_stay(%dx.types.Handle %h, <2 x i32> %v) {
;   %x = extractelement <2 x i32> %v, i32 0
;   %y = extractelement <2 x i32> %v, i32 1
;   %a = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %x)  ; WaveReadLaneFirst(value)
;   %b = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %y)  ; WaveReadLaneFirst(value)
;   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %h, i32 0, i32 undef, i32 %a, i32 %b, i32 undef, i32 undef, i8 3, i32 4)  ; RawBufferStore(handle,index,elementOffset,value0,value1,value2,value3,mask,alignment)
;   ret void
; }
;
; declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)
;
; declare %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32, %dx.types.Handle, i32, i32, i8, i32)
;
; declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32)
;
; declare %dx.types.ResRet.v2i32 @dx.op.rawBufferVectorLoad.v2i32(i32, %dx.types.Handle, i32, i32, i32) #0
;
; declare void @dx.op.rawBufferVectorStore.v2i32(i32, %dx.types.Handle, i32, i32, <2 x i32>, i32) #1
