; Two threads choose among heap descriptors through a phi, a select and a local array; the last is far out of range.
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResourceProperties = type { i32, i32 }

define void @main() {
entry:
  %kept = alloca [2 x %dx.types.Handle]
  %thread = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %isFirst = icmp eq i32 %thread, 0
  %one = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 1, i1 false, i1 false)
  %two = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 2, i1 false, i1 false)
  %unchosen = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 0, i1 false, i1 false)
  br i1 %isFirst, label %first, label %join

first:
  br label %join

join:
  %merged = phi %dx.types.Handle [ %one, %first ], [ %unchosen, %entry ]
  %selected = select i1 %isFirst, %dx.types.Handle %merged, %dx.types.Handle %two
  %element = getelementptr [2 x %dx.types.Handle], [2 x %dx.types.Handle]* %kept, i32 0, i32 %thread
  store %dx.types.Handle %selected, %dx.types.Handle* %element
  %loaded = load %dx.types.Handle, %dx.types.Handle* %element
  %converted = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %loaded)
  %buffer = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %converted, %dx.types.ResourceProperties { i32 4107, i32 0 })
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %buffer, i32 0, i32 undef, i32 1, i32 undef, i32 undef, i32 undef, i8 1, i32 4)

  %huge = add i32 %thread, 536870912
  %far = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 %huge, i1 false, i1 true)
  %passed = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %far)
  %farBuffer = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %passed, %dx.types.ResourceProperties { i32 4107, i32 0 })
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %farBuffer, i32 0, i32 undef, i32 1, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  ret void
}

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32)
declare %dx.types.Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1)
declare %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32, %dx.types.Handle)
declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties)
declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2, !3}

!0 = !{i32 1, i32 6}
!1 = !{!"lib", i32 6, i32 6}
!2 = !{null, !"", null, null, null}
!3 = !{void ()* @main, !"main", null, null, !4}
!4 = !{i32 8, i32 5, i32 4, !5}
!5 = !{i32 2, i32 1, i32 1}
