; passes: sroa

define i32 @joined(i1 %c, i32 %x) {
entry:
  %v = alloca i32
  call void @llvm.dbg.declare(metadata i32* %v, metadata !110, metadata !DIExpression()), !dbg !101
  store i32 1, i32* %v, !dbg !101
  br i1 %c, label %then, label %join, !dbg !102
then:
  store i32 %x, i32* %v, !dbg !103
  br label %join, !dbg !103
join:
  %y = load i32, i32* %v, !dbg !104
  ret i32 %y, !dbg !104
}

; Nothing reads it after the join, so no phi is made, and neither value may go on showing.
define void @unread(i1 %c, i32 %x) {
entry:
  %v = alloca i32
  call void @llvm.dbg.declare(metadata i32* %v, metadata !210, metadata !DIExpression()), !dbg !201
  store i32 1, i32* %v, !dbg !201
  br i1 %c, label %then, label %join, !dbg !202
then:
  store i32 %x, i32* %v, !dbg !203
  br label %join, !dbg !203
join:
  ret void, !dbg !204
}

define void @pieces(i32 %x) {
  %pair = alloca [2 x i32]
  call void @llvm.dbg.declare(metadata [2 x i32]* %pair, metadata !310, metadata !DIExpression()), !dbg !301
  %second = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 1
  store i32 %x, i32* %second, !dbg !302
  ret void, !dbg !303
}

declare void @llvm.dbg.declare(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: 1, subprograms: !2)
!1 = !DIFile(filename: "a.hlsl", directory: "")
!2 = !{!100, !200, !300}
!3 = !DIBasicType(name: "int", size: 32, align: 32, encoding: DW_ATE_signed)
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !DISubroutineType(types: !{null})
!6 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, size: 64, align: 32, elements: !{!7})
!7 = !DISubrange(count: 2)
!100 = !DISubprogram(name: "joined", scope: !1, file: !1, line: 10, type: !5, isDefinition: true, function: i32 (i1, i32)* @joined)
!101 = !DILocation(line: 11, column: 1, scope: !100)
!102 = !DILocation(line: 12, column: 1, scope: !100)
!103 = !DILocation(line: 13, column: 1, scope: !100)
!104 = !DILocation(line: 14, column: 1, scope: !100)
!110 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "v", scope: !100, file: !1, type: !3)
!200 = !DISubprogram(name: "unread", scope: !1, file: !1, line: 20, type: !5, isDefinition: true, function: void (i1, i32)* @unread)
!201 = !DILocation(line: 21, column: 1, scope: !200)
!202 = !DILocation(line: 22, column: 1, scope: !200)
!203 = !DILocation(line: 23, column: 1, scope: !200)
!204 = !DILocation(line: 24, column: 1, scope: !200)
!210 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "v", scope: !200, file: !1, type: !3)
!300 = !DISubprogram(name: "pieces", scope: !1, file: !1, line: 30, type: !5, isDefinition: true, function: void (i32)* @pieces)
!301 = !DILocation(line: 31, column: 1, scope: !300)
!302 = !DILocation(line: 32, column: 1, scope: !300)
!303 = !DILocation(line: 33, column: 1, scope: !300)
!310 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "pair", scope: !300, file: !1, type: !6)

; expected:
; define i32 @joined(i1 %c, i32 %x) {
; entry:
;   call void @llvm.dbg.value(metadata i32 1, i64 0, metadata !9, metadata !11), !dbg !12  ; var:"v"
;   br i1 %c, label %then, label %join, !dbg !13  ; line:12 col:1
;
; then:                                             ; preds = %entry
;   call void @llvm.dbg.value(metadata i32 %x, i64 0, metadata !9, metadata !11), !dbg !12  ; var:"v"
;   br label %join, !dbg !14  ; line:13 col:1
;
; join:                                             ; preds = %then, %entry
;   %0 = phi i32 [ %x, %then ], [ 1, %entry ]
;   call void @llvm.dbg.value(metadata i32 %0, i64 0, metadata !9, metadata !11), !dbg !12  ; var:"v"
;   ret i32 %0, !dbg !15  ; line:14 col:1
; }
;
; define void @unread(i1 %c, i32 %x) {
; entry:
;   call void @llvm.dbg.value(metadata i32 1, i64 0, metadata !16, metadata !11), !dbg !17  ; var:"v"
;   br i1 %c, label %then, label %join, !dbg !18  ; line:22 col:1
;
; then:                                             ; preds = %entry
;   call void @llvm.dbg.value(metadata i32 %x, i64 0, metadata !16, metadata !11), !dbg !17  ; var:"v"
;   br label %join, !dbg !19  ; line:23 col:1
;
; join:                                             ; preds = %then, %entry
;   call void @llvm.dbg.value(metadata i32 undef, i64 0, metadata !16, metadata !11), !dbg !17  ; var:"v"
;   ret void, !dbg !20  ; line:24 col:1
; }
;
; define void @pieces(i32 %x) {
;   call void @llvm.dbg.value(metadata i32 %x, i64 0, metadata !21, metadata !25), !dbg !26  ; var:"pair"
;   ret void, !dbg !27  ; line:33 col:1
; }
;
; declare void @llvm.dbg.declare(metadata, metadata, metadata)
;
; declare void @llvm.dbg.value(metadata, i64, metadata, metadata) #0
