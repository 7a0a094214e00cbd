; A pixel shader's signatures, and the operations on them.

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

define void @main() {
  %u = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 0, i32 undef)
  %centroid = call float @dx.op.evalCentroid.f32(i32 89, i32 1, i32 0, i8 1)
  %covered = call i32 @dx.op.coverage.i32(i32 91)
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float %u)
  ret void
}

declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32)
declare float @dx.op.evalCentroid.f32(i32, i32, i32, i8)
declare i32 @dx.op.coverage.i32(i32)
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float)

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.entryPoints = !{!3}
!0 = !{i32 1, i32 2}
!1 = !{i32 1, i32 9}
!2 = !{!"ps", i32 6, i32 2}
!3 = !{void ()* @main, !"main", !{!{!4, !5, !6}, !{!7, !8}, null}, null, null}
!4 = !{i32 0, !"SV_Position", i8 9, i8 3, !{i32 0}, i8 4, i32 1, i8 4, i32 0, i8 0, null}
!5 = !{i32 1, !"UV", i8 9, i8 0, !{i32 0}, i8 2, i32 1, i8 2, i32 1, i8 0, null}
!6 = !{i32 2, !"EXTRA", i8 9, i8 0, !{i32 0}, i8 2, i32 1, i8 1, i32 1, i8 2, null}
!7 = !{i32 0, !"SV_Target", i8 9, i8 16, !{i32 0}, i8 0, i32 1, i8 3, i32 0, i8 0, null}
!8 = !{i32 1, !"SV_Depth", i8 9, i8 17, !{i32 0}, i8 0, i32 1, i8 1, i32 -1, i8 -1, null}
!9 = !{i32 3, !"SV_Barycentrics", i8 9, i8 28, !{i32 0}, i8 3, i32 1, i8 3, i32 -1, i8 -1, null}

