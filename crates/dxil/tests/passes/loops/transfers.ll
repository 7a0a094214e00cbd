; passes: loop-idiom,memory loop-deletion

@a = internal global [64 x i32] zeroinitializer
@b = internal global [64 x i32] zeroinitializer

define void @fill(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %i
  store i32 0, i32* %p
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @copy() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %q = getelementptr [64 x i32], [64 x i32]* @b, i32 0, i32 %i
  %x = load i32, i32* %q
  %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %i
  store i32 %x, i32* %p
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 10
  br i1 %again, label %loop, label %done
done:
  ret void
}

; Each round reads what the one before wrote.
define void @smear() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %q = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %i
  %x = load i32, i32* %q
  %j = add i32 %i, 1
  %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %j
  store i32 %x, i32* %p
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 10
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @mixed_bytes(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %i
  store i32 1, i32* %p
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @gaps() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %i
  store i32 0, i32* %p
  %next = add i32 %i, 2
  %again = icmp ult i32 %next, 10
  br i1 %again, label %loop, label %done
done:
  ret void
}

; expected:
; @a = internal global [64 x i32] zeroinitializer
; @b = internal global [64 x i32] zeroinitializer
;
; define void @fill(i32 %n) {
; entry:
;   %0 = add i32 %n, -1
;   %1 = icmp ugt i32 %n, 1
;   %2 = select i1 %1, i32 %0, i32 0
;   %3 = add i32 %2, 1
;   %4 = shl i32 %3, 2
;   %5 = bitcast i32* getelementptr ([64 x i32], [64 x i32]* @a, i32 0, i32 0) to i8*
;   call void @llvm.memset.p0i8.i32(i8* %5, i8 0, i32 %4, i32 4, i1 false)
;   br label %loop
;
; loop:                                             ; preds = %entry
;   br label %done
;
; done:                                             ; preds = %loop
;   ret void
; }
;
; define void @copy() {
; entry:
;   %0 = bitcast i32* getelementptr ([64 x i32], [64 x i32]* @a, i32 0, i32 0) to i8*
;   %1 = bitcast i32* getelementptr ([64 x i32], [64 x i32]* @b, i32 0, i32 0) to i8*
;   call void @llvm.memcpy.p0i8.p0i8.i32(i8* %0, i8* %1, i32 40, i32 4, i1 false)
;   br label %loop
;
; loop:                                             ; preds = %entry
;   br label %done
;
; done:                                             ; preds = %loop
;   ret void
; }
;
; define void @smear() {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
;   %q = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %i
;   %x = load i32, i32* %q
;   %j = add i32 %i, 1
;   %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %j
;   store i32 %x, i32* %p
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, 10
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret void
; }
;
; define void @mixed_bytes(i32 %n) {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
;   %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %i
;   store i32 1, i32* %p
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, %n
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret void
; }
;
; define void @gaps() {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
;   %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %i
;   store i32 0, i32* %p
;   %next = add i32 %i, 2
;   %again = icmp ult i32 %next, 10
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret void
; }
;
; declare void @llvm.memset.p0i8.i32(i8*, i8, i32, i32, i1)
;
; declare void @llvm.memcpy.p0i8.p0i8.i32(i8*, i8*, i32, i32, i1)
