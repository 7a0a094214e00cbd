; passes: -O3
; DXIL allows undef in a phi, but not in arithmetic, a select or a stored component.

%dx.types.Handle = type { i8* }

define i32 @never_written(i32 %x) {
  %v = alloca i32
  %u = load i32, i32* %v
  %sum = add i32 %u, %x
  ret i32 %sum
}

define i32 @written_on_one_path(i1 %c, i32 %x) {
entry:
  %v = alloca i32
  br i1 %c, label %then, label %join
then:
  %y = mul i32 %x, %x
  store i32 %y, i32* %v
  br label %join
join:
  %u = load i32, i32* %v
  %sum = add i32 %u, 1
  ret i32 %sum
}

define void @first_round(%dx.types.Handle %h, i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %old = phi i32 [ undef, %entry ], [ %new, %loop ]
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %h, i32 %i, i32 undef, i32 %old, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  %new = call i32 @dx.op.binary.i32(i32 40, i32 %old, i32 %x)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 2
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @other_path_gone(%dx.types.Handle %h, i32 %x) {
entry:
  br i1 false, label %then, label %join
then:
  br label %join
join:
  %v = phi i32 [ %x, %then ], [ undef, %entry ]
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %h, i32 0, i32 undef, i32 %v, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  ret void
}

define i32 @missing_element(i32 %x) {
  %v = insertelement <2 x i32> undef, i32 %x, i32 0
  %u = extractelement <2 x i32> %v, i32 1
  %sum = add i32 %u, %x
  ret i32 %sum
}

declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32)
declare i32 @dx.op.binary.i32(i32, i32, i32)

; expected:
; define i32 @never_written(i32 %x) {
;   ret i32 %x
; }
;
; define i32 @written_on_one_path(i1 %c, i32 %x) {
; entry:
;   %y = mul i32 %x, %x
;   %sum = add i32 %y, 1
;   ret i32 %sum
; }
;
; define void @first_round(%dx.types.Handle %h, i32 %x) {
; entry:
;   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %h, i32 0, i32 undef, i32 0, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore(handle,index,elementOffset,value0,value1,value2,value3,mask,alignment)
;   %0 = call i32 @dx.op.binary.i32(i32 40, i32 %x, i32 0)  ; UMin(a,b)
;   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %h, i32 1, i32 undef, i32 %0, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore(handle,index,elementOffset,value0,value1,value2,value3,mask,alignment)
;   ret void
; }
;
; define void @other_path_gone(%dx.types.Handle %h, i32 %x) {
; entry:
;   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %h, i32 0, i32 undef, i32 0, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore(handle,index,elementOffset,value0,value1,value2,value3,mask,alignment)
;   ret void
; }
;
; define i32 @missing_element(i32 %x) {
;   ret i32 %x
; }
;
; declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32)
;
; declare i32 @dx.op.binary.i32(i32, i32, i32)
