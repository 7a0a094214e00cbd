; A library of ray-tracing shaders.

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.HitObject = type { i8* }
%dx.types.ResourceProperties = type { i32, i32 }
%Scene = type { i32 }
%Payload = type { float }

@scene = external constant %dx.types.Handle

define void @generate() {
  %payload = alloca %Payload
  %object = load %dx.types.Handle, %dx.types.Handle* @scene
  %bare = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %object)
  %scene = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %bare, %dx.types.ResourceProperties { i32 16, i32 0 })
  %hit = call %dx.types.HitObject @dx.op.hitObject_TraceRay.Payload(i32 262, %dx.types.Handle %scene, i32 0, i32 255, i32 0, i32 0, i32 0, float 0.0, float 0.0, float 0.0, float 0.0, float 0.0, float 0.0, float 1.0, float 9.0, %Payload* %payload)
  %root = call i32 @dx.op.hitObject_LoadLocalRootTableConstant(i32 288, %dx.types.HitObject %hit, i32 12)
  call void @dx.op.maybeReorderThread(i32 268, %dx.types.HitObject %hit, i32 undef, i32 0)
  %query = call i32 @dx.op.allocateRayQuery(i32 178, i32 0)
  %wide = call i32 @dx.op.allocateRayQuery2(i32 258, i32 1024, i32 1)
  ret void
}

define void @shade(%Payload* %payload, %Payload* %attributes) {
  ret void
}

declare %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32, %dx.types.Handle)
declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties)
declare %dx.types.HitObject @dx.op.hitObject_TraceRay.Payload(i32, %dx.types.Handle, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, %Payload*)
declare i32 @dx.op.hitObject_LoadLocalRootTableConstant(i32, %dx.types.HitObject, i32)
declare void @dx.op.maybeReorderThread(i32, %dx.types.HitObject, i32, i32)
declare i32 @dx.op.allocateRayQuery(i32, i32)
declare i32 @dx.op.allocateRayQuery2(i32, i32, i32)

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.entryPoints = !{!3, !4, !5}
!0 = !{i32 1, i32 9}
!1 = !{i32 1, i32 9}
!2 = !{!"lib", i32 6, i32 9}
!3 = !{null, !"", null, !{!{!6}, null, null, null}, !{i32 0, i64 33554432}}
!4 = !{void ()* @generate, !"generate", null, null, !{i32 8, i32 7}}
!5 = !{void (%Payload*, %Payload*)* @shade, !"shade", null, null, !{i32 8, i32 10, i32 6, i32 4, i32 7, i32 4}}
!6 = !{i32 0, %Scene* bitcast (%dx.types.Handle* @scene to %Scene*), !"scene", i32 0, i32 0, i32 1, i32 16, i32 0, !{i32 0, i32 4}}

; INSTR.RESOURCEUSER: %bare = => %kept = alloca %dx.types.Handle store %dx.types.Handle %object, %dx.types.Handle* %kept %bare =
; INSTR.RESOURCEMAPTOSINGLEENTRY META.FLAGSUSAGE: !{!6}, null => !{!6, !7}, null | => !7 = !{i32 1, %Scene* bitcast (%dx.types.Handle* @scene to %Scene*), !"twin", i32 0, i32 1, i32 1, i32 11, i32 0, null}
; INSTR.RESOURCEKINDFORTRACERAY: { i32 16, i32 0 } => { i32 11, i32 0 }
; INSTR.UNDEFHITOBJECT: %hit, i32 12 => undef, i32 12
; INSTR.PARAMMULTIPLE: i32 12) => i32 13)
; INSTR.MAYREORDERTHREADUNDEFCOHERENCEHINTPARAM: i32 undef, i32 0) => i32 undef, i32 3)
; DECL.ALLOCATERAYQUERYFLAGSARECONST: 178, i32 0 => 178, i32 %root
; DECL.ALLOCATERAYQUERY2FLAGSARECONST: i32 1024 => i32 %root
; DECL.ALLOWOPACITYMICROMAPSEXPECTEDGIVENFORCEOMM2STATE: 1024, i32 1 => 1024, i32 0
; SM.RAYSHADERPAYLOADSIZE: i32 6, i32 4 => i32 6, i32 0
; SM.RAYSHADERSIGNATURES: !"shade", null => !"shade", !{!{!{i32 0, !"A", i8 9, i8 0, !{i32 0}, i8 0, i32 1, i8 1, i32 0, i8 0, null}}, null, null}
; DECL.PAYLOADSTRUCT: (%Payload* => (float*
; DECL.ATTRSTRUCT: %Payload* %attributes => float* %attributes | %Payload*)* => float*)*
; DECL.PARAMSTRUCT DECL.EXTRAARGS: (%Payload* => (float* | i32 8, i32 10 => i32 8, i32 12
; DECL.EXTRAARGS: i32 8, i32 10 => i32 8, i32 11
; DECL.SHADERMISSINGARG: , %Payload* %attributes) => ) | , %Payload*)* => )*
; SM.INCOMPATIBLESHADERMODEL SM.INCOMPATIBLEOPERATION SM.OPCODE: i32 6, i32 9 => i32 6, i32 8 | !0 = !{i32 1, i32 9} => !0 = !{i32 1, i32 8}
; CONTAINER.PARTMATCHES: part RDAT byte 40 = 90
; CONTAINER.PARTMISSING: part RDAT removed
; CONTAINER.PARTINVALID: part VERS added
