; passes: jump-threading,Threshold=0 | jump-threading,jump-threading-threshold=0

define i32 @too_large(i1 %c, i32 %x) {
entry:
  br i1 %c, label %search, label %join
search:
  br label %join
join:
  %at = phi i32 [ -1, %entry ], [ %x, %search ]
  %found = icmp sge i32 %at, 0
  br i1 %found, label %hit, label %miss
hit:
  ret i32 %at
miss:
  ret i32 1
}

; expected:
; define i32 @too_large(i1 %c, i32 %x) {
; entry:
;   br i1 %c, label %search, label %join
;
; search:                                           ; preds = %entry
;   br label %join
;
; join:                                             ; preds = %search, %entry
;   %at = phi i32 [ -1, %entry ], [ %x, %search ]
;   %found = icmp sge i32 %at, 0
;   br i1 %found, label %hit, label %miss
;
; hit:                                              ; preds = %join
;   ret i32 %at
;
; miss:                                             ; preds = %join
;   ret i32 1
; }
