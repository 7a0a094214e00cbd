; passes: uniform-waves

define void @main() {
  %group = call i32 @dx.op.groupId.i32(i32 94, i32 0)
  %thread = call i32 @dx.op.threadIdInGroup.i32(i32 95, i32 0)
  %just_group = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %group, i8 3, i8 1)
  call void @use(i32 %just_group)
  %also_group = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %group)
  call void @use(i32 %also_group)
  %counts_lanes = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %group, i8 0, i8 1)
  call void @use(i32 %counts_lanes)
  %divergent = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %thread, i8 3, i8 1)
  call void @use(i32 %divergent)
  br label %loop
loop:
  %i = phi i32 [ 0, %0 ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %thread
  br i1 %again, label %loop, label %done
  ; Lanes leave in different rounds.
done:
  %last_round = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %next, i8 3, i8 1)
  call void @use(i32 %last_round)
  ret void
}

declare i32 @dx.op.groupId.i32(i32, i32)
declare i32 @dx.op.threadIdInGroup.i32(i32, i32)
declare i32 @dx.op.waveActiveOp.i32(i32, i32, i8, i8)
declare void @use(i32)
declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 5}
!1 = !{!"cs", i32 6, i32 5}
!2 = !{void ()* @main, !"main", null, null, !3}
!3 = !{i32 4, !{i32 8, i32 1, i32 1}}

; expected:
; define void @main() {
;   %group = call i32 @dx.op.groupId.i32(i32 94, i32 0)  ; GroupId(component)
;   %thread = call i32 @dx.op.threadIdInGroup.i32(i32 95, i32 0)  ; ThreadIdInGroup(component)
;   call void @use(i32 %group)
;   call void @use(i32 %group)
;   %counts_lanes = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %group, i8 0, i8 1)  ; WaveActiveOp(value,op,sop)
;   call void @use(i32 %counts_lanes)
;   %divergent = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %thread, i8 3, i8 1)  ; WaveActiveOp(value,op,sop)
;   call void @use(i32 %divergent)
;   br label %loop
;
; loop:                                             ; preds = %loop, %0
;   %i = phi i32 [ 0, %0 ], [ %next, %loop ]
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %i, %thread
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %loop
;   %last_round = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %next, i8 3, i8 1)  ; WaveActiveOp(value,op,sop)
;   call void @use(i32 %last_round)
;   ret void
; }
;
; declare i32 @dx.op.groupId.i32(i32, i32)
;
; declare i32 @dx.op.threadIdInGroup.i32(i32, i32)
;
; declare i32 @dx.op.waveActiveOp.i32(i32, i32, i8, i8)
;
; declare void @use(i32)
;
; declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)
