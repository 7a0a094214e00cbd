; passes: inline globaldce

define internal i32 @square(i32 %x) {
  call void @llvm.dbg.value(metadata i32 %x, i64 0, metadata !110, metadata !DIExpression()), !dbg !101
  %y = mul i32 %x, %x, !dbg !102
  ret i32 %y, !dbg !102
}

define i32 @f(i32 %x) {
  %y = call i32 @square(i32 %x), !dbg !201
  ret i32 %y, !dbg !202
}

declare void @llvm.dbg.value(metadata, i64, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: 1, subprograms: !2)
!1 = !DIFile(filename: "a.hlsl", directory: "")
!2 = !{!100, !200}
!3 = !DIBasicType(name: "int", size: 32, align: 32, encoding: DW_ATE_signed)
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !DISubroutineType(types: !{null})
!100 = !DISubprogram(name: "square", scope: !1, file: !1, line: 10, type: !5, isDefinition: true, function: i32 (i32)* @square)
!101 = !DILocation(line: 11, column: 1, scope: !100)
!102 = !DILocation(line: 12, column: 1, scope: !100)
!110 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "x", scope: !100, file: !1, type: !3)
!200 = !DISubprogram(name: "f", scope: !1, file: !1, line: 20, type: !5, isDefinition: true, function: i32 (i32)* @f)
!201 = !DILocation(line: 21, column: 1, scope: !200)
!202 = !DILocation(line: 22, column: 1, scope: !200)

; expected:
; define i32 @f(i32 %x) {
;   call void @llvm.dbg.value(metadata i32 %x, i64 0, metadata !8, metadata !10), !dbg !11  ; var:"x"
;   %1 = mul i32 %x, %x, !dbg !13  ; line:12 col:1
;   br label %2, !dbg !13  ; line:12 col:1
;
; ; <label>:2                                       ; preds = %0
;   ret i32 %1, !dbg !14  ; line:22 col:1
; }
;
; declare void @llvm.dbg.value(metadata, i64, metadata, metadata)
