; passes: globaldce

@needed = internal constant i32 1
@only_for_the_dead = internal constant i32 2
declare void @never_called()

define internal i32 @dead() {
  %x = load i32, i32* @only_for_the_dead
  ret i32 %x
}

define i32 @exported() {
  %x = load i32, i32* @needed
  ret i32 %x
}

; expected:
; @needed = internal constant i32 1
;
; define i32 @exported() {
;   %x = load i32, i32* @needed
;   ret i32 %x
; }
