; passes: -O3

define i32 @rewritten(i32 %x) {
  %a = add i32 %x, 1, !dbg !101
  call void @llvm.dbg.value(metadata i32 %a, i64 0, metadata !110, metadata !DIExpression()), !dbg !101
  %b = add i32 %a, 2, !dbg !102
  call void @llvm.dbg.value(metadata i32 %b, i64 0, metadata !111, metadata !DIExpression()), !dbg !102
  ret i32 %b, !dbg !103
}

define i32 @flattened(i1 %c, i32 %x) {
entry:
  call void @llvm.dbg.value(metadata i32 0, i64 0, metadata !210, metadata !DIExpression()), !dbg !201
  br i1 %c, label %then, label %join, !dbg !202
then:
  %y = mul i32 %x, %x, !dbg !203
  call void @llvm.dbg.value(metadata i32 %y, i64 0, metadata !210, metadata !DIExpression()), !dbg !203
  br label %join, !dbg !203
join:
  %z = phi i32 [ %y, %then ], [ %x, %entry ]
  ret i32 %z, !dbg !204
}

define float @bits_dropped(i32 %x) {
  %low = and i32 %x, 65535, !dbg !301
  call void @llvm.dbg.value(metadata i32 %low, i64 0, metadata !310, metadata !DIExpression()), !dbg !301
  %f = call float @dx.op.legacyF16ToF32(i32 131, i32 %low), !dbg !302
  ret float %f, !dbg !303
}

define void @unrolled() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.dbg.value(metadata i32 %i, i64 0, metadata !410, metadata !DIExpression()), !dbg !401
  call void @use(i32 %i), !dbg !402
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 2
  br i1 %again, label %loop, label %done, !dbg !401
done:
  ret void, !dbg !403
}

; The array's memory misses the last assignment.
define i32 @store_dropped(i32 %i, i32 %j) {
  %pair = alloca [2 x i32]
  call void @llvm.dbg.declare(metadata [2 x i32]* %pair, metadata !510, metadata !DIExpression()), !dbg !501
  %p = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 %i
  %q = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 %j
  store i32 %i, i32* %p, !dbg !502
  %x = load i32, i32* %q, !dbg !503
  store i32 0, i32* %p, !dbg !504
  ret i32 %x, !dbg !505
}

declare void @llvm.dbg.value(metadata, i64, metadata, metadata)
declare float @dx.op.legacyF16ToF32(i32, i32)
declare void @use(i32)
declare void @llvm.dbg.declare(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: 1, subprograms: !2)
!1 = !DIFile(filename: "a.hlsl", directory: "")
!2 = !{!100, !200, !300, !400, !500}
!3 = !DIBasicType(name: "int", size: 32, align: 32, encoding: DW_ATE_signed)
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !DISubroutineType(types: !{null})
!6 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, size: 64, align: 32, elements: !{!7})
!7 = !DISubrange(count: 2)
!100 = !DISubprogram(name: "rewritten", scope: !1, file: !1, line: 10, type: !5, isDefinition: true, function: i32 (i32)* @rewritten)
!101 = !DILocation(line: 11, column: 1, scope: !100)
!102 = !DILocation(line: 12, column: 1, scope: !100)
!103 = !DILocation(line: 13, column: 1, scope: !100)
!110 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "a", scope: !100, file: !1, type: !3)
!111 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "b", scope: !100, file: !1, type: !3)
!200 = !DISubprogram(name: "flattened", scope: !1, file: !1, line: 20, type: !5, isDefinition: true, function: i32 (i1, i32)* @flattened)
!201 = !DILocation(line: 21, column: 1, scope: !200)
!202 = !DILocation(line: 22, column: 1, scope: !200)
!203 = !DILocation(line: 23, column: 1, scope: !200)
!204 = !DILocation(line: 24, column: 1, scope: !200)
!210 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "v", scope: !200, file: !1, type: !3)
!300 = !DISubprogram(name: "bits_dropped", scope: !1, file: !1, line: 30, type: !5, isDefinition: true, function: float (i32)* @bits_dropped)
!301 = !DILocation(line: 31, column: 1, scope: !300)
!302 = !DILocation(line: 32, column: 1, scope: !300)
!303 = !DILocation(line: 33, column: 1, scope: !300)
!310 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "low", scope: !300, file: !1, type: !3)
!400 = !DISubprogram(name: "unrolled", scope: !1, file: !1, line: 40, type: !5, isDefinition: true, function: void ()* @unrolled)
!401 = !DILocation(line: 41, column: 1, scope: !400)
!402 = !DILocation(line: 42, column: 1, scope: !400)
!403 = !DILocation(line: 43, column: 1, scope: !400)
!410 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "i", scope: !400, file: !1, type: !3)
!500 = !DISubprogram(name: "store_dropped", scope: !1, file: !1, line: 50, type: !5, isDefinition: true, function: i32 (i32, i32)* @store_dropped)
!501 = !DILocation(line: 51, column: 1, scope: !500)
!502 = !DILocation(line: 52, column: 1, scope: !500)
!503 = !DILocation(line: 53, column: 1, scope: !500)
!504 = !DILocation(line: 54, column: 1, scope: !500)
!505 = !DILocation(line: 55, column: 1, scope: !500)
!510 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "pair", scope: !500, file: !1, type: !6)

