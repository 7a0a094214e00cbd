; passes: print-alias-sets memdep print-bb | print-alias-sets print-memdeps print-bb

@total = addrspace(3) global i32 undef

define i32 @f(i1 %c) {
entry:
  %pair = alloca [2 x i32]
  %first = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 0
  %second = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 1
  store i32 1, i32* %first
  br i1 %c, label %then, label %done
then:
  store i32 2, i32* %first
  store i32 3, i32* %second
  br label %done
done:
  %a = load i32, i32* %first
  %b = load i32, i32 addrspace(3)* @total
  %sum = add i32 %a, %b
  ret i32 %sum
}

; expected:
; Alias sets of f:
;   %pair, at byte 0
;     store i32 1, i32* %first
;     store i32 2, i32* %first
;     %a = load i32, i32* %first
;   %pair, at byte 4
;     store i32 3, i32* %second
;   @total, at byte 0
;     %b = load i32, i32 addrspace(3)* @total
; Memory dependences of f:
;   %a = load i32, i32* %first
;     store i32 1, i32* %first
;     store i32 2, i32* %first
;   %b = load i32, i32 addrspace(3)* @total
;     the start of the function
; Blocks of f:
;   %entry: from none; to %then %done
;     %pair = alloca [2 x i32]
;     %first = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 0
;     %second = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 1
;     store i32 1, i32* %first
;     br i1 %c, label %then, label %done
;   %then: from %entry; to %done
;     store i32 2, i32* %first
;     store i32 3, i32* %second
;     br label %done
;   %done: from %then %entry; to none
;     %a = load i32, i32* %first
;     %b = load i32, i32 addrspace(3)* @total
;     %sum = add i32 %a, %b
;     ret i32 %sum
; @total = addrspace(3) global i32 undef
;
; define i32 @f(i1 %c) {
; entry:
;   %pair = alloca [2 x i32]
;   %first = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 0
;   %second = getelementptr [2 x i32], [2 x i32]* %pair, i32 0, i32 1
;   store i32 1, i32* %first
;   br i1 %c, label %then, label %done
;
; then:                                             ; preds = %entry
;   store i32 2, i32* %first
;   store i32 3, i32* %second
;   br label %done
;
; done:                                             ; preds = %then, %entry
;   %a = load i32, i32* %first
;   %b = load i32, i32 addrspace(3)* @total
;   %sum = add i32 %a, %b
;   ret i32 %sum
; }
