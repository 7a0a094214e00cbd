; Wave sizes, barriers, and what an entry point can call.

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

define void @main() {
  call void @dx.op.barrierByMemoryType(i32 244, i32 1, i32 4)
  call void @helper(i32 0)
  ret void
}

define internal void @helper(i32 %flags) {
  %slope = call float @dx.op.unary.f32(i32 83, float 1.0)
  ret void
}

declare void @dx.op.barrierByMemoryType(i32, i32, i32)
declare float @dx.op.unary.f32(i32, float)

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.entryPoints = !{!3}
!0 = !{i32 1, i32 8}
!1 = !{i32 1, i32 9}
!2 = !{!"cs", i32 6, i32 8}
!3 = !{void ()* @main, !"main", null, null, !{i32 4, !{i32 8, i32 2, i32 1}, i32 23, !{i32 16, i32 64, i32 32}}}

; SM.WAVESIZEVALUE: i32 16, => i32 12,
; SM.WAVESIZEALLZEROWHENUNDEFINED: i32 16, => i32 0,
; SM.WAVESIZEMAXANDPREFERREDZEROWHENNORANGE: i32 64, => i32 0,
; SM.WAVESIZEMAXGREATERTHANMIN: i32 64, => i32 8,
; SM.WAVESIZEPREFERREDINRANGE: i32 32} => i32 128}
; SM.WAVESIZERANGEEXPECTSTHREEPARAMS: i32 32} => i32 32, i32 0}
; SM.WAVESIZENEEDSCONSTANTOPERANDS: i32 32} => !"32"}
; SM.WAVESIZETAGDUPLICATE: i32 23, => i32 23, !{i32 4, i32 0, i32 0}, i32 23,
; SM.WAVESIZEEXPECTSONEPARAM: i32 23, => i32 11,
; SM.WAVESIZENEEDSSM66OR67: i32 23, !{i32 16, i32 64, i32 32} => i32 11, !{i32 16}
; SM.WAVESIZERANGENEEDSSM68PLUS SM.INCOMPATIBLEOPERATION SM.INCOMPATIBLESHADERMODEL SM.OPCODE: i32 8} => i32 7}
; SM.WAVESIZEONCOMPUTEORNODE: !"cs" => !"ps"
; SM.INCOMPATIBLETHREADGROUPDIM SM.INCOMPATIBLECALLINENTRY: i32 8, i32 2 => i32 8, i32 3
; SM.INCOMPATIBLESTAGE SM.INCOMPATIBLEOPERATION: 244, i32 1, i32 4 => 244, i32 1, i32 8 | i32 8} => i32 9}
; INSTR.BARRIERFLAGINVALID: 244, i32 1 => 244, i32 17
; INSTR.BARRIERREQUIRESNODE SM.INCOMPATIBLEOPERATION SM.INCOMPATIBLESTAGE: 244, i32 1 => 244, i32 4
; INSTR.BARRIERNONCONSTANTFLAGARGUMENT: %slope = => call void @dx.op.barrierByMemoryType(i32 244, i32 %flags, i32 4) %slope =
