; passes: loop-unroll
; The first loop leaves straight into the header of the second, and its value is used after both.

define i32 @main(i32 %n) {
entry:
  br label %first

first:
  %x = phi i32 [ %n, %entry ], [ %square, %first ]
  %i = phi i32 [ 0, %entry ], [ %i.next, %first ]
  %square = mul i32 %x, %x
  %i.next = add i32 %i, 1
  %i.again = icmp ult i32 %i.next, 2
  br i1 %i.again, label %first, label %second

second:
  %j = phi i32 [ 0, %first ], [ %j.next, %second ]
  %j.next = add i32 %j, 1
  %j.again = icmp ult i32 %j.next, 2
  br i1 %j.again, label %second, label %done

done:
  %result = xor i32 %square, %j.next
  ret i32 %result
}

; expected:
; define i32 @main(i32 %n) {
; entry:
;   %0 = mul i32 %n, %n
;   %1 = mul i32 %0, %0
;   %result = xor i32 %1, 2
;   ret i32 %result
; }
