; passes: load-combine

%dx.types.Handle = type { i8* }
%dx.types.ResourceProperties = type { i32, i32 }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }

define i32 @fields(%dx.types.Handle %buffer, i32 %i) {
  %h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %buffer, %dx.types.ResourceProperties { i32 12, i32 32 })
  %a = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 16, i8 1, i32 4)
  %b = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 20, i8 1, i32 4)
  %x = extractvalue %dx.types.ResRet.i32 %a, 0
  %y = extractvalue %dx.types.ResRet.i32 %b, 0
  %sum = add i32 %x, %y
  ret i32 %sum
}

define i32 @descending(%dx.types.Handle %buffer, i32 %i) {
  %h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %buffer, %dx.types.ResourceProperties { i32 11, i32 0 })
  %at = mul i32 %i, 8
  %next = add i32 %at, 4
  %a = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %next, i32 undef, i8 1, i32 4)
  %b = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %at, i32 undef, i8 1, i32 4)
  %x = extractvalue %dx.types.ResRet.i32 %a, 0
  %y = extractvalue %dx.types.ResRet.i32 %b, 0
  %sum = add i32 %x, %y
  ret i32 %sum
}

define i32 @address_may_wrap(%dx.types.Handle %buffer, i32 %i) {
  %h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %buffer, %dx.types.ResourceProperties { i32 11, i32 0 })
  %at = mul i32 %i, 12
  %next = add i32 %at, 4
  %a = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %at, i32 undef, i8 1, i32 4)
  %b = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %next, i32 undef, i8 1, i32 4)
  %x = extractvalue %dx.types.ResRet.i32 %a, 0
  %y = extractvalue %dx.types.ResRet.i32 %b, 0
  %sum = add i32 %x, %y
  ret i32 %sum
}

define i32 @too_far(%dx.types.Handle %buffer, i32 %i) {
  %h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %buffer, %dx.types.ResourceProperties { i32 12, i32 32 })
  %a = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 0, i8 1, i32 4)
  %b = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 16, i8 1, i32 4)
  %x = extractvalue %dx.types.ResRet.i32 %a, 0
  %y = extractvalue %dx.types.ResRet.i32 %b, 0
  %sum = add i32 %x, %y
  ret i32 %sum
}

define i32 @other_element(%dx.types.Handle %buffer, i32 %i) {
  %h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %buffer, %dx.types.ResourceProperties { i32 12, i32 32 })
  %a = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 0, i8 1, i32 4)
  %b = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 0, i32 4, i8 1, i32 4)
  %x = extractvalue %dx.types.ResRet.i32 %a, 0
  %y = extractvalue %dx.types.ResRet.i32 %b, 0
  %sum = add i32 %x, %y
  ret i32 %sum
}

define i32 @written_between(%dx.types.Handle %buffer, i32 %i) {
  %h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %buffer, %dx.types.ResourceProperties { i32 4107, i32 0 })
  %at = mul i32 %i, 8
  %next = add i32 %at, 4
  %a = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %at, i32 undef, i8 1, i32 4)
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %h, i32 %i, i32 undef, i32 1, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  %b = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %next, i32 undef, i8 1, i32 4)
  %x = extractvalue %dx.types.ResRet.i32 %a, 0
  %y = extractvalue %dx.types.ResRet.i32 %b, 0
  %sum = add i32 %x, %y
  ret i32 %sum
}

define i32 @coherent(%dx.types.Handle %buffer, i32 %i) {
  %h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %buffer, %dx.types.ResourceProperties { i32 20491, i32 0 })
  %at = mul i32 %i, 8
  %next = add i32 %at, 4
  %a = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %at, i32 undef, i8 1, i32 4)
  %b = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %next, i32 undef, i8 1, i32 4)
  %x = extractvalue %dx.types.ResRet.i32 %a, 0
  %y = extractvalue %dx.types.ResRet.i32 %b, 0
  %sum = add i32 %x, %y
  ret i32 %sum
}

define i32 @status_is_read(%dx.types.Handle %buffer, i32 %i) {
  %h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %buffer, %dx.types.ResourceProperties { i32 12, i32 32 })
  %a = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 16, i8 1, i32 4)
  %b = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 20, i8 1, i32 4)
  %x = extractvalue %dx.types.ResRet.i32 %a, 0
  %y = extractvalue %dx.types.ResRet.i32 %b, 4
  %sum = add i32 %x, %y
  ret i32 %sum
}

declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties)
declare %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32, %dx.types.Handle, i32, i32, i8, i32)
declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32)

