; passes: loweratomic

@own = addrspace(3) global [4 x i32] undef
@read_by_others = addrspace(3) global [4 x i32] undef
@total = addrspace(3) global i32 undef

define void @main() {
  %thread = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %p = getelementptr [4 x i32], [4 x i32] addrspace(3)* @own, i32 0, i32 %thread
  %old = atomicrmw add i32 addrspace(3)* %p, i32 1 seq_cst
  %pair = cmpxchg i32 addrspace(3)* %p, i32 %old, i32 7 seq_cst seq_cst
  %seen = extractvalue { i32, i1 } %pair, 0
  %q = getelementptr [4 x i32], [4 x i32] addrspace(3)* @read_by_others, i32 0, i32 %thread
  %first = load i32, i32 addrspace(3)* getelementptr ([4 x i32], [4 x i32] addrspace(3)* @read_by_others, i32 0, i32 0)
  %a = atomicrmw umax i32 addrspace(3)* %q, i32 %first seq_cst
  %b = atomicrmw add i32 addrspace(3)* @total, i32 %seen seq_cst
  ret void
}

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 0}
!1 = !{!"cs", i32 6, i32 0}
!2 = !{void ()* @main, !"main", null, null, !3}
!3 = !{i32 4, !4}
!4 = !{i32 4, i32 1, i32 1}

; expected:
; @own = addrspace(3) global [4 x i32] undef
; @read_by_others = addrspace(3) global [4 x i32] undef
; @total = addrspace(3) global i32 undef
;
; define void @main() {
;   %thread = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)  ; FlattenedThreadIdInGroup()
;   %p = getelementptr [4 x i32], [4 x i32] addrspace(3)* @own, i32 0, i32 %thread
;   %1 = load i32, i32 addrspace(3)* %p
;   %2 = add i32 %1, 1
;   store i32 %2, i32 addrspace(3)* %p
;   %3 = load i32, i32 addrspace(3)* %p
;   %4 = icmp eq i32 %3, %1
;   %5 = select i1 %4, i32 7, i32 %3
;   store i32 %5, i32 addrspace(3)* %p
;   %q = getelementptr [4 x i32], [4 x i32] addrspace(3)* @read_by_others, i32 0, i32 %thread
;   %first = load i32, i32 addrspace(3)* getelementptr ([4 x i32], [4 x i32] addrspace(3)* @read_by_others, i32 0, i32 0)
;   %a = atomicrmw umax i32 addrspace(3)* %q, i32 %first seq_cst
;   %b = atomicrmw add i32 addrspace(3)* @total, i32 %3 seq_cst
;   ret void
; }
;
; declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32)
