; passes: loop-interchange

@a = internal global [64 x i32] zeroinitializer

define void @columns() {
entry:
  br label %outer
outer:
  %x = phi i32 [ 0, %entry ], [ %x.next, %latch ]
  br label %inner
inner:
  %y = phi i32 [ 0, %outer ], [ %y.next, %inner ]
  %row = mul i32 %y, 8
  %at = add i32 %row, %x
  %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %at
  store i32 %x, i32* %p
  %y.next = add i32 %y, 1
  %down = icmp ult i32 %y.next, 4
  br i1 %down, label %inner, label %latch
latch:
  %x.next = add i32 %x, 1
  %across = icmp ult i32 %x.next, 8
  br i1 %across, label %outer, label %done
done:
  ret void
}

define i32 @sum() {
entry:
  br label %outer
outer:
  %x = phi i32 [ 0, %entry ], [ %x.next, %latch ]
  %total = phi i32 [ 0, %entry ], [ %more, %latch ]
  br label %inner
inner:
  %y = phi i32 [ 0, %outer ], [ %y.next, %inner ]
  %sum = phi i32 [ %total, %outer ], [ %more, %inner ]
  %row = mul i32 %y, 8
  %at = add i32 %row, %x
  %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %at
  %v = load i32, i32* %p
  %more = add i32 %sum, %v
  %y.next = add i32 %y, 1
  %down = icmp ult i32 %y.next, 4
  br i1 %down, label %inner, label %latch
latch:
  %x.next = add i32 %x, 1
  %across = icmp ult i32 %x.next, 8
  br i1 %across, label %outer, label %done
done:
  ret i32 %more
}

; The order of the rounds shows in the result.
define i32 @difference() {
entry:
  br label %outer
outer:
  %x = phi i32 [ 0, %entry ], [ %x.next, %latch ]
  %total = phi i32 [ 0, %entry ], [ %more, %latch ]
  br label %inner
inner:
  %y = phi i32 [ 0, %outer ], [ %y.next, %inner ]
  %sum = phi i32 [ %total, %outer ], [ %more, %inner ]
  %row = mul i32 %y, 8
  %at = add i32 %row, %x
  %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %at
  %v = load i32, i32* %p
  %more = sub i32 %v, %sum
  %y.next = add i32 %y, 1
  %down = icmp ult i32 %y.next, 4
  br i1 %down, label %inner, label %latch
latch:
  %x.next = add i32 %x, 1
  %across = icmp ult i32 %x.next, 8
  br i1 %across, label %outer, label %done
done:
  ret i32 %more
}

; A store would overtake a load.
define void @diagonal() {
entry:
  br label %outer
outer:
  %x = phi i32 [ 0, %entry ], [ %x.next, %latch ]
  br label %inner
inner:
  %y = phi i32 [ 0, %outer ], [ %y.next, %inner ]
  %row = mul i32 %y, 8
  %at = add i32 %row, %x
  %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %at
  %v = load i32, i32* %p
  %below = add i32 %at, 7
  %q = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %below
  store i32 %v, i32* %q
  %y.next = add i32 %y, 1
  %down = icmp ult i32 %y.next, 4
  br i1 %down, label %inner, label %latch
latch:
  %x.next = add i32 %x, 1
  %across = icmp ult i32 %x.next, 8
  br i1 %across, label %outer, label %done
done:
  ret void
}

; It walks along memory already.
define void @rows() {
entry:
  br label %outer
outer:
  %x = phi i32 [ 0, %entry ], [ %x.next, %latch ]
  br label %inner
inner:
  %y = phi i32 [ 0, %outer ], [ %y.next, %inner ]
  %row = mul i32 %x, 8
  %at = add i32 %row, %y
  %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %at
  store i32 %x, i32* %p
  %y.next = add i32 %y, 1
  %down = icmp ult i32 %y.next, 4
  br i1 %down, label %inner, label %latch
latch:
  %x.next = add i32 %x, 1
  %across = icmp ult i32 %x.next, 8
  br i1 %across, label %outer, label %done
done:
  ret void
}

