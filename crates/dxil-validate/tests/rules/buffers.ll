; Declared resources, handles to them, and buffers.

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%dx.types.CBufRet.f32 = type { float, float, float, float }
%Typed = type { <4 x float> }
%Items = type { float }
%Constants = type { float, [2 x float] }
%Sampler = type { i32 }

define void @main() {
  %typed = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %items = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 1, i1 false)
  %raw = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 2, i1 false)
  %constants = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 3, i1 false)
  %row = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %constants, i32 2)
  %loaded = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %typed, i32 0, i32 undef)
  %status = extractvalue %dx.types.ResRet.f32 %loaded, 4
  %mapped = call i1 @dx.op.checkAccessFullyMapped.i32(i32 71, i32 %status)
  %next = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %items, i8 1)
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %items, i32 %next, i32 0, float 1.0, float undef, float undef, float undef, i8 1)
  %word = call %dx.types.ResRet.f32 @dx.op.rawBufferLoad.f32(i32 139, %dx.types.Handle %raw, i32 8, i32 undef, i8 1, i32 4)
  %old = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %raw, i32 0, i32 0, i32 undef, i32 undef, i32 1)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32, %dx.types.Handle, i32)
declare %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32, %dx.types.Handle, i32, i32)
declare %dx.types.ResRet.f32 @dx.op.rawBufferLoad.f32(i32, %dx.types.Handle, i32, i32, i8, i32)
declare i1 @dx.op.checkAccessFullyMapped.i32(i32, i32)
declare i32 @dx.op.bufferUpdateCounter(i32, %dx.types.Handle, i8)
declare void @dx.op.bufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8)
declare i32 @dx.op.atomicBinOp.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32)

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.entryPoints = !{!3}
!0 = !{i32 1, i32 2}
!1 = !{i32 1, i32 9}
!2 = !{!"cs", i32 6, i32 2}
!dx.typeAnnotations = !{!9}
!3 = !{void ()* @main, !"main", null, !{!{!4}, !{!5, !6}, !{!7}, !{!8}}, !{i32 0, i64 4112, i32 4, !{i32 1, i32 1, i32 1}}}
!4 = !{i32 0, %Typed* undef, !"typed", i32 0, i32 0, i32 1, i32 10, i32 0, !{i32 0, i32 9}}
!5 = !{i32 0, %Items* undef, !"items", i32 0, i32 1, i32 1, i32 12, i1 false, i1 true, i1 false, !{i32 1, i32 4}}
!6 = !{i32 1, %Items* undef, !"raw", i32 0, i32 2, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!7 = !{i32 0, %Constants* undef, !"constants", i32 0, i32 3, i32 1, i32 36, null}
!8 = !{i32 0, %Sampler* undef, !"sampler", i32 0, i32 4, i32 1, i32 0, null}
!9 = !{i32 0, %Constants undef, !{i32 36, !{i32 6, !"scale", i32 3, i32 0, i32 7, i32 9}, !{i32 6, !"weights", i32 3, i32 16, i32 7, i32 9}}}

; META.DENSERESIDS: !8 = !{i32 0 => !8 = !{i32 1
; META.WELLFORMED: %Sampler* undef => i32 0
; META.VALIDSAMPLERMODE: i32 4, i32 1, i32 0, null => i32 4, i32 1, i32 3, null
; META.COHERENCENOTONAPPENDCONSUME: i1 false, i1 true => i1 true, i1 true
; META.STRUCTBUFALIGNMENT: !{i32 1, i32 4} => !{i32 1, i32 6}
; META.STRUCTBUFALIGNMENTOUTOFBOUND: !{i32 1, i32 4} => !{i32 1, i32 2052}
; META.TEXTURETYPE: <4 x float> => <4 x double>
; SM.ROVONLYINPS: i1 true, i1 false => i1 true, i1 true
; SM.INVALIDTEXTUREKINDONUAV INSTR.RESOURCEKINDFORBUFFERLOADSTORE: i32 11, i1 false, i1 false, i1 false, null => i32 5, i1 false, i1 false, i1 false, !{i32 0, i32 9}
; SM.INVALIDSAMPLERFEEDBACKTYPE INSTR.RESOURCEKINDFORBUFFERLOADSTORE: i32 11, i1 false, i1 false, i1 false, null => i32 17, i1 false, i1 false, i1 false, !{i32 2, i32 2}
; SM.INVALIDRESOURCEKIND INSTR.RESOURCEKINDFORBUFFERLOADSTORE: i32 10, i32 0 => i32 14, i32 0
; SM.INVALIDRESOURCECOMPTYPE: !{i32 0, i32 9} => !{i32 0, i32 1}
; SM.SAMPLECOUNTONLYON2DMS: i32 10, i32 0 => i32 10, i32 4
; SM.COUNTERONLYONSTRUCTBUF: i32 11, i1 false, i1 false => i32 11, i1 false, i1 true
; SM.RESOURCERANGEOVERLAP: !"items", i32 0, i32 1, i32 1 => !"items", i32 0, i32 1, i32 2
; INSTR.REORDERCOHERENTREQUIRESSM69: i1 false, null} => i1 false, !{i32 4, i1 true}}
; SM.CBUFFERTEMPLATETYPEMUSTBESTRUCT: %Constants* undef => float* undef
; SM.CBUFFERSIZE: i32 36, null => i32 65537, null
; SM.CBUFFEROFFSETOVERLAP: i32 3, i32 0, i32 7 => i32 3, i32 20, i32 7
; SM.CBUFFERELEMENTOVERFLOW: i32 3, i32 16 => i32 3, i32 32
; SM.CBUFFERARRAYOFFSETALIGNMENT: i32 3, i32 16 => i32 3, i32 4

; INSTR.OPCONSTRANGE: i8 0, i32 0, i32 0 => i8 0, i32 0, i32 7
; INSTR.OPCONSTRANGE INSTR.HANDLENOTFROMCREATEHANDLE: i8 0, i32 0, i32 0 => i8 0, i32 5, i32 0
; SM.OPCODEININVALIDFUNCTION: i32 1, i32 2} => i32 1, i32 6} | i32 6, i32 2} => i32 6, i32 6}
; INSTR.HANDLENOTFROMCREATEHANDLE: %old = => %one = select i1 %mapped, %dx.types.Handle %raw, %dx.types.Handle %raw %old = | 78, %dx.types.Handle %raw => 78, %dx.types.Handle %one
; INSTR.NOREADINGUNINITIALIZED: 78, %dx.types.Handle %raw => 78, %dx.types.Handle undef
; INSTR.CBUFFEROUTOFBOUND: %constants, i32 2 => %constants, i32 3
; INSTR.CBUFFERCLASSFORCBUFFERHANDLE: %constants, i32 2 => %typed, i32 2
; INSTR.RESOURCECLASSFORLOAD INSTR.RESOURCEKINDFORBUFFERLOADSTORE: %typed, i32 0 => %constants, i32 0
; INSTR.RESOURCEKINDFORBUFFERLOADSTORE: %raw, i32 8 => %typed, i32 8
; INSTR.COORDINATECOUNTFORRAWTYPEDBUF: %typed, i32 0, i32 undef => %typed, i32 0, i32 0
; INSTR.COORDINATECOUNTFORSTRUCTBUF: %next, i32 0 => %next, i32 undef
; INSTR.CONSTALIGNFORRAWBUF: i8 1, i32 4) => i8 1, i32 %next)
; SM.64BITRAWBUFFERLOADSTORE: %dx.types.ResRet.f32 @dx.op.rawBufferLoad.f32 => %dx.types.ResRet.f64 @dx.op.rawBufferLoad.f64 | %Items = => %dx.types.ResRet.f64 = type { double, double, double, double, i32 } %Items =
; INSTR.RESOURCECLASSFORUAVSTORE INSTR.WRITEMASKFORTYPEDUAVSTORE: %items, i32 %next, i32 0 => %typed, i32 %next, i32 undef
; INSTR.WRITEMASKGAPFORUAV: float 1.0, float undef => float undef, float 1.0 | undef, i8 1) => undef, i8 2)
; INSTR.WRITEMASKMATCHVALUEFORUAVSTORE: float 1.0, float undef => float 1.0, float 1.0
; INSTR.UNDEFINEDVALUEFORUAVSTORE: undef, i8 1) => undef, i8 3)
; INSTR.CHECKACCESSFULLYMAPPED: 71, i32 %status => 71, i32 0
; INSTR.ATOMICINTRINNONUAV: 78, %dx.types.Handle %raw => 78, %dx.types.Handle %typed
; INSTR.BUFFERUPDATECOUNTERONUAV SM.COUNTERONLYONSTRUCTBUF INSTR.BUFFERUPDATECOUNTERONRESHASCOUNTER: %items, i8 1 => %typed, i8 1
; INSTR.BUFFERUPDATECOUNTERONRESHASCOUNTER: i1 false, i1 true => i1 false, i1 false
; INSTR.ONLYONEALLOCCONSUME: ret void => %back = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %items, i8 -1) ret void
; INSTR.DXILSTRUCTUSER: ret void => %kept = alloca %dx.types.ResRet.f32 ret void

; A root signature without parameters:
; CONTAINER.ROOTSIGNATUREINCOMPATIBLE: => !dx.rootSignature = !{!10} !10 = !{[24 x i8] c"\02\00\00\00\00\00\00\00\18\00\00\00\00\00\00\00\18\00\00\00\00\00\00\00"}
