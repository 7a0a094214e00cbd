; LLVM's instructions, their types, and their attachments.

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%struct.Pair = type { i32, i32 }

@shared = addrspace(3) global [64 x i32] undef

define void @main() {
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %local = alloca [4 x i32]
  %slot = getelementptr [4 x i32], [4 x i32]* %local, i32 0, i32 3
  %place = getelementptr [64 x i32], [64 x i32] addrspace(3)* @shared, i32 0, i32 %id
  %old = atomicrmw add i32 addrspace(3)* %place, i32 1 seq_cst
  %small = trunc i32 %old to i16
  %more = add i16 %small, 1
  %real = uitofp i32 %id to float
  %log = call float @dx.op.unary.f32(i32 23, float %real)
  call void @dx.op.barrier(i32 80, i32 9)
  br label %end
end:
  ret void
}

declare i32 @dx.op.threadId.i32(i32, i32)
declare float @dx.op.unary.f32(i32, float)
declare void @dx.op.barrier(i32, i32)

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.entryPoints = !{!3}
!0 = !{i32 1, i32 0}
!1 = !{i32 1, i32 9}
!2 = !{!"cs", i32 6, i32 0}
!3 = !{void ()* @main, !"main", null, null, !{i32 0, i64 32, i32 4, !{i32 3, i32 1, i32 1}}}

; INSTR.ALLOWED: ret void => unreachable
; INSTR.ALLOWED: ret void => fence seq_cst ret void
; INSTR.ALLOWED: ret void => %lane = extractelement <2 x i32> zeroinitializer, i32 %id ret void
; INSTR.NOREADINGUNINITIALIZED: %small, 1 => %small, undef
; valid: ret void => store i32 undef, i32* %slot ret void
; INSTR.NOIDIVBYZERO: add i16 %small, 1 => sdiv i16 %small, 0
; INSTR.NOUDIVBYZERO: add i16 %small, 1 => udiv i16 %small, 0
; INSTR.INBOUNDSACCESS: i32 0, i32 3 => i32 0, i32 4
; INSTR.PTRBITCAST: ret void => %cast = bitcast [4 x i32]* %local to i32* ret void
; INSTR.STRUCTBITCAST: ret void => %cast = bitcast [4 x i32]* %local to [2 x %struct.Pair]* ret void
; INSTR.MINPRECISONBITCAST: ret void => %cast = bitcast i16 %small to half ret void
; INSTR.NOGENERICPTRADDRSPACECAST: ret void => %cast = addrspacecast i32 addrspace(3)* %place to i32* ret void
; INSTR.FAILTORESLOVETGSMPOINTER: ret void => %one = select i1 true, i32 addrspace(3)* %place, i32 addrspace(3)* %place ret void
; INSTR.EXTRACTVALUE: ret void => %member = extractvalue %struct.Pair zeroinitializer, 0 ret void
; INSTR.ATOMICOPNONGROUPSHAREDORRECORD: add i32 addrspace(3)* %place => add i32* %slot
; INSTR.ATOMICCONST: addrspace(3) global => addrspace(3) constant
; SM.MAXTGSMSIZEONENTRY: 64 x i32 => 8193 x i32
; valid: 64 x i32 => 8192 x i32
; SM.EXPLICITTGSMSIZEONENTRY META.WELLFORMED: i64 32, => i64 32, i32 24, i32 16,
; TYPES.I8: ret void => %byte = trunc i32 %id to i8 ret void
; TYPES.I8: => define void @helper(i8 %byte) { %wide = zext i8 %byte to i32 ret void }
; TYPES.INTWIDTH: ret void => %odd = trunc i32 %id to i24 ret void
; TYPES.NOVECTOR: ret void => %vector = alloca <4 x float> ret void
; TYPES.NOMULTIDIM: ret void => %grid = alloca [2 x [2 x float]] ret void
; TYPES.NOPTRTOPTR: ret void => %pointers = alloca { i32* } ret void
; TYPES.DEFINED: ret void => %pointers = alloca [2 x i32*] ret void
; DECL.DXILNSRESERVED: %struct.Pair => %dx.Pair | ret void => %pair = alloca %dx.Pair ret void

