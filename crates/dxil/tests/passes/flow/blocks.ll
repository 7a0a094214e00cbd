; passes: simplifycfg

define i32 @chain(i32 %x) {
entry:
  br i1 true, label %a, label %dead
dead:
  br label %b
a:
  %y = add i32 %x, 1
  br label %b
b:
  %z = phi i32 [ %y, %a ], [ 0, %dead ]
  ret i32 %z
}

define void @empty_arm(i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  call void @use(i32 1)
  br label %join
else:
  br label %join
join:
  ret void
}

define i32 @small_arm(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %join
then:
  %y = add i32 %x, 1
  br label %join
join:
  %z = phi i32 [ %y, %then ], [ %x, %entry ]
  ret i32 %z
}

define i32 @guarded_division(i1 %c, i32 %x, i32 %d) {
entry:
  br i1 %c, label %then, label %join
then:
  %y = udiv i32 %x, %d
  br label %join
join:
  %z = phi i32 [ %y, %then ], [ %x, %entry ]
  ret i32 %z
}

define i32 @guarded_load(i1 %c, i32* %p) {
entry:
  br i1 %c, label %then, label %join
then:
  %y = load i32, i32* %p
  br label %join
join:
  %z = phi i32 [ %y, %then ], [ 0, %entry ]
  ret i32 %z
}

declare void @use(i32)

; expected:
; define i32 @chain(i32 %x) {
; entry:
;   %y = add i32 %x, 1
;   ret i32 %y
; }
;
; define void @empty_arm(i1 %c) {
; entry:
;   br i1 %c, label %then, label %join
;
; then:                                             ; preds = %entry
;   call void @use(i32 1)
;   br label %join
;
; join:                                             ; preds = %then, %entry
;   ret void
; }
;
; define i32 @small_arm(i1 %c, i32 %x) {
; entry:
;   %y = add i32 %x, 1
;   %0 = select i1 %c, i32 %y, i32 %x
;   ret i32 %0
; }
;
; define i32 @guarded_division(i1 %c, i32 %x, i32 %d) {
; entry:
;   br i1 %c, label %then, label %join
;
; then:                                             ; preds = %entry
;   %y = udiv i32 %x, %d
;   br label %join
;
; join:                                             ; preds = %then, %entry
;   %z = phi i32 [ %y, %then ], [ %x, %entry ]
;   ret i32 %z
; }
;
; define i32 @guarded_load(i1 %c, i32* %p) {
; entry:
;   br i1 %c, label %then, label %join
;
; then:                                             ; preds = %entry
;   %y = load i32, i32* %p
;   br label %join
;
; join:                                             ; preds = %then, %entry
;   %z = phi i32 [ %y, %then ], [ 0, %entry ]
;   ret i32 %z
; }
;
; declare void @use(i32)
