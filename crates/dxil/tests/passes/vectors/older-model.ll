; passes: slp-vectorizer | bb-vectorize
; Before shader model 6.9 there are no vectors.

%dx.types.Handle = type { i8* }
%dx.types.ResourceProperties = type { i32, i32 }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }

define void @main() {
  %h = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %v = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 0, i32 undef, i8 3, i32 4)
  %x = extractvalue %dx.types.ResRet.i32 %v, 0
  %y = extractvalue %dx.types.ResRet.i32 %v, 1
  %xx = mul i32 %x, %x
  %yy = mul i32 %y, %y
  %a = add i32 %xx, 3
  %b = add i32 %yy, 5
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %h, i32 0, i32 undef, i32 %a, i32 %b, i32 undef, i32 undef, i8 3, i32 4)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32, %dx.types.Handle, i32, i32, i8, i32)
declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 8}
!1 = !{!"cs", i32 6, i32 8}
!2 = !{void ()* @main, !"main", null, null, !3}
!3 = !{i32 4, !4}
!4 = !{i32 1, i32 1, i32 1}

; expected:
; define void @main() {
;   %h = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)  ; CreateHandle(resourceClass,rangeId,index,nonUniformIndex)
;   %v = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 0, i32 undef, i8 3, i32 4)  ; RawBufferLoad(handle,index,elementOffset,mask,alignment)
;   %x = extractvalue %dx.types.ResRet.i32 %v, 0
;   %y = extractvalue %dx.types.ResRet.i32 %v, 1
;   %xx = mul i32 %x, %x
;   %yy = mul i32 %y, %y
;   %a = add i32 %xx, 3
;   %b = add i32 %yy, 5
;   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %h, i32 0, i32 undef, i32 %a, i32 %b, i32 undef, i32 undef, i8 3, i32 4)  ; RawBufferStore(handle,index,elementOffset,value0,value1,value2,value3,mask,alignment)
;   ret void
; }
;
; declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
;
; declare %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32, %dx.types.Handle, i32, i32, i8, i32)
;
; declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32)
