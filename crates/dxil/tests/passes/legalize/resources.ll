; passes: constprop
; The buffer that is bound may be longer than its declaration, so that load has to stay what it is.

%dx.types.Handle = type { i8* }
%dx.types.CBufRet.i32 = type { i32, i32, i32, i32 }

%buffer = type { i32 }
%constants = type { <4 x i32> }

define void @main() {
  %seven = add i32 3, 4
  %output = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 %seven, i1 false)
  %constants = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)
  %row = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %constants, i32 %seven)
  %x = extractvalue %dx.types.CBufRet.i32 %row, 0
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %output, i32 0, i32 undef, i32 %x, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32, %dx.types.Handle, i32)
declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.resources = !{!4}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 5}
!1 = !{!"cs", i32 6, i32 5}
!2 = !{void ()* @main, !"main", null, !4, !3}
!3 = !{i32 4, !{i32 8, i32 1, i32 1}}
!4 = !{null, !{!5}, !{!6}, null}
!5 = !{i32 0, [2 x %buffer]* undef, !"", i32 0, i32 2, i32 2, i32 11, i1 false, i1 false, i1 false, null}
!6 = !{i32 0, %constants* undef, !"", i32 0, i32 0, i32 1, i32 16, null}

; expected:
; define void @main() {
;   %output = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 2, i1 false)  ; CreateHandle(resourceClass,rangeId,index,nonUniformIndex)
;   %constants = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)  ; CreateHandle(resourceClass,rangeId,index,nonUniformIndex)
;   %1 = add i32 7, 0
;   %row = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %constants, i32 %1)  ; CBufferLoadLegacy(handle,regIndex)
;   %x = extractvalue %dx.types.CBufRet.i32 %row, 0
;   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %output, i32 0, i32 undef, i32 %x, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore(handle,index,elementOffset,value0,value1,value2,value3,mask,alignment)
;   ret void
; }
;
; declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
;
; declare %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32, %dx.types.Handle, i32)
;
; declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32)
