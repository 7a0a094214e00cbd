; passes: mem2reg

define i32 @joined(i1 %c, i32 %x) {
entry:
  %v = alloca i32
  store i32 1, i32* %v
  br i1 %c, label %then, label %join
then:
  store i32 %x, i32* %v
  br label %join
join:
  %y = load i32, i32* %v
  ret i32 %y
}

define i32 @escapes() {
  %v = alloca i32
  store i32 1, i32* %v
  call void @change(i32* %v)
  %y = load i32, i32* %v
  ret i32 %y
}

declare void @change(i32*)

; expected:
; define i32 @joined(i1 %c, i32 %x) {
; entry:
;   br i1 %c, label %then, label %join
;
; then:                                             ; preds = %entry
;   br label %join
;
; join:                                             ; preds = %then, %entry
;   %0 = phi i32 [ %x, %then ], [ 1, %entry ]
;   ret i32 %0
; }
;
; define i32 @escapes() {
;   %v = alloca i32
;   store i32 1, i32* %v
;   call void @change(i32* %v)
;   %y = load i32, i32* %v
;   ret i32 %y
; }
;
; declare void @change(i32*)
