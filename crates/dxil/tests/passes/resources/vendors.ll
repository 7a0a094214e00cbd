; passes: -O3
; These sequences look dead or repeated, but the driver reads them as instructions. The first is AMD's, by its register
; space; the second NVIDIA's, by its stride and counter.

%dx.types.Handle = type { i8* }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }

%amd = type { i32 }
%nvidia = type { [64 x i32] }

define void @main() {
  %amd = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %first = call i32 @dx.op.atomicCompareExchange.i32(i32 79, %dx.types.Handle %amd, i32 7, i32 undef, i32 undef, i32 0, i32 0)
  %second = call i32 @dx.op.atomicCompareExchange.i32(i32 79, %dx.types.Handle %amd, i32 7, i32 undef, i32 undef, i32 0, i32 0)
  %unused = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %amd, i32 0, i32 undef, i8 15, i32 4)
  %nvidia = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 1, i1 false)
  %slot = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %nvidia, i8 1)
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %nvidia, i32 %slot, i32 undef, i32 1, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %nvidia, i32 %slot, i32 undef, i32 1, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  %result = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %nvidia, i32 %slot, i32 undef, i8 15, i32 4)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare i32 @dx.op.atomicCompareExchange.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32)
declare %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32, %dx.types.Handle, i32, i32, i8, i32)
declare i32 @dx.op.bufferUpdateCounter(i32, %dx.types.Handle, i8)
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
!4 = !{null, !{!5, !6}, null, null}
!5 = !{i32 0, %amd* undef, !"", i32 2147420894, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!6 = !{i32 1, %nvidia* undef, !"", i32 0, i32 1, i32 1, i32 12, i1 false, i1 true, i1 false, !{i32 1, i32 256}}

; expected:
; define void @main() {
;   %amd = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)  ; CreateHandle(resourceClass,rangeId,index,nonUniformIndex)
;   %first = call i32 @dx.op.atomicCompareExchange.i32(i32 79, %dx.types.Handle %amd, i32 7, i32 undef, i32 undef, i32 0, i32 0)  ; AtomicCompareExchange(handle,offset0,offset1,offset2,compareValue,newValue)
;   %second = call i32 @dx.op.atomicCompareExchange.i32(i32 79, %dx.types.Handle %amd, i32 7, i32 undef, i32 undef, i32 0, i32 0)  ; AtomicCompareExchange(handle,offset0,offset1,offset2,compareValue,newValue)
;   %unused = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %amd, i32 0, i32 undef, i8 15, i32 4)  ; RawBufferLoad(handle,index,elementOffset,mask,alignment)
;   %nvidia = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 1, i1 false)  ; CreateHandle(resourceClass,rangeId,index,nonUniformIndex)
;   %slot = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %nvidia, i8 1)  ; BufferUpdateCounter(handle,inc)
;   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %nvidia, i32 %slot, i32 undef, i32 1, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore(handle,index,elementOffset,value0,value1,value2,value3,mask,alignment)
;   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %nvidia, i32 %slot, i32 undef, i32 1, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore(handle,index,elementOffset,value0,value1,value2,value3,mask,alignment)
;   %result = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %nvidia, i32 %slot, i32 undef, i8 15, i32 4)  ; RawBufferLoad(handle,index,elementOffset,mask,alignment)
;   ret void
; }
;
; declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
;
; declare i32 @dx.op.atomicCompareExchange.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32)
;
; declare %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32, %dx.types.Handle, i32, i32, i8, i32)
;
; declare i32 @dx.op.bufferUpdateCounter(i32, %dx.types.Handle, i8)
;
; declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32)
