; passes: constprop
; A row past the end of its element, and a bias of 16, are valid only while they are not constants.

%dx.types.Handle = type { i8* }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }

define void @main() {
  %row = add i32 1, 1
  %bias = fmul fast float 8.0, 2.0
  %u = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 %row, i8 0, i32 undef)
  %v = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 1, i8 0, i32 undef)
  %texel = call %dx.types.ResRet.f32 @dx.op.sampleBias.f32(i32 61, %dx.types.Handle undef, %dx.types.Handle undef, float %u, float %v, float undef, float undef, i32 0, i32 0, i32 undef, float %bias, float undef)
  %red = extractvalue %dx.types.ResRet.f32 %texel, 0
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %red)
  ret void
}

declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32)
declare %dx.types.ResRet.f32 @dx.op.sampleBias.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float, float)
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 0}
!1 = !{!"ps", i32 6, i32 0}
!2 = !{void ()* @main, !"main", !3, null, null}
!3 = !{!{!4}, !{!5}, null}
!4 = !{i32 0, !"A", i8 9, i8 0, !{i32 0, i32 1}, i8 2, i32 2, i8 1, i32 0, i8 0, null}
!5 = !{i32 0, !"SV_Target", i8 9, i8 16, !{i32 0}, i8 0, i32 1, i8 1, i32 0, i8 0, null}

; expected:
; define void @main() {
;   %1 = add i32 2, 0
;   %u = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 %1, i8 0, i32 undef)  ; LoadInput(inputSigId,rowIndex,colIndex,gsVertexAxis)
;   %v = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 1, i8 0, i32 undef)  ; LoadInput(inputSigId,rowIndex,colIndex,gsVertexAxis)
;   %2 = fadd float 1.600000e+01, 0.000000e+00
;   %texel = call %dx.types.ResRet.f32 @dx.op.sampleBias.f32(i32 61, %dx.types.Handle undef, %dx.types.Handle undef, float %u, float %v, float undef, float undef, i32 0, i32 0, i32 undef, float %2, float undef)  ; SampleBias(handle,sampler,coord0,coord1,coord2,coord3,offset0,offset1,offset2,bias,clamp)
;   %red = extractvalue %dx.types.ResRet.f32 %texel, 0
;   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %red)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
;   ret void
; }
;
; declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32)
;
; declare %dx.types.ResRet.f32 @dx.op.sampleBias.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float, float)
;
; declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float)
