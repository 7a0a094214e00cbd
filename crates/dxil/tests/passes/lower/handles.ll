; passes: dxilgen hlsl-dxil-lower-handle-for-lib finish-lowering

target triple = "dxil-ms-dx"

%"class.RWBuffer<float>" = type { float }
%dx.types.Handle = type { i8* }
%dx.types.ResourceProperties = type { i32, i32 }

@data = external global %"class.RWBuffer<float>"

define void @main() {
  %buffer = load %"class.RWBuffer<float>", %"class.RWBuffer<float>"* @data
  %bare = call %dx.types.Handle @"dx.hl.createhandle..buffer"(i32 0, %"class.RWBuffer<float>" %buffer)
  %handle = call %dx.types.Handle @"dx.hl.annotatehandle..buffer"(i32 14, %dx.types.Handle %bare, %dx.types.ResourceProperties { i32 4106, i32 265 }, %"class.RWBuffer<float>" undef)
  %element = call float* @"dx.hl.subscript.[].rn.float"(i32 0, %dx.types.Handle %handle, i32 7)
  store float 1.000000e+00, float* %element
  ret void
}

declare %dx.types.Handle @"dx.hl.createhandle..buffer"(i32, %"class.RWBuffer<float>") nounwind readnone
declare %dx.types.Handle @"dx.hl.annotatehandle..buffer"(i32, %dx.types.Handle, %dx.types.ResourceProperties, %"class.RWBuffer<float>") nounwind readnone
declare float* @"dx.hl.subscript.[].rn.float"(i32, %dx.types.Handle, i32) nounwind readnone

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.typeAnnotations = !{!3}
!dx.entryPoints = !{!4}
!dx.fnprops = !{!5}
!dx.options = !{!6, !7}

!0 = !{i32 1, i32 0}
!1 = !{i32 1, i32 9}
!2 = !{!"cs", i32 6, i32 0}
!3 = !{i32 1, void ()* @main, !9}
!4 = !{void ()* @main, !"main", null, !11, null}
!5 = !{void ()* @main, i32 5, i32 1, i32 1, i32 1}
!6 = !{i32 64}
!7 = !{i32 -1}
!8 = !{}
!9 = !{!10}
!10 = !{i32 1, !8, !8}
!11 = !{null, !12, null, null}
!12 = !{!13}
!13 = !{i32 0, %"class.RWBuffer<float>"* @data, !"data", i32 -1, i32 -1, i32 1, i32 10, i1 false, i1 false, i1 false, !14}
!14 = !{i32 0, i32 9}

; expected:
; declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #0
;
; declare void @dx.op.bufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8) #1
;
; define void @main() {
;   %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)  ; CreateHandle(resourceClass,rangeId,index,nonUniformIndex)
;   call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %1, i32 7, i32 undef, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, i8 15)  ; BufferStore(handle,coord0,coord1,value0,value1,value2,value3,mask)
;   ret void
; }
