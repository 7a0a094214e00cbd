; passes: loop-idiom

@a = internal global [64 x i32] zeroinitializer

define i32 @population(i32 %word) {
entry:
  br label %loop
loop:
  %x = phi i32 [ %word, %entry ], [ %rest, %round ]
  %n = phi i32 [ 0, %entry ], [ %more, %round ]
  %any = icmp ne i32 %x, 0
  br i1 %any, label %round, label %done
round:
  %less = add i32 %x, -1
  %rest = and i32 %x, %less
  %more = add i32 %n, 1
  br label %loop
done:
  ret i32 %n
}

define i32 @length(i32 %word) {
entry:
  br label %loop
loop:
  %x = phi i32 [ %word, %entry ], [ %rest, %round ]
  %n = phi i32 [ 0, %entry ], [ %more, %round ]
  %any = icmp ne i32 %x, 0
  br i1 %any, label %round, label %done
round:
  %rest = lshr i32 %x, 1
  %more = add i32 %n, 1
  br label %loop
done:
  ret i32 %n
}

define i32 @signed(i32 %word) {
entry:
  br label %loop
loop:
  %x = phi i32 [ %word, %entry ], [ %rest, %round ]
  %n = phi i32 [ 0, %entry ], [ %more, %round ]
  %any = icmp ne i32 %x, 0
  br i1 %any, label %round, label %done
round:
  %rest = ashr i32 %x, 1
  %more = add i32 %n, 1
  br label %loop
done:
  ret i32 %n
}

define i32 @busy(i32 %word, i32* %p) {
entry:
  br label %loop
loop:
  %x = phi i32 [ %word, %entry ], [ %rest, %round ]
  %n = phi i32 [ 0, %entry ], [ %more, %round ]
  %any = icmp ne i32 %x, 0
  br i1 %any, label %round, label %done
round:
  %less = add i32 %x, -1
  %rest = and i32 %x, %less
  store i32 %x, i32* %p
  %more = add i32 %n, 1
  br label %loop
done:
  ret i32 %n
}

; DXIL has no memset.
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

; expected:
; @a = internal global [64 x i32] zeroinitializer
;
; define i32 @population(i32 %word) {
; entry:
;   %0 = call i32 @dx.op.unaryBits.i32(i32 31, i32 %word)  ; Countbits(value)
;   br label %loop
;
; loop:                                             ; preds = %entry
;   br label %done
;
; done:                                             ; preds = %loop
;   ret i32 %0
; }
;
; define i32 @length(i32 %word) {
; entry:
;   %0 = call i32 @dx.op.unaryBits.i32(i32 33, i32 %word)  ; FirstbitHi(value)
;   %1 = sub i32 32, %0
;   %2 = icmp eq i32 %word, 0
;   %3 = select i1 %2, i32 0, i32 %1
;   br label %loop
;
; loop:                                             ; preds = %entry
;   br label %done
;
; done:                                             ; preds = %loop
;   ret i32 %3
; }
;
; define i32 @signed(i32 %word) {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %round, %entry
;   %x = phi i32 [ %word, %entry ], [ %rest, %round ]
;   %n = phi i32 [ 0, %entry ], [ %more, %round ]
;   %any = icmp ne i32 %x, 0
;   br i1 %any, label %round, label %done
;
; round:                                            ; preds = %loop
;   %rest = ashr i32 %x, 1
;   %more = add i32 %n, 1
;   br label %loop
;
; done:                                             ; preds = %loop
;   ret i32 %n
; }
;
; define i32 @busy(i32 %word, i32* %p) {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %round, %entry
;   %x = phi i32 [ %word, %entry ], [ %rest, %round ]
;   %n = phi i32 [ 0, %entry ], [ %more, %round ]
;   %any = icmp ne i32 %x, 0
;   br i1 %any, label %round, label %done
;
; round:                                            ; preds = %loop
;   %less = add i32 %x, -1
;   %rest = and i32 %x, %less
;   store i32 %x, i32* %p
;   %more = add i32 %n, 1
;   br label %loop
;
; done:                                             ; preds = %loop
;   ret i32 %n
; }
;
; define void @fill(i32 %n) {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
;   %p = getelementptr [64 x i32], [64 x i32]* @a, i32 0, i32 %i
;   store i32 0, i32* %p
;   %next = add i32 %i, 1
;   %again = icmp ult i32 %next, %n
;   br i1 %again, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret void
; }
;
; declare i32 @dx.op.unaryBits.i32(i32, i32) #0
