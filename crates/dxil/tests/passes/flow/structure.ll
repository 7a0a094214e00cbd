; passes: structurizecfg

%dx.types.Handle = type { i8* }
%dx.types.CBufRet.i32 = type { i32, i32, i32, i32 }

define void @jump_past(i1 %a, i1 %b, i32* %p) {
entry:
  br i1 %a, label %first, label %second
first:
  br i1 %b, label %out, label %second
second:
  store i32 1, i32* %p
  br label %out
out:
  ret void
}

define void @break(i1 %c, i32* %p, i32 %n) {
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

define void @nested_already(i32* %p, i32 %n, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  store i32 %i, i32* %p
  br label %latch
latch:
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

; No phi can hand it on.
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

; A branch with one target has no arms. What follows it holds the loop's exit, which stays as it is.
define void @switch_to_one_place(i32 %n, i1 %c) {
entry:
  br i1 %c, label %loop, label %done
loop:
  switch i32 %n, label %latch [ i32 0, label %latch ]
latch:
  br i1 %c, label %loop, label %after
after:
  br label %done
done:
  ret void
}

; Each exit has a phi only for its own value, and the three share one in the funnel.
define i32 @three_exits(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %c, %third ]
  %a = add i32 %i, 1
  %stop.a = icmp eq i32 %a, %n
  br i1 %stop.a, label %out.a, label %second
second:
  %b = mul i32 %a, 3
  %stop.b = icmp eq i32 %b, %n
  br i1 %stop.b, label %out.b, label %third
third:
  %c = xor i32 %b, 5
  %stop.c = icmp ugt i32 %c, %n
  br i1 %stop.c, label %out.c, label %loop
out.a:
  ret i32 %a
out.b:
  ret i32 %b
out.c:
  ret i32 %c
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32, %dx.types.Handle, i32)

; expected:
; define void @jump_past(i1 %a, i1 %b, i32* %p) {
; entry:
;   br i1 %a, label %first, label %1
;
; first:                                            ; preds = %entry
;   br i1 %b, label %0, label %1
;
; ; <label>:0                                       ; preds = %first
;   br label %1
;
; ; <label>:1                                       ; preds = %0, %first, %entry
;   %2 = phi i1 [ true, %entry ], [ true, %first ], [ false, %0 ]
;   br i1 %2, label %second, label %out
;
; second:                                           ; preds = %1
;   store i32 1, i32* %p
;   br label %out
;
; out:                                              ; preds = %second, %1
;   ret void
; }
;
; define void @break(i1 %c, i32* %p, i32 %n) {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %1, %entry
;   %i = phi i32 [ 0, %entry ], [ %2, %1 ]
;   br i1 %c, label %1, label %latch
;
; latch:                                            ; preds = %loop
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, %n
;   br i1 %again, label %1, label %0
;
; ; <label>:0                                       ; preds = %latch
;   br label %1
;
; ; <label>:1                                       ; preds = %0, %latch, %loop
;   %2 = phi i32 [ undef, %loop ], [ %next, %latch ], [ undef, %0 ]
;   %3 = phi i32 [ %i, %loop ], [ undef, %latch ], [ undef, %0 ]
;   %4 = phi i1 [ true, %loop ], [ undef, %latch ], [ false, %0 ]
;   %5 = phi i1 [ false, %loop ], [ true, %latch ], [ false, %0 ]
;   br i1 %5, label %loop, label %6
;
; ; <label>:6                                       ; preds = %1
;   %7 = phi i32 [ %3, %1 ]
;   %8 = phi i1 [ %4, %1 ]
;   br i1 %8, label %found, label %done
;
; found:                                            ; preds = %6
;   %9 = phi i32 [ %7, %6 ]
;   store i32 %9, i32* %p
;   br label %done
;
; done:                                             ; preds = %found, %6
;   ret void
; }
;
; define void @nested_already(i32* %p, i32 %n, i1 %c) {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %latch, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %latch ]
;   br i1 %c, label %then, label %latch
;
; then:                                             ; preds = %loop
;   store i32 %i, i32* %p
;   br label %latch
;
; latch:                                            ; preds = %then, %loop
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, %n
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %latch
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
; define void @switch_to_one_place(i32 %n, i1 %c) {
; entry:
;   br i1 %c, label %loop, label %done
;
; loop:                                             ; preds = %latch, %entry
;   switch i32 %n, label %latch [
;     i32 0, label %latch
;   ]
;
; latch:                                            ; preds = %loop, %loop
;   br i1 %c, label %loop, label %after
;
; after:                                            ; preds = %latch
;   br label %done
;
; done:                                             ; preds = %after, %entry
;   ret void
; }
;
; define i32 @three_exits(i32 %n) {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %1, %entry
;   %i = phi i32 [ 0, %entry ], [ %2, %1 ]
;   %a = add i32 %i, 1
;   %stop.a = icmp eq i32 %a, %n
;   br i1 %stop.a, label %1, label %second
;
; second:                                           ; preds = %loop
;   %b = mul i32 %a, 3
;   %stop.b = icmp eq i32 %b, %n
;   br i1 %stop.b, label %1, label %third
;
; third:                                            ; preds = %second
;   %c = xor i32 %b, 5
;   %stop.c = icmp ugt i32 %c, %n
;   br i1 %stop.c, label %0, label %1
;
; ; <label>:0                                       ; preds = %third
;   br label %1
;
; ; <label>:1                                       ; preds = %0, %third, %second, %loop
;   %2 = phi i32 [ undef, %loop ], [ undef, %second ], [ %c, %third ], [ undef, %0 ]
;   %3 = phi i32 [ %a, %loop ], [ %b, %second ], [ undef, %third ], [ %c, %0 ]
;   %4 = phi i32 [ 0, %loop ], [ 1, %second ], [ undef, %third ], [ 2, %0 ]
;   %5 = phi i1 [ false, %loop ], [ false, %second ], [ true, %third ], [ false, %0 ]
;   br i1 %5, label %loop, label %6
;
; ; <label>:6                                       ; preds = %1
;   %7 = phi i32 [ %3, %1 ]
;   %8 = phi i32 [ %4, %1 ]
;   switch i32 %8, label %out.a [
;     i32 1, label %out.b
;     i32 2, label %out.c
;   ]
;
; out.a:                                            ; preds = %6
;   %9 = phi i32 [ %7, %6 ]
;   br label %12
;
; out.b:                                            ; preds = %6
;   %10 = phi i32 [ %7, %6 ]
;   br label %12
;
; out.c:                                            ; preds = %6
;   %11 = phi i32 [ %7, %6 ]
;   br label %12
;
; ; <label>:12                                      ; preds = %out.c, %out.b, %out.a
;   %13 = phi i32 [ %9, %out.a ], [ %10, %out.b ], [ %11, %out.c ]
;   ret i32 %13
; }
;
; declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
;
; declare %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32, %dx.types.Handle, i32)
