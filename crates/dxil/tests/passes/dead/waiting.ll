; passes: adce
; A loop that only reads what other threads write is waiting for them, and stays.

@flag = addrspace(3) global i32 undef

define void @wait() {
entry:
  br label %loop
loop:
  %value = load volatile i32, i32 addrspace(3)* @flag
  %unset = icmp eq i32 %value, 0
  br i1 %unset, label %loop, label %done
done:
  ret void
}

; expected:
; @flag = addrspace(3) global i32 undef
;
; define void @wait() {
; entry:
;   br label %loop
;
; loop:                                             ; preds = %loop, %entry
;   %value = load volatile i32, i32 addrspace(3)* @flag
;   %unset = icmp eq i32 %value, 0
;   br i1 %unset, label %loop, label %done
;
; done:                                             ; preds = %loop
;   ret void
; }
