; passes: dxil-annotate-with-virtual-regs hlsl-dxil-debug-instrumentation
; RWBuffer<uint> data; [numthreads(1,1,1)] void main(uint i : SV_GroupIndex) { data[i] = 1; }

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%"class.RWBuffer<unsigned int>" = type { i32 }

define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %2 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 %2, i32 undef, i32 1, i32 1, i32 1, i32 1, i8 15)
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
!6 = !{i32 0, %"class.RWBuffer<unsigned int>"* undef, !"", i32 0, i32 0, i32 1, i32 10, i1 false, i1 false, i1 false, !7}
!7 = !{i32 0, i32 5}
!8 = !{void ()* @main, !"main", null, !4, !9}
!9 = !{i32 4, !10}
!10 = !{i32 1, i32 1, i32 1}

; expected:
; InstructionRange: 0 4 main cs
;
; InstructionCount:4
; InterestingCounterOffset:524284
; OverflowThreshold:262143
; Block#0:1,3,0,a;2,v,0,v;3,r,0,r;
; define void @main() {
;   %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 0, i1 false)  ; CreateHandle(resourceClass,rangeId,index,nonUniformIndex)
;   %2 = call i32 @dx.op.threadId.i32(i32 93, i32 0)  ; ThreadId(component)
;   %3 = icmp eq i32 %2, 0
;   %4 = call i32 @dx.op.threadId.i32(i32 93, i32 1)  ; ThreadId(component)
;   %5 = icmp eq i32 %4, 0
;   %6 = call i32 @dx.op.threadId.i32(i32 93, i32 2)  ; ThreadId(component)
;   %7 = icmp eq i32 %6, 0
;   %8 = and i1 %3, %5
;   %9 = and i1 %8, %7
;   br i1 %9, label %10, label %15
;
; ; <label>:10                                      ; preds = %0
;   %11 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %1, i32 0, i32 524284, i32 undef, i32 undef, i32 8)  ; AtomicBinOp(handle,atomicOp,offset0,offset1,offset2,newValue)
;   %12 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %1, i32 6, i32 524284, i32 undef, i32 undef, i32 -2147483648)  ; AtomicBinOp(handle,atomicOp,offset0,offset1,offset2,newValue)
;   %13 = icmp ult i32 %11, 262144
;   %14 = select i1 %13, i32 %11, i32 524288
;   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 %14, i32 undef, i32 0, i32 %11, i32 undef, i32 undef, i8 3)  ; BufferStore(handle,coord0,coord1,value0,value1,value2,value3,mask)
;   br label %15
;
; ; <label>:15                                      ; preds = %10, %0
;   %16 = phi i32 [ -1, %0 ], [ %11, %10 ]
;   %17 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false), !pix-dxil-inst-num !0  ; CreateHandle(resourceClass,rangeId,index,nonUniformIndex)
;   %18 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96), !pix-dxil-inst-num !1, !pix-dxil-reg !2  ; FlattenedThreadIdInGroup()
;   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %17, i32 %18, i32 undef, i32 1, i32 1, i32 1, i32 1, i8 15), !pix-dxil-inst-num !3  ; BufferStore(handle,coord0,coord1,value0,value1,value2,value3,mask)
;   br i1 %9, label %19, label %24
;
; ; <label>:19                                      ; preds = %15
;   %20 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %1, i32 0, i32 524284, i32 undef, i32 undef, i32 16)  ; AtomicBinOp(handle,atomicOp,offset0,offset1,offset2,newValue)
;   %21 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %1, i32 6, i32 524284, i32 undef, i32 undef, i32 -2147483648)  ; AtomicBinOp(handle,atomicOp,offset0,offset1,offset2,newValue)
;   %22 = icmp ult i32 %20, 262144
;   %23 = select i1 %22, i32 %20, i32 524288
;   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 %23, i32 undef, i32 129280, i32 %16, i32 0, i32 %18, i8 15)  ; BufferStore(handle,coord0,coord1,value0,value1,value2,value3,mask)
;   br label %24
;
; ; <label>:24                                      ; preds = %19, %15
;   ret void, !pix-dxil-inst-num !4
; }
;
; declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) #0
;
; declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8) #1
;
; declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #2
;
; declare i32 @dx.op.threadId.i32(i32, i32) #0
;
; declare i32 @dx.op.atomicBinOp.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32) #1
