;
; Input signature:
;
; Name                 Index   Mask Register SysValue  Format   Used
; -------------------- ----- ------ -------- -------- ------- ------
; no parameters
;
; Output signature:
;
; Name                 Index   Mask Register SysValue  Format   Used
; -------------------- ----- ------ -------- -------- ------- ------
; no parameters
; shader debug name: 0316b1832dc87c000c7ad464ed9eded1.pdb
; shader hash: 0316b1832dc87c000c7ad464ed9eded1
;
; Pipeline Runtime Information: 
;
;PSVRuntimeInfo:
; Compute Shader
; NumThreads=(1,1,1)
; MinimumExpectedWaveLaneCount: 0
; MaximumExpectedWaveLaneCount: 4294967295
; UsesViewID: false
; SigInputElements: 0
; SigOutputElements: 0
; SigPatchConstOrPrimElements: 0
; SigInputVectors: 0
; SigOutputVectors[0]: 0
; SigOutputVectors[1]: 0
; SigOutputVectors[2]: 0
; SigOutputVectors[3]: 0
; EntryFunctionName: main
;
;
; Buffer Definitions:
;
; Resource bind info for output
; {
;
;   float2 $Element;                                  ; Offset:    0 Size:     8
;
; }
;
;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind  Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ------
; output                                UAV  struct         r/w      U0             u0     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%"class.RWStructuredBuffer<vector<float, 2> >" = type { <2 x float> }

define void @main() {
  %output_UAV_structbuf = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false), !dbg !52 ; line:7 col:35  ; CreateHandle(resourceClass,rangeId,index,nonUniformIndex)
  %1 = call i32 @dx.op.threadId.i32(i32 93, i32 0), !dbg !55 ; line:6 col:16  ; ThreadId(component)
  call void @llvm.dbg.value(metadata i32 %1, i64 0, metadata !56, metadata !57), !dbg !58 ; var:"id" !DIExpression() func:"main"
  %2 = uitofp i32 %1 to float, !dbg !55 ; line:6 col:16
  call void @llvm.dbg.value(metadata float %2, i64 0, metadata !59, metadata !60), !dbg !61 ; var:"p" !DIExpression(DW_OP_bit_piece, 0, 32) func:"main"
  call void @llvm.dbg.value(metadata float %2, i64 0, metadata !62, metadata !60), !dbg !63 ; var:"p" !DIExpression(DW_OP_bit_piece, 0, 32) func:"scale"
  call void @llvm.dbg.value(metadata float 0x3FB99999A0000000, i64 0, metadata !59, metadata !65), !dbg !61 ; var:"p" !DIExpression(DW_OP_bit_piece, 32, 32) func:"main"
  call void @llvm.dbg.value(metadata float 0x3FB99999A0000000, i64 0, metadata !62, metadata !65), !dbg !63 ; var:"p" !DIExpression(DW_OP_bit_piece, 32, 32) func:"scale"
  call void @llvm.dbg.value(metadata i32 0, i64 0, metadata !66, metadata !57), !dbg !67 ; var:"i" !DIExpression() func:"main"
  %3 = icmp eq i32 %1, 0, !dbg !68 ; line:7 col:24
  br i1 %3, label %._crit_edge, label %.lr.ph.preheader, !dbg !69 ; line:7 col:5

.lr.ph.preheader:                                 ; preds = %0
  br label %.lr.ph, !dbg !67 ; line:7 col:15

.lr.ph:                                           ; preds = %.lr.ph, %.lr.ph.preheader
  %i.0 = phi i32 [ %7, %.lr.ph ], [ 0, %.lr.ph.preheader ]
  call void @llvm.dbg.value(metadata i32 %i.0, i64 0, metadata !66, metadata !57), !dbg !67 ; var:"i" !DIExpression() func:"main"
  %4 = fmul fast float %2, 0x3FB99999A0000000, !dbg !70 ; line:3 col:34
  %5 = uitofp i32 %i.0 to float, !dbg !71 ; line:7 col:58
  %6 = fadd fast float %5, %4, !dbg !72 ; line:7 col:56
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %output_UAV_structbuf, i32 %i.0, i32 0, float %6, float %6, float undef, float undef, i8 3), !dbg !73 ; line:7 col:45  ; BufferStore(uav,coord0,coord1,value0,value1,value2,value3,mask)
  %7 = add nuw i32 %i.0, 1, !dbg !74 ; line:7 col:31
  call void @llvm.dbg.value(metadata i32 %7, i64 0, metadata !66, metadata !57), !dbg !67 ; var:"i" !DIExpression() func:"main"
  %exitcond = icmp eq i32 %7, %1, !dbg !69 ; line:7 col:5
  br i1 %exitcond, label %._crit_edge.loopexit, label %.lr.ph, !dbg !69 ; line:7 col:5

