; Operations on textures.

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%dx.types.Dimensions = type { i32, i32, i32, i32 }
%Texture = type { float }
%Sampler = type { i32 }

define void @main() {
  %flat = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %other = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 1, i32 1, i1 false)
  %target = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %plain = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 3, i32 0, i32 0, i1 false)
  %comparing = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 3, i32 1, i32 1, i1 false)
  %sampled = call %dx.types.ResRet.f32 @dx.op.sampleBias.f32(i32 61, %dx.types.Handle %flat, %dx.types.Handle %plain, float 0.5, float 0.25, float undef, float undef, i32 7, i32 -8, i32 undef, float 2.0, float undef)
  %compared = call %dx.types.ResRet.f32 @dx.op.sampleCmpLevelZero.f32(i32 65, %dx.types.Handle %flat, %dx.types.Handle %comparing, float 0.0, float 0.0, float undef, float undef, i32 0, i32 0, i32 undef, float 1.0)
  %gathered = call %dx.types.ResRet.f32 @dx.op.textureGather.f32(i32 73, %dx.types.Handle %flat, %dx.types.Handle %plain, float 1.0, float 1.0, float undef, float undef, i32 0, i32 0, i32 0)
  %level = call float @dx.op.calculateLOD.f32(i32 81, %dx.types.Handle %flat, %dx.types.Handle %plain, float 0.0, float 0.0, float undef, i1 true)
  %texel = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %target, i32 undef, i32 5, i32 6, i32 undef, i32 undef, i32 undef, i32 undef)
  call void @dx.op.textureStore.f32(i32 67, %dx.types.Handle %target, i32 0, i32 0, i32 undef, float 1.0, float 1.0, float 1.0, float 3.0, i8 15)
  %size = call %dx.types.Dimensions @dx.op.getDimensions(i32 72, %dx.types.Handle %flat, i32 0)
  %height = extractvalue %dx.types.Dimensions %size, 1
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %dx.types.ResRet.f32 @dx.op.sampleBias.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float, float)
declare %dx.types.ResRet.f32 @dx.op.sampleCmpLevelZero.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float)
declare %dx.types.ResRet.f32 @dx.op.textureGather.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32)
declare float @dx.op.calculateLOD.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, i1)
declare %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i32)
declare void @dx.op.textureStore.f32(i32, %dx.types.Handle, i32, i32, i32, float, float, float, float, i8)
declare %dx.types.Dimensions @dx.op.getDimensions(i32, %dx.types.Handle, i32)

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.entryPoints = !{!3}
!0 = !{i32 1, i32 0}
!1 = !{i32 1, i32 9}
!2 = !{!"ps", i32 6, i32 0}
!3 = !{void ()* @main, !"main", null, !{!{!4, !5}, !{!6}, null, !{!7, !8}}, null}
!4 = !{i32 0, %Texture* undef, !"flat", i32 0, i32 0, i32 1, i32 2, i32 0, !{i32 0, i32 9}}
!5 = !{i32 1, %Texture* undef, !"other", i32 0, i32 1, i32 1, i32 10, i32 0, !{i32 0, i32 9}}
!6 = !{i32 0, %Texture* undef, !"target", i32 0, i32 0, i32 1, i32 2, i1 false, i1 false, i1 false, !{i32 0, i32 9}}
!7 = !{i32 0, %Sampler* undef, !"plain", i32 0, i32 0, i32 1, i32 0, null}
!8 = !{i32 1, %Sampler* undef, !"comparing", i32 0, i32 1, i32 1, i32 1, null}

; INSTR.IMMBIASFORSAMPLEB: float 2.0 => float 16.0
; INSTR.TEXTUREOFFSET: i32 7, i32 -8 => i32 8, i32 -8
; INSTR.RESOURCEOFFSETMISS: i32 7, i32 -8 => i32 7, i32 undef
; INSTR.RESOURCEOFFSETTOOMANY: i32 -8, i32 undef => i32 -8, i32 0
; INSTR.RESOURCECOORDINATEMISS: float 0.25 => float undef
; INSTR.RESOURCECOORDINATETOOMANY: float 0.25, float undef => float 0.25, float 0.0
; INSTR.SAMPLERMODEFORSAMPLE: %plain, float 0.5 => %comparing, float 0.5
; INSTR.SAMPLERMODEFORSAMPLEC: Handle %comparing => Handle %plain
; INSTR.SAMPLERMODEFORLOD: %plain, float 0.0 => %comparing, float 0.0
; INSTR.SAMPLECOMPTYPE: i32 2, i32 0, !{i32 0, i32 9} => i32 2, i32 0, !{i32 0, i32 5}
; INSTR.RESOURCECLASSFORSAMPLERGATHER: 61, %dx.types.Handle %flat => 61, %dx.types.Handle %target
; INSTR.RESOURCEKINDFORSAMPLE: 61, %dx.types.Handle %flat => 61, %dx.types.Handle %other
; INSTR.RESOURCEKINDFORSAMPLEC: 65, %dx.types.Handle %flat => 65, %dx.types.Handle %other
; INSTR.RESOURCEKINDFORGATHER: 73, %dx.types.Handle %flat => 73, %dx.types.Handle %other
; INSTR.RESOURCEKINDFORCALCLOD: 81, %dx.types.Handle %flat => 81, %dx.types.Handle %other
; INSTR.RESOURCEKINDFORTEXTURELOAD: %target, i32 undef => %other, i32 undef
; INSTR.RESOURCEKINDFORTEXTURESTORE INSTR.RESOURCECLASSFORUAVSTORE: %target, i32 0 => %other, i32 0
; INSTR.RESOURCEKINDFORGETDIM: %flat, i32 0) => %plain, i32 0)
; INSTR.MIPONUAVLOAD: i32 undef, i32 5 => i32 0, i32 5
; INSTR.OFFSETONUAVLOAD: i32 6, i32 undef, i32 undef, i32 undef => i32 6, i32 undef, i32 1, i32 1
; INSTR.SAMPLEINDEXFORLOAD2DMS: %target, i32 undef => %other, i32 undef | i32 10, i32 0 => i32 3, i32 0
; INSTR.WRITEMASKFORTYPEDUAVSTORE: float 3.0, i8 15 => float undef, i8 7
; INSTR.UNDEFRESULTFORGETDIMENSION: %size, 1 => %size, 2
; INSTR.MIPLEVELFORGETDIMENSION: %flat, i32 0) => %other, i32 0) | %size, 1 => %size, 0
; INSTR.DXILSTRUCTUSEROUTOFBOUND: { i32, i32, i32, i32 } => { i32, i32, i32, i32, i32, i32 } | %size, 1 => %size, 5

; DXC's validator asks for a flag if a load's first offset varies, but not for its second.
; INSTR.TEXTUREOFFSET: ret void => %near = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %flat, i32 0, i32 0, i32 0, i32 undef, i32 0, i32 %height, i32 undef) ret void