define void @triangle() {
entry:
  br label %outer
outer:
  %x = phi i32 [ 0, %entry ], [ %x.next, %latch ]
  br label %inner
inner:
  %y = phi i32 [ 0, %outer ], [ %y.next, %inner ]
  %row = mul i32 %y, 8
  %at = add i32 %row, %x
  %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %at
  store i32 %x, i32* %p
  %y.next = add i32 %y, 1
  %down = icmp ult i32 %y.next, %x
  br i1 %down, label %inner, label %latch
latch:
  %x.next = add i32 %x, 1
  %across = icmp ult i32 %x.next, 8
  br i1 %across, label %outer, label %done
done:
  ret void
}

define void @wave() {
entry:
  br label %outer
outer:
  %x = phi i32 [ 0, %entry ], [ %x.next, %latch ]
  br label %inner
inner:
  %y = phi i32 [ 0, %outer ], [ %y.next, %inner ]
  %row = mul i32 %y, 8
  %at = add i32 %row, %x
  %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %at
  %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %x)
  store i32 %first, i32* %p
  %y.next = add i32 %y, 1
  %down = icmp ult i32 %y.next, 4
  br i1 %down, label %inner, label %latch
latch:
  %x.next = add i32 %x, 1
  %across = icmp ult i32 %x.next, 8
  br i1 %across, label %outer, label %done
done:
  ret void
}

declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)

