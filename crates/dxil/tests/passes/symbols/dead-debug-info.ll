; passes: strip-dead-debug-info print-module

@kept = global i32 0

define void @f() {
  ret void, !dbg !8
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, subprograms: !2, globals: !3)
!1 = !DIFile(filename: "a.hlsl", directory: "")
!2 = !{!5, !6, !7}
!3 = !{!10, !11}
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !DISubprogram(name: "f", file: !1, function: void ()* @f)
!6 = !DISubprogram(name: "inlined", file: !1)
!7 = !DISubprogram(name: "deleted", file: !1)
!8 = !DILocation(line: 2, scope: !6, inlinedAt: !9)
!9 = !DILocation(line: 5, scope: !5)
!10 = !DIGlobalVariable(name: "kept", variable: i32* @kept)
!11 = !DIGlobalVariable(name: "gone")

; expected:
;
; @kept = global i32 0
;
; define void @f() {
;   ret void, !dbg !11  ; line:2 col:0
; }
;
; !llvm.dbg.cu = !{!0}
; !llvm.module.flags = !{!7}
; !dx.version = !{!8}
; !dx.valver = !{!8}
; !dx.shaderModel = !{!9}
; !dx.entryPoints = !{!10}
;
; !0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: 0, subprograms: !2, globals: !5)
; !1 = !DIFile(filename: "a.hlsl", directory: "")
; !2 = !{!3, !4}
; !3 = !DISubprogram(name: "f", scope: null, file: !1, isLocal: false, isDefinition: true, isOptimized: false, function: void ()* @f)
; !4 = !DISubprogram(name: "inlined", scope: null, file: !1, isLocal: false, isDefinition: true, isOptimized: false)
; !5 = !{!6}
; !6 = !DIGlobalVariable(name: "kept", scope: null, isLocal: false, isDefinition: true, variable: i32* @kept)
; !7 = !{i32 2, !"Debug Info Version", i32 3}
; !8 = !{i32 1, i32 9}
; !9 = !{!"lib", i32 6, i32 9}
; !10 = !{null, !"", null, null, null}
; !11 = !DILocation(line: 2, scope: !4, inlinedAt: !12)
; !12 = !DILocation(line: 5, scope: !3)
; @kept = global i32 0
;
; define void @f() {
;   ret void, !dbg !8  ; line:2 col:0
; }
