; passes: add-discriminators add-discriminators print-module

define i32 @one_line(i1 %c) {
entry:
  br i1 %c, label %a, label %b, !dbg !2
a:
  ret i32 1, !dbg !2
b:
  ret i32 2, !dbg !3
}

!0 = !DIFile(filename: "a.hlsl", directory: "")
!1 = !DISubprogram(name: "one_line", file: !0, line: 1, function: i32 (i1)* @one_line)
!2 = !DILocation(line: 2, column: 3, scope: !1)
!3 = !DILocation(line: 3, column: 3, scope: !1)

; expected:
;
; define i32 @one_line(i1 %c) {
; entry:
;   br i1 %c, label %a, label %b, !dbg !3  ; line:2 col:3
;
; a:                                                ; preds = %entry
;   ret i32 1, !dbg !6  ; line:2 col:3
;
; b:                                                ; preds = %entry
;   ret i32 2, !dbg !8  ; line:3 col:3
; }
;
; !dx.version = !{!0}
; !dx.valver = !{!0}
; !dx.shaderModel = !{!1}
; !dx.entryPoints = !{!2}
;
; !0 = !{i32 1, i32 9}
; !1 = !{!"lib", i32 6, i32 9}
; !2 = !{null, !"", null, null, null}
; !3 = !DILocation(line: 2, column: 3, scope: !4)
; !4 = !DISubprogram(name: "one_line", scope: null, file: !5, line: 1, isLocal: false, isDefinition: true, isOptimized: false, function: i32 (i1)* @one_line)
; !5 = !DIFile(filename: "a.hlsl", directory: "")
; !6 = !DILocation(line: 2, column: 3, scope: !7)
; !7 = !DILexicalBlockFile(scope: !4, file: !5, discriminator: 1)
; !8 = !DILocation(line: 3, column: 3, scope: !4)
; define i32 @one_line(i1 %c) {
; entry:
;   br i1 %c, label %a, label %b, !dbg !0  ; line:2 col:3
;
; a:                                                ; preds = %entry
;   ret i32 1, !dbg !3  ; line:2 col:3
;
; b:                                                ; preds = %entry
;   ret i32 2, !dbg !5  ; line:3 col:3
; }