._crit_edge.loopexit:                             ; preds = %.lr.ph
  br label %._crit_edge, !dbg !75 ; line:8 col:1

._crit_edge:                                      ; preds = %._crit_edge.loopexit, %0
  ret void, !dbg !75 ; line:8 col:1
}

; Function Attrs: nounwind readnone
declare void @llvm.dbg.value(metadata, i64, metadata, metadata) #0

; Function Attrs: nounwind readnone
declare i32 @dx.op.threadId.i32(i32, i32) #0

; Function Attrs: nounwind readonly
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #1

; Function Attrs: nounwind
declare void @dx.op.bufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8) #2

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind readonly }
attributes #2 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!30, !31}
!llvm.ident = !{!32}
!dx.source.contents = !{!33}
!dx.source.defines = !{!2}
!dx.source.mainFileName = !{!34}
!dx.source.args = !{!35}
!dx.version = !{!36}
!dx.valver = !{!37}
!dx.shaderModel = !{!38}
!dx.resources = !{!39}
!dx.typeAnnotations = !{!43, !46}
!dx.entryPoints = !{!49}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, producer: "dxc(private) 1.9.0.0 (private, 00000000)", isOptimized: false, runtimeVersion: 0, emissionKind: 1, enums: !2, subprograms: !3, globals: !17)
!1 = !DIFile(filename: "pairs.hlsl", directory: "")
!2 = !{}
!3 = !{!4, !9}
!4 = !DISubprogram(name: "main", scope: !1, file: !1, line: 5, type: !5, isLocal: false, isDefinition: true, scopeLine: 5, flags: DIFlagPrototyped, isOptimized: false, function: void ()* @main)
!5 = !DISubroutineType(types: !6)
!6 = !{null, !7}
!7 = !DIDerivedType(tag: DW_TAG_typedef, name: "uint", file: !1, baseType: !8)
!8 = !DIBasicType(name: "unsigned int", size: 32, align: 32, encoding: DW_ATE_unsigned)
!9 = !DISubprogram(name: "scale", linkageName: "\01?scale@@YAMUPair@@@Z", scope: !1, file: !1, line: 3, type: !10, isLocal: false, isDefinition: true, scopeLine: 3, flags: DIFlagPrototyped, isOptimized: false)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !13}
!12 = !DIBasicType(name: "float", size: 32, align: 32, encoding: DW_ATE_float)
!13 = !DICompositeType(tag: DW_TAG_structure_type, name: "Pair", file: !1, line: 2, size: 64, align: 32, elements: !14)
!14 = !{!15, !16}
!15 = !DIDerivedType(tag: DW_TAG_member, name: "a", scope: !13, file: !1, line: 2, baseType: !12, size: 32, align: 32)
!16 = !DIDerivedType(tag: DW_TAG_member, name: "b", scope: !13, file: !1, line: 2, baseType: !12, size: 32, align: 32, offset: 32)
!17 = !{!18}
!18 = !DIGlobalVariable(name: "output", linkageName: "\01?output@@3V?$RWStructuredBuffer@V?$vector@M$01@@@@A", scope: !0, file: !1, line: 1, type: !19, isLocal: false, isDefinition: true)
!19 = !DICompositeType(tag: DW_TAG_class_type, name: "RWStructuredBuffer<vector<float, 2> >", file: !1, line: 1, size: 64, align: 32, elements: !2, templateParams: !20)
!20 = !{!21}
!21 = !DITemplateTypeParameter(name: "element", type: !22)
!22 = !DICompositeType(tag: DW_TAG_class_type, name: "vector<float, 2>", file: !1, line: 1, size: 64, align: 32, elements: !23, templateParams: !26)
!23 = !{!24, !25}
!24 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !22, file: !1, line: 1, baseType: !12, size: 32, align: 32, flags: DIFlagPublic)
!25 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !22, file: !1, line: 1, baseType: !12, size: 32, align: 32, offset: 32, flags: DIFlagPublic)
!26 = !{!27, !28}
!27 = !DITemplateTypeParameter(name: "element", type: !12)
!28 = !DITemplateValueParameter(name: "element_count", type: !29, value: i32 2)
!29 = !DIBasicType(name: "int", size: 32, align: 32, encoding: DW_ATE_signed)
!30 = !{i32 2, !"Dwarf Version", i32 4}
!31 = !{i32 2, !"Debug Info Version", i32 3}
!32 = !{!"dxc(private) 1.9.0.0 (private, 00000000)"}
!33 = !{!"pairs.hlsl", !"RWStructuredBuffer<float2> output;\0Astruct Pair { float a, b; };\0Afloat scale(Pair p) { return p.a * p.b; }\0A[numthreads(1, 1, 1)]\0Avoid main(uint id : SV_DispatchThreadID) {\0A    Pair p = { id, 0.1 };\0A    for (uint i = 0; i < id; i++) output[i] = scale(p) + i;\0A}\0A"}
!34 = !{!"pairs.hlsl"}
!35 = !{!"-E", !"main", !"-T", !"cs_6_0", !"-Zi", !"-Qembed_debug"}
!36 = !{i32 1, i32 0}
!37 = !{i32 1, i32 9}
!38 = !{!"cs", i32 6, i32 0}
!39 = !{null, !40, null, null}
!40 = !{!41}
!41 = !{i32 0, %"class.RWStructuredBuffer<vector<float, 2> >"* undef, !"output", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !42}
!42 = !{i32 1, i32 8}
!43 = !{i32 0, %"class.RWStructuredBuffer<vector<float, 2> >" undef, !44}
!44 = !{i32 8, !45}
!45 = !{i32 6, !"h", i32 3, i32 0, i32 7, i32 9}
!46 = !{i32 1, void ()* @main, !47}
!47 = !{!48}
!48 = !{i32 0, !2, !2}
!49 = !{void ()* @main, !"main", null, !39, !50}
!50 = !{i32 0, i64 16, i32 4, !51}
!51 = !{i32 1, i32 1, i32 1}
!52 = !DILocation(line: 7, column: 35, scope: !53)
!53 = distinct !DILexicalBlock(scope: !54, file: !1, line: 7, column: 5)
!54 = distinct !DILexicalBlock(scope: !4, file: !1, line: 7, column: 5)
!55 = !DILocation(line: 6, column: 16, scope: !4)
!56 = !DILocalVariable(tag: DW_TAG_arg_variable, name: "id", arg: 1, scope: !4, file: !1, line: 5, type: !7)
!57 = !DIExpression()
!58 = !DILocation(line: 5, column: 16, scope: !4)
!59 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "p", scope: !4, file: !1, line: 6, type: !13)
!60 = !DIExpression(DW_OP_bit_piece, 0, 32)
!61 = !DILocation(line: 6, column: 10, scope: !4)
!62 = !DILocalVariable(tag: DW_TAG_arg_variable, name: "p", arg: 1, scope: !9, file: !1, line: 3, type: !13)
!63 = !DILocation(line: 3, column: 18, scope: !9, inlinedAt: !64)
!64 = distinct !DILocation(line: 7, column: 47, scope: !53)
!65 = !DIExpression(DW_OP_bit_piece, 32, 32)
!66 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "i", scope: !54, file: !1, line: 7, type: !7)
!67 = !DILocation(line: 7, column: 15, scope: !54)
!68 = !DILocation(line: 7, column: 24, scope: !53)
!69 = !DILocation(line: 7, column: 5, scope: !54)
!70 = !DILocation(line: 3, column: 34, scope: !9, inlinedAt: !64)
!71 = !DILocation(line: 7, column: 58, scope: !53)
!72 = !DILocation(line: 7, column: 56, scope: !53)
!73 = !DILocation(line: 7, column: 45, scope: !53)
!74 = !DILocation(line: 7, column: 31, scope: !53)
!75 = !DILocation(line: 8, column: 1, scope: !4)