; expected:
; @a = internal global [64 x i32] zeroinitializer
;
; define void @columns() {
; entry:
;   br label %outer
;
; outer:                                            ; preds = %latch, %entry
;   %0 = phi i32 [ 0, %entry ], [ %4, %latch ]
;   br label %inner
;
; inner:                                            ; preds = %inner, %outer
;   %1 = phi i32 [ 0, %outer ], [ %2, %inner ]
;   %row = mul i32 %0, 8
;   %at = add i32 %row, %1
;   %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %at
;   store i32 %1, i32* %p
;   %2 = add i32 %1, 1
;   %3 = icmp ult i32 %2, 8
;   br i1 %3, label %inner, label %latch
;
; latch:                                            ; preds = %inner
;   %4 = add i32 %0, 1
;   %5 = icmp ult i32 %4, 4
;   br i1 %5, label %outer, label %done
;
; done:                                             ; preds = %latch
;   ret void
; }
;
; define i32 @sum() {
; entry:
;   br label %outer
;
; outer:                                            ; preds = %latch, %entry
;   %0 = phi i32 [ 0, %entry ], [ %4, %latch ]
;   %total = phi i32 [ 0, %entry ], [ %more, %latch ]
;   br label %inner
;
; inner:                                            ; preds = %inner, %outer
;   %1 = phi i32 [ 0, %outer ], [ %2, %inner ]
;   %sum = phi i32 [ %total, %outer ], [ %more, %inner ]
;   %row = mul i32 %0, 8
;   %at = add i32 %row, %1
;   %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %at
;   %v = load i32, i32* %p
;   %more = add i32 %sum, %v
;   %2 = add i32 %1, 1
;   %3 = icmp ult i32 %2, 8
;   br i1 %3, label %inner, label %latch
;
; latch:                                            ; preds = %inner
;   %4 = add i32 %0, 1
;   %5 = icmp ult i32 %4, 4
;   br i1 %5, label %outer, label %done
;
; done:                                             ; preds = %latch
;   ret i32 %more
; }
;
; define i32 @difference() {
; entry:
;   br label %outer
;
; outer:                                            ; preds = %latch, %entry
;   %x = phi i32 [ 0, %entry ], [ %x.next, %latch ]
;   %total = phi i32 [ 0, %entry ], [ %more, %latch ]
;   br label %inner
;
; inner:                                            ; preds = %inner, %outer
;   %y = phi i32 [ 0, %outer ], [ %y.next, %inner ]
;   %sum = phi i32 [ %total, %outer ], [ %more, %inner ]
;   %row = mul i32 %y, 8
;   %at = add i32 %row, %x
;   %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %at
;   %v = load i32, i32* %p
;   %more = sub i32 %v, %sum
;   %y.next = add i32 %y, 1
;   %down = icmp ult i32 %y.next, 4
;   br i1 %down, label %inner, label %latch
;
; latch:                                            ; preds = %inner
;   %x.next = add i32 %x, 1
;   %across = icmp ult i32 %x.next, 8
;   br i1 %across, label %outer, label %done
;
; done:                                             ; preds = %latch
;   ret i32 %more
; }
;
; define void @diagonal() {
; entry:
;   br label %outer
;
; outer:                                            ; preds = %latch, %entry
;   %x = phi i32 [ 0, %entry ], [ %x.next, %latch ]
;   br label %inner
;
; inner:                                            ; preds = %inner, %outer
;   %y = phi i32 [ 0, %outer ], [ %y.next, %inner ]
;   %row = mul i32 %y, 8
;   %at = add i32 %row, %x
;   %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %at
;   %v = load i32, i32* %p
;   %below = add i32 %at, 7
;   %q = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %below
;   store i32 %v, i32* %q
;   %y.next = add i32 %y, 1
;   %down = icmp ult i32 %y.next, 4
;   br i1 %down, label %inner, label %latch
;
; latch:                                            ; preds = %inner
;   %x.next = add i32 %x, 1
;   %across = icmp ult i32 %x.next, 8
;   br i1 %across, label %outer, label %done
;
; done:                                             ; preds = %latch
;   ret void
; }
;
; define void @rows() {
; entry:
;   br label %outer
;
; outer:                                            ; preds = %latch, %entry
;   %x = phi i32 [ 0, %entry ], [ %x.next, %latch ]
;   br label %inner
;
; inner:                                            ; preds = %inner, %outer
;   %y = phi i32 [ 0, %outer ], [ %y.next, %inner ]
;   %row = mul i32 %x, 8
;   %at = add i32 %row, %y
;   %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %at
;   store i32 %x, i32* %p
;   %y.next = add i32 %y, 1
;   %down = icmp ult i32 %y.next, 4
;   br i1 %down, label %inner, label %latch
;
; latch:                                            ; preds = %inner
;   %x.next = add i32 %x, 1
;   %across = icmp ult i32 %x.next, 8
;   br i1 %across, label %outer, label %done
;
; done:                                             ; preds = %latch
;   ret void
; }
;
; define void @triangle() {
; entry:
;   br label %outer
;
; outer:                                            ; preds = %latch, %entry
;   %x = phi i32 [ 0, %entry ], [ %x.next, %latch ]
;   br label %inner
;
; inner:                                            ; preds = %inner, %outer
;   %y = phi i32 [ 0, %outer ], [ %y.next, %inner ]
;   %row = mul i32 %y, 8
;   %at = add i32 %row, %x
;   %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %at
;   store i32 %x, i32* %p
;   %y.next = add i32 %y, 1
;   %down = icmp ult i32 %y.next, %x
;   br i1 %down, label %inner, label %latch
;
; latch:                                            ; preds = %inner
;   %x.next = add i32 %x, 1
;   %across = icmp ult i32 %x.next, 8
;   br i1 %across, label %outer, label %done
;
; done:                                             ; preds = %latch
;   ret void
; }
;
; define void @wave() {
; entry:
;   br label %outer
;
; outer:                                            ; preds = %latch, %entry
;   %x = phi i32 [ 0, %entry ], [ %x.next, %latch ]
;   br label %inner
;
; inner:                                            ; preds = %inner, %outer
;   %y = phi i32 [ 0, %outer ], [ %y.next, %inner ]
;   %row = mul i32 %y, 8
;   %at = add i32 %row, %x
;   %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %at
;   %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %x)  ; WaveReadLaneFirst(value)
;   store i32 %first, i32* %p
;   %y.next = add i32 %y, 1
;   %down = icmp ult i32 %y.next, 4
;   br i1 %down, label %inner, label %latch
;
; latch:                                            ; preds = %inner
;   %x.next = add i32 %x, 1
;   %across = icmp ult i32 %x.next, 8
;   br i1 %across, label %outer, label %done
;
; done:                                             ; preds = %latch
;   ret void
; }
;
; declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)
