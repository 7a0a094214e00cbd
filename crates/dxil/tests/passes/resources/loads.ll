; passes: -O3

%dx.types.Handle = type { i8* }
%dx.types.ResourceProperties = type { i32, i32 }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }

define i32 @read_only(i32 %i, %dx.types.Handle %other) {
  %heap = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 0, i1 false, i1 false)
  %h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %heap, %dx.types.ResourceProperties { i32 11, i32 0 })
  %a = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 undef, i8 1, i32 4)
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %other, i32 %i, i32 undef, i32 1, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  %b = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 undef, i8 1, i32 4)
  %x = extractvalue %dx.types.ResRet.i32 %a, 0
  %y = extractvalue %dx.types.ResRet.i32 %b, 0
  %zero = sub i32 %x, %y
  ret i32 %zero
}

define i32 @writable(i32 %i) {
  %heap = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 0, i1 false, i1 false)
  %h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %heap, %dx.types.ResourceProperties { i32 4107, i32 0 })
  %a = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 undef, i8 1, i32 4)
  %b = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 undef, i8 1, i32 4)
  %x = extractvalue %dx.types.ResRet.i32 %a, 0
  %y = extractvalue %dx.types.ResRet.i32 %b, 0
  %zero = sub i32 %x, %y
  ret i32 %zero
}

define i32 @may_alias(i32 %i, %dx.types.Handle %other) {
  %heap = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 0, i1 false, i1 false)
  %h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %heap, %dx.types.ResourceProperties { i32 4107, i32 0 })
  %a = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 undef, i8 1, i32 4)
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %other, i32 0, i32 undef, i32 1, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  %b = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 undef, i8 1, i32 4)
  %x = extractvalue %dx.types.ResRet.i32 %a, 0
  %y = extractvalue %dx.types.ResRet.i32 %b, 0
  %change = sub i32 %x, %y
  ret i32 %change
}

define i32 @globally_coherent(i32 %i) {
  %heap = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 0, i1 false, i1 false)
  %h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %heap, %dx.types.ResourceProperties { i32 20491, i32 0 })
  %a = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 undef, i8 1, i32 4)
  %b = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 undef, i8 1, i32 4)
  %x = extractvalue %dx.types.ResRet.i32 %a, 0
  %y = extractvalue %dx.types.ResRet.i32 %b, 0
  %change = sub i32 %x, %y
  ret i32 %change
}

define i32 @rasterizer_ordered(i32 %i) {
  %heap = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 0, i1 false, i1 false)
  %h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %heap, %dx.types.ResourceProperties { i32 12299, i32 0 })
  %a = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 undef, i8 1, i32 4)
  %b = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 undef, i8 1, i32 4)
  %x = extractvalue %dx.types.ResRet.i32 %a, 0
  %y = extractvalue %dx.types.ResRet.i32 %b, 0
  %change = sub i32 %x, %y
  ret i32 %change
}

declare %dx.types.Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1)
declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties)
declare %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32, %dx.types.Handle, i32, i32, i8, i32)
declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32)

; expected:
; define i32 @read_only(i32 %i, %dx.types.Handle %other) {
;   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %other, i32 %i, i32 undef, i32 1, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore(handle,index,elementOffset,value0,value1,value2,value3,mask,alignment)
;   ret i32 0
; }
;
; define i32 @writable(i32 %i) {
;   ret i32 0
; }
;
; define i32 @may_alias(i32 %i, %dx.types.Handle %other) {
;   %heap = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 0, i1 false, i1 false)  ; CreateHandleFromHeap(index,samplerHeap,nonUniformIndex)
;   %h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %heap, %dx.types.ResourceProperties { i32 4107, i32 0 })  ; AnnotateHandle(handle,props)
;   %a = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 undef, i8 1, i32 4)  ; RawBufferLoad(handle,index,elementOffset,mask,alignment)
;   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %other, i32 0, i32 undef, i32 1, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore(handle,index,elementOffset,value0,value1,value2,value3,mask,alignment)
;   %b = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 undef, i8 1, i32 4)  ; RawBufferLoad(handle,index,elementOffset,mask,alignment)
;   %x = extractvalue %dx.types.ResRet.i32 %a, 0
;   %y = extractvalue %dx.types.ResRet.i32 %b, 0
;   %change = sub i32 %x, %y
;   ret i32 %change
; }
;
; define i32 @globally_coherent(i32 %i) {
;   %heap = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 0, i1 false, i1 false)  ; CreateHandleFromHeap(index,samplerHeap,nonUniformIndex)
;   %h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %heap, %dx.types.ResourceProperties { i32 20491, i32 0 })  ; AnnotateHandle(handle,props)
;   %a = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 undef, i8 1, i32 4)  ; RawBufferLoad(handle,index,elementOffset,mask,alignment)
;   %b = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 undef, i8 1, i32 4)  ; RawBufferLoad(handle,index,elementOffset,mask,alignment)
;   %x = extractvalue %dx.types.ResRet.i32 %a, 0
;   %y = extractvalue %dx.types.ResRet.i32 %b, 0
;   %change = sub i32 %x, %y
;   ret i32 %change
; }
;
; define i32 @rasterizer_ordered(i32 %i) {
;   %heap = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 0, i1 false, i1 false)  ; CreateHandleFromHeap(index,samplerHeap,nonUniformIndex)
;   %h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %heap, %dx.types.ResourceProperties { i32 12299, i32 0 })  ; AnnotateHandle(handle,props)
;   %a = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 undef, i8 1, i32 4)  ; RawBufferLoad(handle,index,elementOffset,mask,alignment)
;   %b = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 undef, i8 1, i32 4)  ; RawBufferLoad(handle,index,elementOffset,mask,alignment)
;   %x = extractvalue %dx.types.ResRet.i32 %a, 0
;   %y = extractvalue %dx.types.ResRet.i32 %b, 0
;   %change = sub i32 %x, %y
;   ret i32 %change
; }
;
; declare %dx.types.Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1)
;
; declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties)
;
; declare %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32, %dx.types.Handle, i32, i32, i8, i32)
;
; declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32)
