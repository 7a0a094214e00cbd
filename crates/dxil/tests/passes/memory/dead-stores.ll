; passes: dse

@shared = external addrspace(3) global i32

define void @overwritten(i32 %x) {
  store i32 0, i32 addrspace(3)* @shared
  store i32 %x, i32 addrspace(3)* @shared
  ret void
}

define void @seen_by_the_group(i32 %x) {
  store i32 0, i32 addrspace(3)* @shared
  call void @dx.op.barrier(i32 80, i32 9)
  store i32 %x, i32 addrspace(3)* @shared
  ret void
}

define i32 @after_the_last_load(i32 %i) {
  %pair = alloca [2 x i32]
  %first = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 0
  %any = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 %i
  store i32 4, i32* %first
  %a = load i32, i32* %any
  store i32 5, i32* %first
  ret i32 %a
}

define i32 @read_in_the_next_round(i1 %c) {
entry:
  %v = alloca i32
  br label %loop
loop:
  %a = load i32, i32* %v
  store i32 5, i32* %v
  br i1 %c, label %loop, label %done
done:
  ret i32 %a
}

declare void @dx.op.barrier(i32, i32)

; expected:
; @shared = external addrspace(3) global i32
;
; define void @overwritten(i32 %x) {
;   store i32 %x, i32 addrspace(3)* @shared
;   ret void
; }
;
; define void @seen_by_the_group(i32 %x) {
;   store i32 0, i32 addrspace(3)* @shared
;   call void @dx.op.barrier(i32 80, i32 9)  ; Barrier(barrierMode)
;   store i32 %x, i32 addrspace(3)* @shared
;   ret void
; }
;
; define i32 @after_the_last_load(i32 %i) {
;   %pair = alloca [2 x i32]
;   %first = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 0
;   %any = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 %i
;   store i32 4, i32* %first
;   %a = load i32, i32* %any
;   ret i32 %a
; }
;
; define i32 @read_in_the_next_round(i1 %c) {
; entry:
;   %v = alloca i32
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %a = load i32, i32* %v
;   store i32 5, i32* %v
;   br i1 %c, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret i32 %a
; }
;
; declare void @dx.op.barrier(i32, i32)
