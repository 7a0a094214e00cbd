; passes: trim-loads

%dx.types.Handle = type { i8* }
%dx.types.ResourceProperties = type { i32, i32 }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }

define void @f() {
  %heap = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 0, i1 false, i1 false)
  %h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %heap, %dx.types.ResourceProperties { i32 11, i32 0 })
  %two = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 0, i32 undef, i8 15, i32 4)
  %y = extractvalue %dx.types.ResRet.i32 %two, 1
  call void @use(i32 %y)
  %checked = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 16, i32 undef, i8 15, i32 4)
  %status = extractvalue %dx.types.ResRet.i32 %checked, 4
  call void @use(i32 %status)
  ret void
}

declare %dx.types.Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1)
declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties)
declare %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32, %dx.types.Handle, i32, i32, i8, i32)
declare void @use(i32)

; expected:
; define void @f() {
;   %heap = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 0, i1 false, i1 false)  ; CreateHandleFromHeap(index,samplerHeap,nonUniformIndex)
;   %h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %heap, %dx.types.ResourceProperties { i32 11, i32 0 })  ; AnnotateHandle(handle,props)
;   %two = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 0, i32 undef, i8 3, i32 4)  ; RawBufferLoad(handle,index,elementOffset,mask,alignment)
;   %y = extractvalue %dx.types.ResRet.i32 %two, 1
;   call void @use(i32 %y)
;   %checked = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 16, i32 undef, i8 15, i32 4)  ; RawBufferLoad(handle,index,elementOffset,mask,alignment)
;   %status = extractvalue %dx.types.ResRet.i32 %checked, 4
;   call void @use(i32 %status)
;   ret void
; }
;
; declare %dx.types.Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1)
;
; declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties)
;
; declare %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32, %dx.types.Handle, i32, i32, i8, i32)
;
; declare void @use(i32)
