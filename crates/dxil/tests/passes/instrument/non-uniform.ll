; passes: dxil-annotate-with-virtual-regs hlsl-dxil-non-uniform-resource-index-instrumentation
; RWBuffer<uint> data[2]; [numthreads(2,1,1)] void main(uint i : SV_GroupIndex) { data[i][0] = 1; }

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%"class.RWBuffer<unsigned int>" = type { i32 }

define void @main() {
  %1 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %2 = add i32 %1, 0
  %3 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 %2, i1 false)
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %3, i32 0, i32 undef, i32 1, i32 1, i32 1, i32 1, i8 15)
  ret void
}

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) #0

declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8) #1

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #2

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind }
attributes #2 = { nounwind readonly }

!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!4}
!dx.entryPoints = !{!8}

!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 9}
!3 = !{!"cs", i32 6, i32 0}
!4 = !{null, !5, null, null}
!5 = !{!6}
!6 = !{i32 0, [2 x %"class.RWBuffer<unsigned int>"]* undef, !"", i32 0, i32 0, i32 2, i32 10, i1 false, i1 false, i1 false, !7}
!7 = !{i32 0, i32 5}
!8 = !{void ()* @main, !"main", null, !4, !9}
!9 = !{i32 4, !10}
!10 = !{i32 2, i32 1, i32 1}

; expected:
; InstructionRange: 0 5 main cs
;
; InstructionCount:5
;
; FoundDynamicIndexingNoNuri
; define void @main() {
;   %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 0, i1 false)  ; CreateHandle(resourceClass,rangeId,index,nonUniformIndex)
;   %2 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96), !pix-dxil-inst-num !0, !pix-dxil-reg !1  ; FlattenedThreadIdInGroup()
;   %3 = add i32 %2, 0, !pix-dxil-inst-num !2, !pix-dxil-reg !3
;   %4 = call i1 @dx.op.waveActiveAllEqual.i32(i32 115, i32 %3)  ; WaveActiveAllEqual(value)
;   %5 = xor i1 %4, true
;   br i1 %5, label %6, label %8
;
; ; <label>:6                                       ; preds = %0
;   %7 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %1, i32 2, i32 0, i32 undef, i32 undef, i32 4)  ; AtomicBinOp(handle,atomicOp,offset0,offset1,offset2,newValue)
;   br label %8
;
; ; <label>:8                                       ; preds = %6, %0
;   %9 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 %3, i1 false), !pix-dxil-inst-num !4  ; CreateHandle(resourceClass,rangeId,index,nonUniformIndex)
;   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %9, i32 0, i32 undef, i32 1, i32 1, i32 1, i32 1, i8 15), !pix-dxil-inst-num !5  ; BufferStore(handle,coord0,coord1,value0,value1,value2,value3,mask)
;   ret void, !pix-dxil-inst-num !6
; }
;
; declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) #0
;
; declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8) #1
;
; declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #2
;
; declare i1 @dx.op.waveActiveAllEqual.i32(i32, i32) #1
;
; declare i32 @dx.op.atomicBinOp.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32) #1
