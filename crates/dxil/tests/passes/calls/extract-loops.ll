; passes: loop-extract

%dx.types.Handle = type { i8* }
%dx.types.CBufRet.i32 = type { i32, i32, i32, i32 }

define i32 @sum(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %more = add i32 %sum, %i
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret i32 %more
}

define void @two_ways_out(i1 %c, i32* %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %found, label %latch
latch:
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
found:
  store i32 %i, i32* %p
  br label %done
done:
  ret void
}

define void @handle(i32* %p, i32 %n) {
entry:
  %h = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %row = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %h, i32 0)
  %x = extractvalue %dx.types.CBufRet.i32 %row, 0
  store i32 %x, i32* %p
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

; Only an entry point may write one.
define void @output(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @dx.op.storeOutput.i32(i32 5, i32 0, i32 0, i8 0, i32 %i)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @handle_leaves(i1 %c, i32* %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %h = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 %i, i1 false)
  br i1 %c, label %found, label %latch
latch:
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
found:
  %row = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %h, i32 0)
  br label %done
done:
  ret void
}

declare void @dx.op.storeOutput.i32(i32, i32, i32, i8, i32)
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32, %dx.types.Handle, i32)

; expected:
; define i32 @sum(i32 %n) {
; entry:
;   %0 = alloca i32
;   br label %1
;
; ; <label>:1                                       ; preds = %entry
;   call void @sum.loop1(i32 %n, i32* %0)
;   %2 = load i32, i32* %0
;   br label %done
;
; done:                                             ; preds = %1
;   ret i32 %2
; }
;
; define void @two_ways_out(i1 %c, i32* %p, i32 %n) {
; entry:
;   %0 = alloca i32
;   br label %1
;
; ; <label>:1                                       ; preds = %entry
;   %2 = call i32 @two_ways_out.loop1(i1 %c, i32 %n, i32* %0)
;   %3 = load i32, i32* %0
;   switch i32 %2, label %4 [
;     i32 1, label %5
;   ]
;
; ; <label>:4                                       ; preds = %1
;   br label %found
;
; ; <label>:5                                       ; preds = %1
;   br label %done
;
; found:                                            ; preds = %4
;   store i32 %3, i32* %p
;   br label %done
;
; done:                                             ; preds = %found, %5
;   ret void
; }
;
; define void @handle(i32* %p, i32 %n) {
; entry:
;   br label %0
;
; ; <label>:0                                       ; preds = %entry
;   call void @handle.loop1(i32* %p, i32 %n)
;   br label %done
;
; done:                                             ; preds = %0
;   ret void
; }
;
; define void @output(i32 %n) {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
;   call void @dx.op.storeOutput.i32(i32 5, i32 0, i32 0, i8 0, i32 %i)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, %n
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret void
; }
;
; define void @handle_leaves(i1 %c, i32* %p, i32 %n) {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %latch, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %latch ]
;   %h = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 %i, i1 false)  ; CreateHandle(resourceClass,rangeId,index,nonUniformIndex)
;   br i1 %c, label %found, label %latch
;
; latch:                                            ; preds = %loop
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, %n
;   br i1 %again, label %loop, label %done
;
; found:                                            ; preds = %loop
;   %row = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %h, i32 0)  ; CBufferLoadLegacy(handle,regIndex)
;   br label %done
;
; done:                                             ; preds = %found, %latch
;   ret void
; }
;
; declare void @dx.op.storeOutput.i32(i32, i32, i32, i8, i32)
;
; declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
;
; declare %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32, %dx.types.Handle, i32)
;
; define internal void @sum.loop1(i32, i32*) {
;   br label %3
;
; ; <label>:3                                       ; preds = %3, %2
;   %4 = phi i32 [ 0, %2 ], [ %7, %3 ]
;   %5 = phi i32 [ 0, %2 ], [ %6, %3 ]
;   %6 = add i32 %5, %4
;   %7 = add i32 %4, 1
;   %8 = icmp ult i32 %7, %0
;   store i32 %6, i32* %1
;   br i1 %8, label %3, label %9
;
; ; <label>:9                                       ; preds = %3
;   ret void
; }
;
; define internal i32 @two_ways_out.loop1(i1, i32, i32*) {
;   store i32 0, i32* %2
;   br label %4
;
; ; <label>:4                                       ; preds = %6, %3
;   %5 = phi i32 [ 0, %3 ], [ %7, %6 ]
;   store i32 %5, i32* %2
;   br i1 %0, label %9, label %6
;
; ; <label>:6                                       ; preds = %4
;   %7 = add i32 %5, 1
;   %8 = icmp ult i32 %7, %1
;   br i1 %8, label %4, label %10
;
; ; <label>:9                                       ; preds = %4
;   ret i32 0
;
; ; <label>:10                                      ; preds = %6
;   ret i32 1
; }
;
; define internal void @handle.loop1(i32*, i32) {
;   %3 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)  ; CreateHandle(resourceClass,rangeId,index,nonUniformIndex)
;   br label %4
;
; ; <label>:4                                       ; preds = %4, %2
;   %5 = phi i32 [ 0, %2 ], [ %8, %4 ]
;   %6 = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %3, i32 0)  ; CBufferLoadLegacy(handle,regIndex)
;   %7 = extractvalue %dx.types.CBufRet.i32 %6, 0
;   store i32 %7, i32* %0
;   %8 = add i32 %5, 1
;   %9 = icmp ult i32 %8, %1
;   br i1 %9, label %4, label %10
;
; ; <label>:10                                      ; preds = %4
;   ret void
; }