; META.SEMANTICLEN: !"EXTRA" => !""
; META.NOSEMANTICOVERLAP: !"EXTRA" => !"uv"
; META.WELLFORMED: i8 2, i32 1, i8 1 => i8 2, i32 2, i8 1
; META.WELLFORMED: => !dx.viewIdState = !{!10} !10 = !{[3 x i32] [i32 7, i32 3, i32 1]}
; META.WELLFORMED: => !dx.viewIdState = !{!10} !10 = !{[2 x i32] [i32 9, i32 0]}
; valid: => !dx.viewIdState = !{!10} !10 = !{[3 x i32] [i32 1, i32 3, i32 1]}
; META.SIGNATURECOMPTYPE META.SIGNATUREDATAWIDTH: !"EXTRA", i8 9 => !"EXTRA", i8 0
; META.INTEGERINTERPMODE: !"EXTRA", i8 9 => !"EXTRA", i8 5
; META.SEMANTICCOMPTYPE: !"SV_Depth", i8 9 => !"SV_Depth", i8 5
; META.INTERPMODEVALID: i8 4, i32 1, i8 4 => i8 8, i32 1, i8 4
; META.INTERPMODEINONEROW: i8 2, i32 1, i8 1 => i8 1, i32 1, i8 1
; META.SIGNATUREOVERLAP: i32 1, i8 2, null => i32 1, i8 1, null
; META.SIGNATUREOUTOFRANGE: i32 1, i8 2, null => i32 32, i8 2, null
; META.SIGNATUREDATAWIDTH: !"EXTRA", i8 9 => !"EXTRA", i8 8 | null, null} => null, !{i32 0, i64 8388608}}
; META.SIGNATUREILLEGALCOMPONENTORDER: !"UV", i8 9, i8 0 => !"SV_ClipDistance", i8 9, i8 6
; META.SIGNATUREINDEXCONFLICT: !{i32 0}, i8 2, i32 1, i8 1, i32 1, i8 2 => !{i32 0, i32 1}, i8 4, i32 2, i8 1, i32 0, i8 2
; META.SEMANTICSHOULDBEALLOCATED: i32 1, i8 2, null => i32 -1, i8 -1, null
; META.SEMANTICSHOULDNOTBEALLOCATED: i8 1, i32 -1, i8 -1 => i8 1, i32 5, i8 0
; META.SEMANTICINDEXMAX: i8 3, !{i32 0} => i8 3, !{i32 1}
; META.SYSTEMVALUEROWS: i8 17, !{i32 0}, i8 0, i32 1 => i8 17, !{i32 0, i32 1}, i8 0, i32 2
; META.DUPLICATESYSVALUE META.NOSEMANTICOVERLAP META.SIGNATUREOVERLAP: !{!4, !5, !6} => !{!4, !5, !6, !4}
; META.SEMAKINDVALID SM.SEMANTIC: !"EXTRA", i8 9, i8 0 => !"SV_ViewID", i8 9, i8 27
; SM.SEMANTIC: !"EXTRA", i8 9, i8 0 => !"SV_VertexID", i8 9, i8 1
; SM.STREAMINDEXRANGE: i32 1, i8 2, null => i32 1, i8 2, !{i32 0, i32 1}
; META.CLIPCULLMAXROWS: !"EXTRA", i8 9, i8 0, !{i32 0}, i8 2, i32 1, i8 1, i32 1 => !"SV_ClipDistance", i8 9, i8 6, !{i32 0, i32 1, i32 2}, i8 2, i32 3, i8 1, i32 2
; META.CLIPCULLMAXCOMPONENTS META.SIGNATUREOUTOFRANGE: !"EXTRA", i8 9, i8 0, !{i32 0}, i8 2, i32 1, i8 1 => !"SV_ClipDistance", i8 9, i8 6, !{i32 0}, i8 2, i32 1, i8 9
; META.BARYCENTRICSINTERPOLATION META.FLAGSUSAGE: !6} => !6, !9} | i8 3, i32 1, i8 3 => i8 1, i32 1, i8 3
; META.BARYCENTRICSFLOAT3 META.FLAGSUSAGE: !6} => !6, !9} | i8 3, i32 1, i8 3 => i8 3, i32 1, i8 2
; META.BARYCENTRICSTWOPERSPECTIVES META.FLAGSUSAGE META.NOSEMANTICOVERLAP: !6} => !6, !9, !9}
; SM.NOINTERPMODE: i8 16, !{i32 0}, i8 0 => i8 16, !{i32 0}, i8 2
; SM.NOPSOUTPUTIDX: i8 16, !{i32 0}, i8 0, i32 1 => i8 16, !{i32 0, i32 1}, i8 0, i32 2
; SM.PSTARGETINDEXMATCHESROW: i8 16, !{i32 0} => i8 16, !{i32 1}
; SM.PSTARGETCOL0: i8 3, i32 0, i8 0 => i8 3, i32 0, i8 1
; SM.PSOUTPUTSEMANTIC SM.SEMANTIC SM.UNDEFINEDOUTPUT: !"SV_Target", i8 9, i8 16 => !"COLOR", i8 9, i8 0
; SM.PSCONSISTENTINTERP: !"SV_Depth", i8 9, i8 17 => !"SV_DepthLessEqual", i8 9, i8 18
; SM.PSMULTIPLEDEPTHSEMANTIC META.NOSEMANTICOVERLAP SM.UNDEFINEDOUTPUT: !{!7, !8} => !{!7, !8, !8}
; SM.UNDEFINEDOUTPUT: i32 5, i32 1 => i32 5, i32 0
; SM.VIEWIDNEEDSSLOT META.FLAGSUSAGE META.WELLFORMED: coverage.i32(i32 91 => viewID.i32(i32 138 | coverage.i32 => viewID.i32 | !{i32 0}, i8 2, i32 1, i8 1 => !{i32 0}, i8 2, i32 31, i8 1

; INSTR.OPERANDRANGE: i32 4, i32 1, i32 0 => i32 4, i32 1, i32 1
; INSTR.OPCONSTRANGE: i32 4, i32 1, i32 0 => i32 4, i32 3, i32 0
; SM.OPERAND: i8 0, i32 undef => i8 0, i32 0
; INSTR.CANNOTPULLPOSITION: i32 89, i32 1 => i32 89, i32 0
; INSTR.EVALINTERPOLATIONMODE: !{i32 0}, i8 2 => !{i32 0}, i8 1
; INSTR.ATTRIBUTEATVERTEXNOINTERPOLATION META.FLAGSUSAGE: evalCentroid.f32(i32 89, i32 1, i32 0, i8 1 => attributeAtVertex.f32(i32 137, i32 1, i32 0, i8 1, i8 0 | evalCentroid.f32(i32, i32, i32, i8) => attributeAtVertex.f32(i32, i32, i32, i8, i8)
; SM.PSCOVERAGEANDINNERCOVERAGE META.FLAGSUSAGE: ret void => %inner = call i32 @dx.op.innerCoverage.i32(i32 92) ret void | => declare i32 @dx.op.innerCoverage.i32(i32)
; INSTR.SIGNATUREOPERATIONNOTINENTRY: => define void @helper() { %covered = call i32 @dx.op.coverage.i32(i32 91) ret void }
; INSTR.BARRIERMODEFORNONCS SM.INCOMPATIBLEOPERATION SM.INCOMPATIBLESTAGE SM.INCOMPATIBLEREQUIRESGROUP: ret void => call void @dx.op.barrier(i32 80, i32 9) ret void | => declare void @dx.op.barrier(i32, i32)
; SM.TGSMUNSUPPORTED SM.INCOMPATIBLEOPERATION SM.INCOMPATIBLEREQUIRESGROUP: ret void => store i32 0, i32 addrspace(3)* @shared ret void | => @shared = addrspace(3) global i32 undef
