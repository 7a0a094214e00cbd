; Of three debug breaks, two threads reach the first and the last.
target triple = "dxil-ms-dx"

define void @main() {
entry:
  call void @dx.op.debugBreak(i32 -2147483615)
  %thread = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  switch i32 %thread, label %end [ i32 5, label %never
                                   i32 1, label %second ]

never:
  call void @dx.op.debugBreak(i32 -2147483615)
  br label %end

second:
  call void @dx.op.debugBreak(i32 -2147483615)
  br label %end

end:
  ret void
}

declare void @dx.op.debugBreak(i32)
declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 10}
!1 = !{!"cs", i32 6, i32 10}
!2 = !{void ()* @main, !"main", null, null, !3}
!3 = !{i32 4, !4}
!4 = !{i32 2, i32 1, i32 1}
