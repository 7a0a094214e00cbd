; passes: dxil-remove-dead-blocks

define i32 @f(i32 %x) {
entry:
  %c = icmp ult i32 1, 2
  br i1 %c, label %live, label %dead
dead:
  call void @use(i32 0)
  br label %join
live:
  switch i32 2, label %dead [ i32 2, label %join ]
join:
  %y = phi i32 [ %x, %dead ], [ 7, %live ]
  ret i32 %y
}

declare void @use(i32)

; expected:
; define i32 @f(i32 %x) {
; entry:
;   br label %live
;
; live:                                             ; preds = %entry
;   br label %join
;
; join:                                             ; preds = %live
;   ret i32 7
; }
;
; declare void @use(i32)
