; passes: dxil-dbg-value-to-dbg-declare

define void @f(i32 %x) {
  call void @llvm.dbg.value(metadata i32 %x, i64 0, metadata !110, metadata !DIExpression()), !dbg !101
  call void @use(i32 1), !dbg !102
  call void @llvm.dbg.value(metadata i32 3, i64 0, metadata !110, metadata !DIExpression()), !dbg !105
  ret void, !dbg !106
}

declare void @llvm.dbg.value(metadata, i64, metadata, metadata)
declare void @use(i32)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: 1, subprograms: !2)
!1 = !DIFile(filename: "a.hlsl", directory: "")
!2 = !{!100}
!3 = !DIBasicType(name: "int", size: 32, align: 32, encoding: DW_ATE_signed)
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !DISubroutineType(types: !{null})
!100 = !DISubprogram(name: "f", scope: !1, file: !1, line: 10, type: !5, isDefinition: true, function: void (i32)* @f)
!101 = !DILocation(line: 11, column: 1, scope: !100)
!102 = !DILocation(line: 12, column: 1, scope: !100)
!105 = !DILocation(line: 15, column: 1, scope: !100)
!106 = !DILocation(line: 16, column: 1, scope: !100)
!110 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "a", scope: !100, file: !1, type: !3)

; expected:
; define void @f(i32 %x) {
;   %1 = alloca [1 x i32]
;   call void @llvm.dbg.declare(metadata [1 x i32]* %1, metadata !7, metadata !9), !dbg !10  ; var:"a"
;   %2 = getelementptr inbounds [1 x i32], [1 x i32]* %1, i32 0, i32 0
;   store i32 %x, i32* %2
;   call void @use(i32 1), !dbg !11  ; line:12 col:1
;   store i32 3, i32* %2
;   ret void, !dbg !12  ; line:16 col:1
; }
;
; declare void @llvm.dbg.value(metadata, i64, metadata, metadata)
;
; declare void @use(i32)
;
; declare void @llvm.dbg.declare(metadata, metadata, metadata) #0
