; passes: gvn

define i32 @untouched(i1 %c, i32* %p) {
entry:
  %a = load i32, i32* %p
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %b = load i32, i32* %p
  %zero = sub i32 %a, %b
  ret i32 %zero
}

define i32 @written_on_one_path(i1 %c, i32* %p, i32* %q) {
entry:
  %a = load i32, i32* %p
  br i1 %c, label %then, label %join
then:
  store i32 0, i32* %q
  br label %join
join:
  %b = load i32, i32* %p
  %change = sub i32 %a, %b
  ret i32 %change
}

define i32 @written_later_in_the_loop(i1 %c, i32* %p) {
entry:
  store i32 0, i32* %p
  br label %loop
loop:
  %a = load i32, i32* %p
  %b = add i32 %a, 1
  store i32 %b, i32* %p
  br i1 %c, label %loop, label %done
done:
  ret i32 %b
}

; expected:
; define i32 @untouched(i1 %c, i32* %p) {
; entry:
;   br i1 %c, label %then, label %join
;
; then:                                             ; preds = %entry
;   br label %join
;
; join:                                             ; preds = %then, %entry
;   ret i32 0
; }
;
; define i32 @written_on_one_path(i1 %c, i32* %p, i32* %q) {
; entry:
;   %a = load i32, i32* %p
;   br i1 %c, label %then, label %join
;
; then:                                             ; preds = %entry
;   store i32 0, i32* %q
;   br label %join
;
; join:                                             ; preds = %then, %entry
;   %b = load i32, i32* %p
;   %change = sub i32 %a, %b
;   ret i32 %change
; }
;
; define i32 @written_later_in_the_loop(i1 %c, i32* %p) {
; entry:
;   store i32 0, i32* %p
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %a = load i32, i32* %p
;   %b = add i32 %a, 1
;   store i32 %b, i32* %p
;   br i1 %c, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret i32 %b
; }