; expected:
; define i32 @fields(%dx.types.Handle %buffer, i32 %i) {
;   %h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %buffer, %dx.types.ResourceProperties { i32 12, i32 32 })  ; AnnotateHandle(handle,props)
;   %a = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 16, i8 3, i32 4)  ; RawBufferLoad(handle,index,elementOffset,mask,alignment)
;   %x = extractvalue %dx.types.ResRet.i32 %a, 0
;   %y = extractvalue %dx.types.ResRet.i32 %a, 1
;   %sum = add i32 %x, %y
;   ret i32 %sum
; }
;
; define i32 @descending(%dx.types.Handle %buffer, i32 %i) {
;   %h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %buffer, %dx.types.ResourceProperties { i32 11, i32 0 })  ; AnnotateHandle(handle,props)
;   %at = mul i32 %i, 8
;   %next = add i32 %at, 4
;   %1 = add i32 %next, -4
;   %a = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %1, i32 undef, i8 3, i32 4)  ; RawBufferLoad(handle,index,elementOffset,mask,alignment)
;   %x = extractvalue %dx.types.ResRet.i32 %a, 1
;   %y = extractvalue %dx.types.ResRet.i32 %a, 0
;   %sum = add i32 %x, %y
;   ret i32 %sum
; }
;
; define i32 @address_may_wrap(%dx.types.Handle %buffer, i32 %i) {
;   %h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %buffer, %dx.types.ResourceProperties { i32 11, i32 0 })  ; AnnotateHandle(handle,props)
;   %at = mul i32 %i, 12
;   %next = add i32 %at, 4
;   %a = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %at, i32 undef, i8 1, i32 4)  ; RawBufferLoad(handle,index,elementOffset,mask,alignment)
;   %b = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %next, i32 undef, i8 1, i32 4)  ; RawBufferLoad(handle,index,elementOffset,mask,alignment)
;   %x = extractvalue %dx.types.ResRet.i32 %a, 0
;   %y = extractvalue %dx.types.ResRet.i32 %b, 0
;   %sum = add i32 %x, %y
;   ret i32 %sum
; }
;
; define i32 @too_far(%dx.types.Handle %buffer, i32 %i) {
;   %h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %buffer, %dx.types.ResourceProperties { i32 12, i32 32 })  ; AnnotateHandle(handle,props)
;   %a = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 0, i8 1, i32 4)  ; RawBufferLoad(handle,index,elementOffset,mask,alignment)
;   %b = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 16, i8 1, i32 4)  ; RawBufferLoad(handle,index,elementOffset,mask,alignment)
;   %x = extractvalue %dx.types.ResRet.i32 %a, 0
;   %y = extractvalue %dx.types.ResRet.i32 %b, 0
;   %sum = add i32 %x, %y
;   ret i32 %sum
; }
;
; define i32 @other_element(%dx.types.Handle %buffer, i32 %i) {
;   %h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %buffer, %dx.types.ResourceProperties { i32 12, i32 32 })  ; AnnotateHandle(handle,props)
;   %a = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 0, i8 1, i32 4)  ; RawBufferLoad(handle,index,elementOffset,mask,alignment)
;   %b = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 0, i32 4, i8 1, i32 4)  ; RawBufferLoad(handle,index,elementOffset,mask,alignment)
;   %x = extractvalue %dx.types.ResRet.i32 %a, 0
;   %y = extractvalue %dx.types.ResRet.i32 %b, 0
;   %sum = add i32 %x, %y
;   ret i32 %sum
; }
;
; define i32 @written_between(%dx.types.Handle %buffer, i32 %i) {
;   %h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %buffer, %dx.types.ResourceProperties { i32 4107, i32 0 })  ; AnnotateHandle(handle,props)
;   %at = mul i32 %i, 8
;   %next = add i32 %at, 4
;   %a = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %at, i32 undef, i8 1, i32 4)  ; RawBufferLoad(handle,index,elementOffset,mask,alignment)
;   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %h, i32 %i, i32 undef, i32 1, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore(handle,index,elementOffset,value0,value1,value2,value3,mask,alignment)
;   %b = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %next, i32 undef, i8 1, i32 4)  ; RawBufferLoad(handle,index,elementOffset,mask,alignment)
;   %x = extractvalue %dx.types.ResRet.i32 %a, 0
;   %y = extractvalue %dx.types.ResRet.i32 %b, 0
;   %sum = add i32 %x, %y
;   ret i32 %sum
; }
;
; define i32 @coherent(%dx.types.Handle %buffer, i32 %i) {
;   %h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %buffer, %dx.types.ResourceProperties { i32 20491, i32 0 })  ; AnnotateHandle(handle,props)
;   %at = mul i32 %i, 8
;   %next = add i32 %at, 4
;   %a = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %at, i32 undef, i8 1, i32 4)  ; RawBufferLoad(handle,index,elementOffset,mask,alignment)
;   %b = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %next, i32 undef, i8 1, i32 4)  ; RawBufferLoad(handle,index,elementOffset,mask,alignment)
;   %x = extractvalue %dx.types.ResRet.i32 %a, 0
;   %y = extractvalue %dx.types.ResRet.i32 %b, 0
;   %sum = add i32 %x, %y
;   ret i32 %sum
; }
;
; define i32 @status_is_read(%dx.types.Handle %buffer, i32 %i) {
;   %h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %buffer, %dx.types.ResourceProperties { i32 12, i32 32 })  ; AnnotateHandle(handle,props)
;   %a = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 16, i8 1, i32 4)  ; RawBufferLoad(handle,index,elementOffset,mask,alignment)
;   %b = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 %i, i32 20, i8 1, i32 4)  ; RawBufferLoad(handle,index,elementOffset,mask,alignment)
;   %x = extractvalue %dx.types.ResRet.i32 %a, 0
;   %y = extractvalue %dx.types.ResRet.i32 %b, 4
;   %sum = add i32 %x, %y
;   ret i32 %sum
; }
;
; declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties)
;
; declare %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32, %dx.types.Handle, i32, i32, i8, i32)
;
; declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32)
