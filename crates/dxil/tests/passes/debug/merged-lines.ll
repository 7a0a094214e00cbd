; passes: dxil-gvn-hoist mldst-motion merge-tails
; An instruction that stands for one in each arm belongs to neither line.

define void @f(i1 %c, i32 %x, i32* %p) {
entry:
  br i1 %c, label %then, label %else, !dbg !101
then:
  %a = mul i32 %x, %x, !dbg !102
  %up = add i32 %a, 1, !dbg !102
  store i32 %up, i32* %p, !dbg !102
  br label %join
else:
  %b = mul i32 %x, %x, !dbg !103
  %far = add i32 %b, 2, !dbg !103
  store i32 %far, i32* %p, !dbg !103
  br label %join
join:
  ret void, !dbg !104
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: 1, subprograms: !2)
!1 = !DIFile(filename: "a.hlsl", directory: "")
!2 = !{!100}
!3 = !DIBasicType(name: "int", size: 32, align: 32, encoding: DW_ATE_signed)
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !DISubroutineType(types: !{null})
!100 = !DISubprogram(name: "f", scope: !1, file: !1, line: 10, type: !5, isDefinition: true, function: void (i1, i32, i32*)* @f)
!101 = !DILocation(line: 11, column: 1, scope: !100)
!102 = !DILocation(line: 12, column: 1, scope: !100)
!103 = !DILocation(line: 13, column: 1, scope: !100)
!104 = !DILocation(line: 14, column: 1, scope: !100)

; expected:
; define void @f(i1 %c, i32 %x, i32* %p) {
; entry:
;   %a = mul i32 %x, %x
;   br i1 %c, label %then, label %else, !dbg !7  ; line:11 col:1
;
; then:                                             ; preds = %entry
;   br label %join
;
; else:                                             ; preds = %entry
;   br label %join
;
; join:                                             ; preds = %else, %then
;   %0 = phi i32 [ 2, %else ], [ 1, %then ]
;   %1 = add i32 %a, %0
;   store i32 %1, i32* %p
;   ret void, !dbg !8  ; line:14 col:1
; }
