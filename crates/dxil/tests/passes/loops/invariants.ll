; passes: licm

%dx.types.Handle = type { i8* }

define void @f(i1 %c, i32 %x, i32 %d, i32* %p) {
entry:
  br label %loop
loop:
  %moves = mul i32 %x, %x
  call void @use(i32 %moves)
  %may_change = load i32, i32* %p
  call void @use(i32 %may_change)
  br i1 %c, label %then, label %latch
then:
  %rarely = mul i32 %x, 3
  call void @use(i32 %rarely)
  br label %latch
latch:
  %again = call i1 @again()
  br i1 %again, label %loop, label %done
done:
  ret void
}

; The loop may end before its first access of the descriptor.
define void @guarded(i32 %i) {
entry:
  br label %loop
loop:
  %again = call i1 @again()
  br i1 %again, label %body, label %done
body:
  %h = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 %i, i1 false, i1 false)
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %h, i32 0, i32 undef, i32 1, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  br label %loop
done:
  ret void
}

declare void @use(i32)
declare i1 @again()
declare %dx.types.Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1)
declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32)

; expected:
; define void @f(i1 %c, i32 %x, i32 %d, i32* %p) {
; entry:
;   %moves = mul i32 %x, %x
;   br label %loop
;
; loop:                                             ; preds = %latch, %entry
;   call void @use(i32 %moves)
;   %may_change = load i32, i32* %p
;   call void @use(i32 %may_change)
;   br i1 %c, label %then, label %latch
;
; then:                                             ; preds = %loop
;   %rarely = mul i32 %x, 3
;   call void @use(i32 %rarely)
;   br label %latch
;
; latch:                                            ; preds = %then, %loop
;   %again = call i1 @again()
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %latch
;   ret void
; }
;
; define void @guarded(i32 %i) {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %body, %entry
;   %again = call i1 @again()
;   br i1 %again, label %body, label %done
;
; body:                                             ; preds = %loop
;   %h = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 %i, i1 false, i1 false)  ; CreateHandleFromHeap(index,samplerHeap,nonUniformIndex)
;   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %h, i32 0, i32 undef, i32 1, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore(handle,index,elementOffset,value0,value1,value2,value3,mask,alignment)
;   br label %loop
;
; done:                                             ; preds = %loop
;   ret void
; }
;
; declare void @use(i32)
;
; declare i1 @again()
;
; declare %dx.types.Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1)
;
; declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32)
