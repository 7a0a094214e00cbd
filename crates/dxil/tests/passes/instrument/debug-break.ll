; passes: dxil-annotate-with-virtual-regs hlsl-dxil-debugbreak-instrumentation

target triple = "dxil-ms-dx"

define void @main() {
entry:
  call void @dx.op.debugBreak(i32 -2147483615)
  ret void
}

declare void @dx.op.debugBreak(i32)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 10}
!1 = !{!"cs", i32 6, i32 10}
!2 = !{void ()* @main, !"main", null, null, !3}
!3 = !{i32 4, !4}
!4 = !{i32 2, i32 1, i32 1}

; expected:
; InstructionRange: 0 2 main cs
;
; InstructionCount:2
;
; FoundDebugBreak
; define void @main() {
; entry:
;   %0 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 0, i32 0, i32 -2, i8 1 }, i32 0, i1 false)  ; CreateHandleFromBinding(bind,index,nonUniformIndex)
;   %1 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %0, %dx.types.ResourceProperties { i32 4107, i32 0 })  ; AnnotateHandle(handle,props)
;   %2 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %1, i32 2, i32 0, i32 undef, i32 undef, i32 1)  ; AtomicBinOp(handle,atomicOp,offset0,offset1,offset2,newValue)
;   ret void, !pix-dxil-inst-num !0
; }
;
; declare void @dx.op.debugBreak(i32)
;
; declare %dx.types.Handle @dx.op.createHandleFromBinding(i32, %dx.types.ResBind, i32, i1) #0
;
; declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties) #0
;
; declare i32 @dx.op.atomicBinOp.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32) #1
