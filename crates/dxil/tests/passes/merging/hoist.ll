; passes: dxil-gvn-hoist

define void @both_arms(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %else
then:
  %a = mul i32 %x, %x
  call void @use(i32 %a)
  ret void
else:
  %b = mul i32 %x, %x
  call void @use(i32 %b)
  ret void
}

define void @not_every_path(i32 %x) {
entry:
  switch i32 %x, label %done [ i32 1, label %one i32 2, label %two ]
one:
  %a = mul i32 %x, %x
  call void @use(i32 %a)
  br label %done
two:
  %b = mul i32 %x, %x
  call void @use(i32 %b)
  br label %done
done:
  ret void
}

declare void @use(i32)

; expected:
; define void @both_arms(i1 %c, i32 %x) {
; entry:
;   %a = mul i32 %x, %x
;   br i1 %c, label %then, label %else
;
; then:                                             ; preds = %entry
;   call void @use(i32 %a)
;   ret void
;
; else:                                             ; preds = %entry
;   call void @use(i32 %a)
;   ret void
; }
;
; define void @not_every_path(i32 %x) {
; entry:
;   switch i32 %x, label %done [
;     i32 1, label %one
;     i32 2, label %two
;   ]
;
; one:                                              ; preds = %entry
;   %a = mul i32 %x, %x
;   call void @use(i32 %a)
;   br label %done
;
; two:                                              ; preds = %entry
;   %b = mul i32 %x, %x
;   call void @use(i32 %b)
;   br label %done
;
; done:                                             ; preds = %two, %one, %entry
;   ret void
; }
;
; declare void @use(i32)
