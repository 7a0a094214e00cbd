; passes: globalopt | dxil-fix-array-init

@seed = internal global i32 7
@never_read = internal global i32 0
@filled = internal global [2 x i32] undef
@also_the_helpers = internal global i32 0
@shared = internal addrspace(3) global i32 undef

define void @main() {
  %x = load i32, i32* @seed
  %y = mul i32 %x, 3
  store i32 %y, i32* @seed
  store i32 %y, i32* @never_read
  %first = getelementptr [2 x i32], [2 x i32]* @filled, i32 0, i32 0
  store i32 4, i32* %first
  %second = getelementptr [2 x i32], [2 x i32]* @filled, i32 0, i32 1
  store i32 5, i32* %second
  %i = call i32 @dx.op.threadIdInGroup.i32(i32 95, i32 0)
  %any = getelementptr [2 x i32], [2 x i32]* @filled, i32 0, i32 %i
  %z = load i32, i32* %any
  store i32 %z, i32* @also_the_helpers
  call void @helper()
  store i32 1, i32 addrspace(3)* @shared
  ret void
}

define internal void @helper() {
  %x = load i32, i32* @also_the_helpers
  call void @use(i32 %x)
  ret void
}

declare i32 @dx.op.threadIdInGroup.i32(i32, i32)
declare void @use(i32)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 5}
!1 = !{!"cs", i32 6, i32 5}
!2 = !{void ()* @main, !"main", null, null, !3}
!3 = !{i32 4, !{i32 8, i32 1, i32 1}}

; expected:
; @seed = internal global i32 7
; @never_read = internal global i32 0
; @filled = internal constant [2 x i32] [i32 4, i32 5]
; @also_the_helpers = internal global i32 0
; @shared = internal addrspace(3) global i32 undef
;
; define void @main() {
;   %i = call i32 @dx.op.threadIdInGroup.i32(i32 95, i32 0)  ; ThreadIdInGroup(component)
;   %any = getelementptr [2 x i32], [2 x i32]* @filled, i32 0, i32 %i
;   %z = load i32, i32* %any
;   store i32 %z, i32* @also_the_helpers
;   call void @helper()
;   store i32 1, i32 addrspace(3)* @shared
;   ret void
; }
;
; define internal void @helper() {
;   %x = load i32, i32* @also_the_helpers
;   call void @use(i32 %x)
;   ret void
; }
;
; declare i32 @dx.op.threadIdInGroup.i32(i32, i32)
;
; declare void @use(i32)
