; passes: sample-profile,sample-profile-file=tests/passes/profile/counts.json print-module

define i32 @seldom(i1 %c) {
entry:
  br i1 %c, label %rare, label %join
rare:
  br label %join
join:
  ret i32 0
}

define i32 @never_run(i1 %c) {
entry:
  br i1 %c, label %a, label %b
a:
  ret i32 1
b:
  ret i32 2
}

; expected:
;
; define i32 @seldom(i1 %c) {
; entry:
;   br i1 %c, label %rare, label %join, !prof !3
;
; rare:                                             ; preds = %entry
;   br label %join
;
; join:                                             ; preds = %rare, %entry
;   ret i32 0
; }
;
; define i32 @never_run(i1 %c) {
; entry:
;   br i1 %c, label %a, label %b
;
; a:                                                ; preds = %entry
;   ret i32 1
;
; b:                                                ; preds = %entry
;   ret i32 2
; }
;
; !dx.version = !{!0}
; !dx.valver = !{!0}
; !dx.shaderModel = !{!1}
; !dx.entryPoints = !{!2}
;
; !0 = !{i32 1, i32 9}
; !1 = !{!"lib", i32 6, i32 9}
; !2 = !{null, !"", null, null, null}
; !3 = !{!"branch_weights", i32 3, i32 997}
; define i32 @seldom(i1 %c) {
; entry:
;   br i1 %c, label %rare, label %join, !prof !0
;
; rare:                                             ; preds = %entry
;   br label %join
;
; join:                                             ; preds = %rare, %entry
;   ret i32 0
; }
;
; define i32 @never_run(i1 %c) {
; entry:
;   br i1 %c, label %a, label %b
;
; a:                                                ; preds = %entry
;   ret i32 1
;
; b:                                                ; preds = %entry
;   ret i32 2
; }
