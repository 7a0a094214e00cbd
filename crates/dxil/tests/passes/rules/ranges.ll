; passes: instcombine
; The group is 8 by 1 by 1.

define void @main() {
  %x = call i32 @dx.op.threadIdInGroup.i32(i32 95, i32 0)
  %always = icmp ult i32 %x, 8
  call void @use.bool(i1 %always)
  %depends = icmp ult i32 %x, 7
  call void @use.bool(i1 %depends)
  %just_x = and i32 %x, 7
  call void @use(i32 %just_x)
  %zero = call i32 @dx.op.threadIdInGroup.i32(i32 95, i32 1)
  call void @use(i32 %zero)
  %lane = call i32 @dx.op.waveGetLaneIndex(i32 111)
  %any_wave = icmp ult i32 %lane, 128
  call void @use.bool(i1 %any_wave)
  %some_waves = icmp ult i32 %lane, 64
  call void @use.bool(i1 %some_waves)
  ret void
}

declare i32 @dx.op.threadIdInGroup.i32(i32, i32)
declare void @use.bool(i1)
declare void @use(i32)
declare i32 @dx.op.waveGetLaneIndex(i32)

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
;   %x = call i32 @dx.op.threadIdInGroup.i32(i32 95, i32 0)  ; ThreadIdInGroup(component)
;   call void @use.bool(i1 true)
;   %depends = icmp ult i32 %x, 7
;   call void @use.bool(i1 %depends)
;   call void @use(i32 %x)
;   call void @use(i32 0)
;   %lane = call i32 @dx.op.waveGetLaneIndex(i32 111)  ; WaveGetLaneIndex()
;   call void @use.bool(i1 true)
;   %some_waves = icmp ult i32 %lane, 64
;   call void @use.bool(i1 %some_waves)
;   ret void
; }
;
; declare i32 @dx.op.threadIdInGroup.i32(i32, i32)
;
; declare void @use.bool(i1)
;
; declare void @use(i32)
;
; declare i32 @dx.op.waveGetLaneIndex(i32)
