; passes: early-cse

@shared = external addrspace(3) global i32

define void @commuted(i32 %x, i32 %y) {
  %a = add nsw i32 %x, %y
  call void @use(i32 %a)
  %b = add i32 %y, %x
  call void @use(i32 %b)
  %c = sub i32 %x, %y
  call void @use(i32 %c)
  %d = sub i32 %y, %x
  call void @use(i32 %d)
  ret void
}

define i32 @forwarded(i32 %x, i32 %i) {
  %array = alloca [4 x i32]
  %first = getelementptr [4 x i32], [4 x i32]* %array, i32 0, i32 0
  %second = getelementptr [4 x i32], [4 x i32]* %array, i32 0, i32 1
  %any = getelementptr [4 x i32], [4 x i32]* %array, i32 0, i32 %i
  store i32 %x, i32* %first
  store i32 5, i32* %second
  %just_x = load i32, i32* %first
  store i32 6, i32* %any
  %reloaded = load i32, i32* %first
  %sum = add i32 %just_x, %reloaded
  ret i32 %sum
}

define i32 @barrier(i32 %x) {
  store i32 %x, i32 addrspace(3)* @shared
  call void @dx.op.barrier(i32 80, i32 9)
  %theirs = load i32, i32 addrspace(3)* @shared
  ret i32 %theirs
}

declare void @use(i32)
declare void @dx.op.barrier(i32, i32)

; expected:
; @shared = external addrspace(3) global i32
;
; define void @commuted(i32 %x, i32 %y) {
;   %a = add i32 %x, %y
;   call void @use(i32 %a)
;   call void @use(i32 %a)
;   %c = sub i32 %x, %y
;   call void @use(i32 %c)
;   %d = sub i32 %y, %x
;   call void @use(i32 %d)
;   ret void
; }
;
; define i32 @forwarded(i32 %x, i32 %i) {
;   %array = alloca [4 x i32]
;   %first = getelementptr [4 x i32], [4 x i32]* %array, i32 0, i32 0
;   %second = getelementptr [4 x i32], [4 x i32]* %array, i32 0, i32 1
;   %any = getelementptr [4 x i32], [4 x i32]* %array, i32 0, i32 %i
;   store i32 %x, i32* %first
;   store i32 5, i32* %second
;   store i32 6, i32* %any
;   %reloaded = load i32, i32* %first
;   %sum = add i32 %x, %reloaded
;   ret i32 %sum
; }
;
; define i32 @barrier(i32 %x) {
;   store i32 %x, i32 addrspace(3)* @shared
;   call void @dx.op.barrier(i32 80, i32 9)  ; Barrier(barrierMode)
;   %theirs = load i32, i32 addrspace(3)* @shared
;   ret i32 %theirs
; }
;
; declare void @use(i32)
;
; declare void @dx.op.barrier(i32, i32)
