target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }

define void @main() {
  %handle = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 0, i1 true, i1 false)
  ret void
}

declare %dx.types.Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1) readnone nounwind

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.entryPoints = !{!3}
!0 = !{i32 1, i32 6}
!1 = !{i32 1, i32 9}
!2 = !{!"cs", i32 6, i32 6}
!3 = !{void ()* @main, !"main", null, null, !{i32 0, i64 2147483648, i32 4, !{i32 1, i32 1, i32 1}}}

; INSTR.OPCONST META.FLAGSUSAGE: i1 true, => i1 undef,
