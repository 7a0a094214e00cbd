; passes: dce

%dx.types.Handle = type { i8* }

define void @f(i32 %x, i32* %p, %dx.types.Handle %h) {
  %a = add i32 %x, 1
  %b = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %a, i8 0, i8 1)
  %c = load i32, i32* %p
  %atomic = atomicrmw add i32* %p, i32 1 seq_cst
  %counted = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %h, i8 1)
  call void @dx.op.barrier(i32 80, i32 9)
  ret void
}

declare i32 @dx.op.waveActiveOp.i32(i32, i32, i8, i8)
declare i32 @dx.op.bufferUpdateCounter(i32, %dx.types.Handle, i8)
declare void @dx.op.barrier(i32, i32)

; expected:
; define void @f(i32 %x, i32* %p, %dx.types.Handle %h) {
;   %atomic = atomicrmw add i32* %p, i32 1 seq_cst
;   %counted = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %h, i8 1)  ; BufferUpdateCounter(handle,inc)
;   call void @dx.op.barrier(i32 80, i32 9)  ; Barrier(barrierMode)
;   ret void
; }
;
; declare i32 @dx.op.waveActiveOp.i32(i32, i32, i8, i8)
;
; declare i32 @dx.op.bufferUpdateCounter(i32, %dx.types.Handle, i8)
;
; declare void @dx.op.barrier(i32, i32)
