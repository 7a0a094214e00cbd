; passes: strip-nondebug

define void @f(i32 %x) {
  %home = alloca i32
  call void @llvm.dbg.declare(metadata i32* %home, metadata !7, metadata !DIExpression()), !dbg !6
  call void @llvm.dbg.value(metadata i32 %x, i64 0, metadata !8, metadata !DIExpression()), !dbg !6
  ret void, !dbg !6
}

declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, i64, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: 1, subprograms: !2)
!1 = !DIFile(filename: "a.hlsl", directory: "")
!2 = !{!5}
!3 = !DIBasicType(name: "int", size: 32, align: 32, encoding: DW_ATE_signed)
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !DISubprogram(name: "f", scope: !1, file: !1, line: 1, isDefinition: true, function: void (i32)* @f)
!6 = !DILocation(line: 2, column: 1, scope: !5)
!7 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "in_memory", scope: !5, file: !1, type: !3)
!8 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "in_register", scope: !5, file: !1, type: !3)

; expected:
; define void @f(i32) {
;   %2 = alloca i32
;   call void @llvm.dbg.declare(metadata i32* %2, metadata !5, metadata !7), !dbg !8  ; var:"in_memory"
;   call void @llvm.dbg.value(metadata i32 %0, i64 0, metadata !9, metadata !7), !dbg !8  ; var:"in_register"
;   ret void, !dbg !8  ; line:2 col:1
; }
;
; declare void @llvm.dbg.declare(metadata, metadata, metadata)
;
; declare void @llvm.dbg.value(metadata, i64, metadata, metadata)
