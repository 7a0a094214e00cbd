; passes: loweratomic

@total = addrspace(3) global i32 undef

define void @main() {
  %old = atomicrmw umax i32 addrspace(3)* @total, i32 5 seq_cst
  ret void
}

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 0}
!1 = !{!"cs", i32 6, i32 0}
!2 = !{void ()* @main, !"main", null, null, !3}
!3 = !{i32 4, !4}
!4 = !{i32 1, i32 1, i32 1}

; expected:
; @total = addrspace(3) global i32 undef
;
; define void @main() {
;   %1 = load i32, i32 addrspace(3)* @total
;   %2 = icmp ugt i32 %1, 5
;   %3 = select i1 %2, i32 %1, i32 5
;   store i32 %3, i32 addrspace(3)* @total
;   ret void
; }
