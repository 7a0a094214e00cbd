; passes: reg2mem | reg2mem_hlsl

%dx.types.Handle = type { i8* }

define i32 @crossing(i32 %a) {
entry:
  %x = add i32 %a, 1
  br label %next
next:
  ret i32 %x
}

define i32 @swapping(i32 %n) {
entry:
  br label %loop
loop:
  %a = phi i32 [ 1, %entry ], [ %b, %loop ]
  %b = phi i32 [ undef, %entry ], [ %a, %loop ]
  %again = icmp ult i32 %a, %n
  br i1 %again, label %loop, label %done
done:
  ret i32 %a
}

define i1 @handles_and_queries_stay() {
entry:
  %h = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 0, i1 false, i1 false)
  %query = call i32 @dx.op.allocateRayQuery(i32 178, i32 0)
  br label %next
next:
  call void @use(%dx.types.Handle %h)
  %more = call i1 @dx.op.rayQuery_Proceed.i1(i32 180, i32 %query)
  ret i1 %more
}

declare %dx.types.Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1)
declare i32 @dx.op.allocateRayQuery(i32, i32)
declare i1 @dx.op.rayQuery_Proceed.i1(i32, i32)
declare void @use(%dx.types.Handle)

; expected:
; define i32 @crossing(i32 %a) {
; entry:
;   %0 = alloca i32
;   %x = add i32 %a, 1
;   store i32 %x, i32* %0
;   br label %next
;
; next:                                             ; preds = %entry
;   %1 = load i32, i32* %0
;   ret i32 %1
; }
;
; define i32 @swapping(i32 %n) {
; entry:
;   %0 = alloca i32
;   %1 = alloca i32
;   %2 = alloca i32
;   store i32 1, i32* %1
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %3 = load i32, i32* %0
;   %4 = load i32, i32* %1
;   store i32 %4, i32* %2
;   %again = icmp ult i32 %4, %n
;   store i32 %3, i32* %1
;   store i32 %4, i32* %0
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %loop
;   %5 = load i32, i32* %2
;   ret i32 %5
; }
;
; define i1 @handles_and_queries_stay() {
; entry:
;   %h = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 0, i1 false, i1 false)  ; CreateHandleFromHeap(index,samplerHeap,nonUniformIndex)
;   %query = call i32 @dx.op.allocateRayQuery(i32 178, i32 0)  ; AllocateRayQuery(constRayFlags)
;   br label %next
;
; next:                                             ; preds = %entry
;   call void @use(%dx.types.Handle %h)
;   %more = call i1 @dx.op.rayQuery_Proceed.i1(i32 180, i32 %query)  ; RayQuery_Proceed(rayQueryHandle)
;   ret i1 %more
; }
;
; declare %dx.types.Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1)
;
; declare i32 @dx.op.allocateRayQuery(i32, i32)
;
; declare i1 @dx.op.rayQuery_Proceed.i1(i32, i32)
;
; declare void @use(%dx.types.Handle)
