; passes: alignment-from-assumptions

define float @declared(float* align 16 %p) {
  %third = getelementptr float, float* %p, i32 2
  %x = load float, float* %third, align 4
  ret float %x
}

define void @assumed(float* %p, i32 %i) {
  store float 0.0, float* %p, align 4
  %bits = ptrtoint float* %p to i32
  %low = and i32 %bits, 31
  %aligned = icmp eq i32 %low, 0
  call void @llvm.assume(i1 %aligned)
  %row = shl i32 %i, 2
  %start = getelementptr float, float* %p, i32 %row
  store float 1.0, float* %start, align 4
  %any = getelementptr float, float* %p, i32 %i
  store float 2.0, float* %any, align 4
  ret void
}

define void @assumed_on_one_path(float* %p, i1 %flag) {
entry:
  br i1 %flag, label %then, label %done
then:
  %bits = ptrtoint float* %p to i32
  %low = and i32 %bits, 31
  %aligned = icmp eq i32 %low, 0
  call void @llvm.assume(i1 %aligned)
  br label %done
done:
  store float 0.0, float* %p, align 4
  ret void
}

declare void @llvm.assume(i1)

; expected:
; define float @declared(float* align 16 %p) {
;   %third = getelementptr float, float* %p, i32 2
;   %x = load float, float* %third, align 8
;   ret float %x
; }
;
; define void @assumed(float* %p, i32 %i) {
;   store float 0.000000e+00, float* %p, align 4
;   %bits = ptrtoint float* %p to i32
;   %low = and i32 %bits, 31
;   %aligned = icmp eq i32 %low, 0
;   call void @llvm.assume(i1 %aligned)
;   %row = shl i32 %i, 2
;   %start = getelementptr float, float* %p, i32 %row
;   store float 1.000000e+00, float* %start, align 16
;   %any = getelementptr float, float* %p, i32 %i
;   store float 2.000000e+00, float* %any, align 4
;   ret void
; }
;
; define void @assumed_on_one_path(float* %p, i1 %flag) {
; entry:
;   br i1 %flag, label %then, label %done
;
; then:                                             ; preds = %entry
;   %bits = ptrtoint float* %p to i32
;   %low = and i32 %bits, 31
;   %aligned = icmp eq i32 %low, 0
;   call void @llvm.assume(i1 %aligned)
;   br label %done
;
; done:                                             ; preds = %then, %entry
;   store float 0.000000e+00, float* %p, align 4
;   ret void
; }
;
; declare void @llvm.assume(i1)
