; What LLVM itself asks of a module.

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

@table = internal constant [2 x i32] [i32 1, i32 2]

define void @main() {
entry:
  %first = load i32, i32* getelementptr ([2 x i32], [2 x i32]* @table, i32 0, i32 0)
  br i1 true, label %side, label %join
side:
  %sum = add i32 %first, 1
  br label %join
join:
  %either = phi i32 [ %first, %entry ], [ %sum, %side ]
  ret void
}

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.entryPoints = !{!3}
!0 = !{i32 1, i32 0}
!1 = !{i32 1, i32 9}
!2 = !{!"cs", i32 6, i32 0}
!3 = !{void ()* @main, !"main", null, null, !{i32 4, !{i32 1, i32 1, i32 1}}}

; BITCODE.VALID: ret void => %late = add i32 %sum, 1 ret void
; BITCODE.VALID: add i32 %first => add i32 %sum
; BITCODE.VALID: i32 [ %first, %entry ], => i32
; BITCODE.VALID: [ %first, %entry ] => [ %sum, %entry ]
; BITCODE.VALID: %either = phi => %early = add i32 1, 1 %either = phi
; BITCODE.VALID: ret void => br label %entry
; BITCODE.VALID: ret void => switch i32 %either, label %end [ i32 1, label %end i32 1, label %end ] end: ret void
; BITCODE.VALID: i32 0, i32 0) => i32 0, i32 0), !range !{i32 3, i32 3}
; valid: i32 0, i32 0) => i32 0, i32 0), !range !{i32 0, i32 3}
; BITCODE.VALID: @main() { => @main() readnone readonly {
; BITCODE.VALID: @main() { => @main() optnone {
; BITCODE.VALID: internal constant => common constant
; BITCODE.VALID: => !llvm.ident = !{!0}
; BITCODE.VALID: => !llvm.module.flags = !{!9, !9} !9 = !{i32 2, !"twice", i32 1}
; BITCODE.VALID: => !llvm.dbg.cu = !{!0}
; BITCODE.VALID: %first, 1 => %first, 1, !dbg !9 | => !9 = !DILocation(line: 1, scope: !0)
; BITCODE.VALID: %first, 1 => %first, 1, !dbg !9 | => !9 = !DILocation(line: 1, scope: !8) !8 = distinct !DILexicalBlock(scope: !8)
; BITCODE.VALID: => declare void @llvm.lifetime.start(i32)
