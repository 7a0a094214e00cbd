; passes: hlsl-dxil-pix-meshshader-output-instrumentation
; [numthreads(1,1,1)] [outputtopology("line")] void main(out indices uint2 ends[1]) { SetMeshOutputCounts(2, 1); ends[0] = uint2(0, 1); }

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

define void @main() {
  call void @dx.op.setMeshOutputCounts(i32 168, i32 2, i32 1)
  call void @dx.op.emitIndices(i32 169, i32 0, i32 0, i32 1, i32 0)
  ret void
}

declare void @dx.op.emitIndices(i32, i32, i32, i32, i32) #0

declare void @dx.op.setMeshOutputCounts(i32, i32, i32) #0

attributes #0 = { nounwind }

!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.entryPoints = !{!4}

!1 = !{i32 1, i32 5}
!2 = !{i32 1, i32 9}
!3 = !{!"ms", i32 6, i32 5}
!4 = !{void ()* @main, !"main", null, null, !5}
!5 = !{i32 9, !6}
!6 = !{!7, i32 0, i32 1, i32 1, i32 0}
!7 = !{i32 1, i32 1, i32 1}

; expected:
; define void @main() {
;   %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)  ; CreateHandle(resourceClass,rangeId,index,nonUniformIndex)
;   %2 = call i32 @dx.op.groupId.i32(i32 94, i32 0)  ; GroupId(component)
;   %3 = call i32 @dx.op.groupId.i32(i32 94, i32 1)  ; GroupId(component)
;   %4 = call i32 @dx.op.groupId.i32(i32 94, i32 2)  ; GroupId(component)
;   %5 = call i32 @dx.op.tertiary.i32(i32 49, i32 %2, i32 1, i32 %3)  ; UMad(a,b,c)
;   %6 = call i32 @dx.op.tertiary.i32(i32 49, i32 %5, i32 1, i32 %4)  ; UMad(a,b,c)
;   call void @dx.op.setMeshOutputCounts(i32 168, i32 2, i32 1)  ; SetMeshOutputCounts(numVertices,numPrimitives)
;   %7 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %1, i32 0, i32 1015808, i32 undef, i32 undef, i32 28)  ; AtomicBinOp(handle,atomicOp,offset0,offset1,offset2,newValue)
;   %8 = icmp uge i32 %7, -2147483648
;   br i1 %8, label %9, label %11
;
; ; <label>:9                                       ; preds = %0
;   %10 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %1, i32 6, i32 1015808, i32 undef, i32 undef, i32 -2147483648)  ; AtomicBinOp(handle,atomicOp,offset0,offset1,offset2,newValue)
;   br label %11
;
; ; <label>:11                                      ; preds = %9, %0
;   %12 = icmp ult i32 %7, 983013
;   br i1 %12, label %13, label %15
;
; ; <label>:13                                      ; preds = %11
;   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %1, i32 %7, i32 undef, i32 1, i32 0, i32 %6, i32 0, i8 15, i32 4)  ; RawBufferStore(handle,index,elementOffset,value0,value1,value2,value3,mask,alignment)
;   %14 = add i32 %7, 16
;   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %1, i32 %14, i32 undef, i32 0, i32 1, i32 0, i32 undef, i8 7, i32 4)  ; RawBufferStore(handle,index,elementOffset,value0,value1,value2,value3,mask,alignment)
;   br label %15
;
; ; <label>:15                                      ; preds = %13, %11
;   call void @dx.op.emitIndices(i32 169, i32 0, i32 0, i32 1, i32 0)  ; EmitIndices(primitiveIndex,vertexIndex0,vertexIndex1,vertexIndex2)
;   ret void
; }
;
; declare void @dx.op.emitIndices(i32, i32, i32, i32, i32) #0
;
; declare void @dx.op.setMeshOutputCounts(i32, i32, i32) #0
;
; declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #1
;
; declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) #2
;
; declare i32 @dx.op.groupId.i32(i32, i32) #2
;
; declare i32 @dx.op.tertiary.i32(i32, i32, i32, i32) #2
;
; declare i32 @dx.op.atomicBinOp.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32) #0
;
; declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32) #0
