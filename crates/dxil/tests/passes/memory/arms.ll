; passes: mldst-motion

define void @both_arms(i1 %c, i32* %p) {
entry:
  br i1 %c, label %then, label %else
then:
  %a = load i32, i32* %p
  %up = add i32 %a, 1
  store i32 %up, i32* %p
  br label %join
else:
  %b = load i32, i32* %p
  %down = sub i32 %b, 1
  store i32 %down, i32* %p
  br label %join
join:
  ret void
}

define void @before_a_barrier(i1 %c, i32 addrspace(3)* %p) {
entry:
  br i1 %c, label %then, label %else
then:
  store i32 1, i32 addrspace(3)* %p
  call void @dx.op.barrier(i32 80, i32 9)
  br label %join
else:
  store i32 2, i32 addrspace(3)* %p
  br label %join
join:
  ret void
}

declare void @dx.op.barrier(i32, i32)

; expected:
; define void @both_arms(i1 %c, i32* %p) {
; entry:
;   %a = load i32, i32* %p
;   br i1 %c, label %then, label %else
;
; then:                                             ; preds = %entry
;   %up = add i32 %a, 1
;   br label %join
;
; else:                                             ; preds = %entry
;   %down = sub i32 %a, 1
;   br label %join
;
; join:                                             ; preds = %else, %then
;   %0 = phi i32 [ %down, %else ], [ %up, %then ]
;   store i32 %0, i32* %p
;   ret void
; }
;
; define void @before_a_barrier(i1 %c, i32 addrspace(3)* %p) {
; entry:
;   br i1 %c, label %then, label %else
;
; then:                                             ; preds = %entry
;   store i32 1, i32 addrspace(3)* %p
;   call void @dx.op.barrier(i32 80, i32 9)  ; Barrier(barrierMode)
;   br label %join
;
; else:                                             ; preds = %entry
;   store i32 2, i32 addrspace(3)* %p
;   br label %join
;
; join:                                             ; preds = %else, %then
;   ret void
; }
;
; declare void @dx.op.barrier(i32, i32)
