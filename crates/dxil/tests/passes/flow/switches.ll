; passes: lowerswitch

define i32 @cases(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 1, label %low
                                i32 2, label %low
                                i32 7, label %high ]
high:
  br label %low
low:
  %y = phi i32 [ 1, %entry ], [ 1, %entry ], [ 2, %high ]
  ret i32 %y
other:
  ret i32 0
}

define i32 @hinted(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 1, label %low
                                i32 2, label %low
                                i32 7, label %high ], !dx.controlflow.hints !0
high:
  br label %low
low:
  %y = phi i32 [ 1, %entry ], [ 1, %entry ], [ 2, %high ]
  ret i32 %y
other:
  ret i32 0
}

!0 = distinct !{!0, !"dx.controlflow.hints", i32 1}

; expected:
; define i32 @cases(i32 %x) {
; entry:
;   %0 = sub i32 %x, 1
;   %1 = icmp ule i32 %0, 1
;   br i1 %1, label %low, label %2
;
; ; <label>:2                                       ; preds = %entry
;   %3 = icmp eq i32 %x, 7
;   br i1 %3, label %high, label %other
;
; high:                                             ; preds = %2
;   br label %low
;
; low:                                              ; preds = %high, %entry
;   %y = phi i32 [ 2, %high ], [ 1, %entry ]
;   ret i32 %y
;
; other:                                            ; preds = %2
;   ret i32 0
; }
;
; define i32 @hinted(i32 %x) {
; entry:
;   switch i32 %x, label %other [
;     i32 1, label %low
;     i32 2, label %low
;     i32 7, label %high
;   ], !dx.controlflow.hints !0
;
; high:                                             ; preds = %entry
;   br label %low
;
; low:                                              ; preds = %high, %entry, %entry
;   %y = phi i32 [ 1, %entry ], [ 1, %entry ], [ 2, %high ]
;   ret i32 %y
;
; other:                                            ; preds = %entry
;   ret i32 0
; }