; META.USED: br label %end => br label %end, !prof !0
; META.WELLFORMED: br label %end => br label %end, !llvm.loop !0
; valid: br label %end => br label %end, !llvm.loop !9 | => !9 = distinct !{!9, !{!"llvm.loop.unroll.count", i32 2}}
; META.WELLFORMED: i32 1 seq_cst => i32 1 seq_cst, !tbaa !0
; META.WELLFORMED: i32 1 seq_cst => i32 1 seq_cst, !tbaa !{!"int", !{!"root"}, i64 0}
; valid: i32 1 seq_cst => i32 1 seq_cst, !tbaa !{!9, !9, i64 0} | => !9 = !{!"int", !{!"root"}, i64 0}
; META.VALUERANGE: %id to float => %id to float, !dx.precise !{i32 2}
; INSTR.MINPRECISIONNOTPRECISE: %small, 1 => %small, 1, !dx.precise !{i32 1}
; META.CONTROLFLOWHINTNOTONCONTROLFLOW: %small, 1 => %small, 1, !dx.controlflow.hints !{null, null, i32 1}
; META.INVALIDCONTROLFLOWHINT: label %end => label %end, !dx.controlflow.hints !{null, null, i32 9}
; META.BRANCHFLATTEN: label %end => label %end, !dx.controlflow.hints !{null, null, i32 1, i32 2}
; META.FORCECASEONSWITCH: label %end => label %end, !dx.controlflow.hints !{null, null, i32 5}

; INSTR.OPCONST: (i32 23, => (i32 %id,
; INSTR.ILLEGALDXILOPCODE: (i32 23, => (i32 9999,
; INSTR.OPCODERESERVED: (i32 23, => (i32 226,
; INSTR.EXPDXILOPCODEREQUIRESEXPSM: (i32 23, => (i32 -2147483648,
; INSTR.ILLEGALDXILOPFUNCTION: dx.op.unary.f32 => dx.op.mine.f32
; INSTR.OLOAD: (i32 23, => (i32 30,
; INSTR.CALLOLOAD: (i32 23, => (i32 35,
; SM.OPCODE SM.INCOMPATIBLEOPERATION SM.INCOMPATIBLESTAGE: (i32 80, i32 9) => (i32 80, i32 9) call void @dx.op.discard(i32 82, i1 true) | => declare void @dx.op.discard(i32, i1)
; INSTR.NOINDEFINITELOG: float %real) => float 0x7FF0000000000000)
; INSTR.NOINDEFINITEASIN: 23, float %real) => 16, float 0x7FF0000000000000)
; INSTR.NOINDEFINITEACOS: 23, float %real) => 15, float 0xFFF0000000000000)
; INSTR.NOINDEFINITEDSXY SM.INCOMPATIBLEOPERATION SM.INCOMPATIBLESHADERMODEL SM.INCOMPATIBLETHREADGROUPDIM SM.INCOMPATIBLEDERIVINCOMPUTESHADERMODEL SM.OPCODEININVALIDFUNCTION: 23, float %real) => 83, float 0x7FF0000000000000)
; SM.INCOMPATIBLEDERIVINCOMPUTESHADERMODEL SM.INCOMPATIBLEOPERATION SM.INCOMPATIBLESHADERMODEL SM.INCOMPATIBLETHREADGROUPDIM SM.OPCODEININVALIDFUNCTION: (i32 23, => (i32 83,
; SM.ISSPECIALFLOAT: ret void => %nan = call i1 @dx.op.isSpecialFloat.f16(i32 8, half 0xH0000) ret void | => declare i1 @dx.op.isSpecialFloat.f16(i32, half)
; INSTR.BARRIERMODENOMEMORY: 80, i32 9 => 80, i32 1
; INSTR.BARRIERMODEUSELESSUGROUP: 80, i32 9 => 80, i32 6
