; passes: hlsl-dxil-pix-dxr-invocations-log
; struct P { uint x; }; [shader("miss")] void miss(inout P p) {}

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%struct.P = type { i32 }

define void @"\01?miss@@YAXUP@@@Z"(%struct.P* noalias nocapture %p) #0 {
  ret void
}

attributes #0 = { nounwind readnone }

!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.typeAnnotations = !{!4, !7}
!dx.entryPoints = !{!12, !13}

!1 = !{i32 1, i32 3}
!2 = !{i32 1, i32 9}
!3 = !{!"lib", i32 6, i32 3}
!4 = !{i32 0, %struct.P undef, !5}
!5 = !{i32 4, !6}
!6 = !{i32 6, !"x", i32 3, i32 0, i32 7, i32 5}
!7 = !{i32 1, void (%struct.P*)* @"\01?miss@@YAXUP@@@Z", !8}
!8 = !{!9, !11}
!9 = !{i32 1, !10, !10}
!10 = !{}
!11 = !{i32 2, !10, !10}
!12 = !{null, !"", null, null, null}
!13 = !{void (%struct.P*)* @"\01?miss@@YAXUP@@@Z", !"\01?miss@@YAXUP@@@Z", null, null, !14}
!14 = !{i32 8, i32 11, i32 6, i32 4, i32 5, !15}
!15 = !{i32 0}

; expected:
; @PIXUAV0 = external constant %struct.RWByteAddressBuffer, align 4
; @PIXUAV1 = external constant %struct.RWByteAddressBuffer, align 4
;
; define void @"\01?miss@@YAXUP@@@Z"(%struct.P* noalias nocapture %p) #0 {
;   %1 = load %struct.RWByteAddressBuffer, %struct.RWByteAddressBuffer* @PIXUAV1
;   %2 = call %dx.types.Handle @dx.op.createHandleForLib.struct.RWByteAddressBuffer(i32 160, %struct.RWByteAddressBuffer %1)  ; CreateHandleForLib(resource)
;   %3 = load %struct.RWByteAddressBuffer, %struct.RWByteAddressBuffer* @PIXUAV0
;   %4 = call %dx.types.Handle @dx.op.createHandleForLib.struct.RWByteAddressBuffer(i32 160, %struct.RWByteAddressBuffer %3)  ; CreateHandleForLib(resource)
;   %5 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %4, i32 0, i32 0, i32 undef, i32 undef, i32 1)  ; AtomicBinOp(handle,atomicOp,offset0,offset1,offset2,newValue)
;   %6 = icmp uge i32 %5, -2147483648
;   br i1 %6, label %7, label %9
;
; ; <label>:7                                       ; preds = %0
;   %8 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %4, i32 6, i32 0, i32 undef, i32 undef, i32 -2147483648)  ; AtomicBinOp(handle,atomicOp,offset0,offset1,offset2,newValue)
;   br label %9
;
; ; <label>:9                                       ; preds = %7, %0
;   %10 = icmp ult i32 %5, 1
;   br i1 %10, label %11, label %36
;
; ; <label>:11                                      ; preds = %9
;   %12 = mul i32 %5, 52
;   %13 = call i32 @dx.op.dispatchRaysIndex.i32(i32 145, i8 0)  ; DispatchRaysIndex(col)
;   %14 = call i32 @dx.op.dispatchRaysIndex.i32(i32 145, i8 1)  ; DispatchRaysIndex(col)
;   %15 = call i32 @dx.op.dispatchRaysIndex.i32(i32 145, i8 2)  ; DispatchRaysIndex(col)
;   %16 = call float @dx.op.worldRayOrigin.f32(i32 147, i8 0)  ; WorldRayOrigin(col)
;   %17 = bitcast float %16 to i32
;   %18 = call float @dx.op.worldRayOrigin.f32(i32 147, i8 1)  ; WorldRayOrigin(col)
;   %19 = bitcast float %18 to i32
;   %20 = call float @dx.op.worldRayOrigin.f32(i32 147, i8 2)  ; WorldRayOrigin(col)
;   %21 = bitcast float %20 to i32
;   %22 = call float @dx.op.worldRayDirection.f32(i32 148, i8 0)  ; WorldRayDirection(col)
;   %23 = bitcast float %22 to i32
;   %24 = call float @dx.op.worldRayDirection.f32(i32 148, i8 1)  ; WorldRayDirection(col)
;   %25 = bitcast float %24 to i32
;   %26 = call float @dx.op.worldRayDirection.f32(i32 148, i8 2)  ; WorldRayDirection(col)
;   %27 = bitcast float %26 to i32
;   %28 = call float @dx.op.rayTMin.f32(i32 153)  ; RayTMin()
;   %29 = bitcast float %28 to i32
;   %30 = call float @dx.op.rayTCurrent.f32(i32 154)  ; RayTCurrent()
;   %31 = bitcast float %30 to i32
;   %32 = call i32 @dx.op.rayFlags.i32(i32 144)  ; RayFlags()
;   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %2, i32 %12, i32 undef, i32 11, i32 %13, i32 %14, i32 %15, i8 15, i32 4)  ; RawBufferStore(handle,index,elementOffset,value0,value1,value2,value3,mask,alignment)
;   %33 = add i32 %12, 16
;   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %2, i32 %33, i32 undef, i32 %17, i32 %19, i32 %21, i32 %23, i8 15, i32 4)  ; RawBufferStore(handle,index,elementOffset,value0,value1,value2,value3,mask,alignment)
;   %34 = add i32 %12, 32
;   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %2, i32 %34, i32 undef, i32 %25, i32 %27, i32 %29, i32 %31, i8 15, i32 4)  ; RawBufferStore(handle,index,elementOffset,value0,value1,value2,value3,mask,alignment)
;   %35 = add i32 %12, 48
;   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %2, i32 %35, i32 undef, i32 %32, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore(handle,index,elementOffset,value0,value1,value2,value3,mask,alignment)
;   br label %36
;
; ; <label>:36                                      ; preds = %11, %9
;   ret void
; }
;
; declare %dx.types.Handle @dx.op.createHandleForLib.struct.RWByteAddressBuffer(i32, %struct.RWByteAddressBuffer) #1
;
; declare i32 @dx.op.atomicBinOp.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32) #2
;
; declare i32 @dx.op.dispatchRaysIndex.i32(i32, i8) #0
;
; declare float @dx.op.worldRayOrigin.f32(i32, i8) #0
;
; declare float @dx.op.worldRayDirection.f32(i32, i8) #0
;
; declare float @dx.op.rayTMin.f32(i32) #0
;
; declare float @dx.op.rayTCurrent.f32(i32) #1
;
; declare i32 @dx.op.rayFlags.i32(i32) #0
;
; declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32) #2
