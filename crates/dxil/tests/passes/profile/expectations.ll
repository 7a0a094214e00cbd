; passes: lower-expect,likely-branch-weight=90 print-module

define i32 @expected(i32 %x) {
entry:
  %y = call i32 @llvm.expect.i32(i32 %x, i32 0)
  %failed = icmp ne i32 %y, 0
  br i1 %failed, label %rare, label %usual
rare:
  ret i32 %y
usual:
  ret i32 0
}

define void @no_expectation(i1 %c, i32 %x, i32* %p) {
entry:
  br i1 %c, label %then, label %done
then:
  br label %done
done:
  ret void
}

declare i32 @llvm.expect.i32(i32, i32)

; expected:
;
; define i32 @expected(i32 %x) {
; entry:
;   %failed = icmp ne i32 %x, 0
;   br i1 %failed, label %rare, label %usual, !prof !3
;
; rare:                                             ; preds = %entry
;   ret i32 %x
;
; usual:                                            ; preds = %entry
;   ret i32 0
; }
;
; define void @no_expectation(i1 %c, i32 %x, i32* %p) {
; entry:
;   br i1 %c, label %then, label %done
;
; then:                                             ; preds = %entry
;   br label %done
;
; done:                                             ; preds = %then, %entry
;   ret void
; }
;
; declare i32 @llvm.expect.i32(i32, i32)
;
; !dx.version = !{!0}
; !dx.valver = !{!0}
; !dx.shaderModel = !{!1}
; !dx.entryPoints = !{!2}
;
; !0 = !{i32 1, i32 9}
; !1 = !{!"lib", i32 6, i32 9}
; !2 = !{null, !"", null, null, null}
; !3 = !{!"branch_weights", i32 4, i32 90}
; define i32 @expected(i32 %x) {
; entry:
;   %failed = icmp ne i32 %x, 0
;   br i1 %failed, label %rare, label %usual, !prof !0
;
; rare:                                             ; preds = %entry
;   ret i32 %x
;
; usual:                                            ; preds = %entry
;   ret i32 0
; }
;
; define void @no_expectation(i1 %c, i32 %x, i32* %p) {
; entry:
;   br i1 %c, label %then, label %done
;
; then:                                             ; preds = %entry
;   br label %done
;
; done:                                             ; preds = %then, %entry
;   ret void
; }
;
; declare i32 @llvm.expect.i32(i32, i32)