; expected:
; define i32 @rewritten(i32 %x) {
;   call void @llvm.dbg.value(metadata i32 undef, i64 0, metadata !11, metadata !13), !dbg !14  ; var:"a"
;   %1 = add i32 %x, 3, !dbg !15  ; line:12 col:1
;   call void @llvm.dbg.value(metadata i32 %1, i64 0, metadata !16, metadata !13), !dbg !15  ; var:"b"
;   ret i32 %1, !dbg !17  ; line:13 col:1
; }
;
; define i32 @flattened(i1 %c, i32 %x) {
; entry:
;   call void @llvm.dbg.value(metadata i32 0, i64 0, metadata !18, metadata !13), !dbg !19  ; var:"v"
;   %y = mul i32 %x, %x, !dbg !20  ; line:23 col:1
;   call void @llvm.dbg.value(metadata i32 undef, i64 0, metadata !18, metadata !13), !dbg !20  ; var:"v"
;   %0 = select i1 %c, i32 %y, i32 %x, !dbg !21  ; line:22 col:1
;   ret i32 %0, !dbg !22  ; line:24 col:1
; }
;
; define float @bits_dropped(i32 %x) {
;   call void @llvm.dbg.value(metadata i32 undef, i64 0, metadata !23, metadata !13), !dbg !24  ; var:"low"
;   %f = call float @dx.op.legacyF16ToF32(i32 131, i32 %x), !dbg !25  ; LegacyF16ToF32(value) line:32 col:1
;   ret float %f, !dbg !26  ; line:33 col:1
; }
;
; define void @unrolled() {
; entry:
;   call void @llvm.dbg.value(metadata i32 0, i64 0, metadata !27, metadata !13), !dbg !28  ; var:"i"
;   call void @use(i32 0), !dbg !29  ; line:42 col:1
;   call void @llvm.dbg.value(metadata i32 1, i64 0, metadata !27, metadata !13), !dbg !28  ; var:"i"
;   call void @use(i32 1), !dbg !29  ; line:42 col:1
;   ret void, !dbg !30  ; line:43 col:1
; }
;
; define i32 @store_dropped(i32 %i, i32 %j) {
;   %pair = alloca [2 x i32]
;   %p = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 %i
;   %q = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 %j
;   store i32 %i, i32* %p, !dbg !31  ; line:52 col:1
;   %x = load i32, i32* %q, !dbg !32  ; line:53 col:1
;   ret i32 %x, !dbg !33  ; line:55 col:1
; }
;
; declare void @llvm.dbg.value(metadata, i64, metadata, metadata)
;
; declare float @dx.op.legacyF16ToF32(i32, i32)
;
; declare void @use(i32)
