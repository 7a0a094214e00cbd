; passes: functionattrs dce
; Only the calls of functions that write, or that other lanes take part in, stay.

define i32 @pure(i32 %x) {
  %v = alloca i32
  store i32 %x, i32* %v
  %y = load i32, i32* %v
  ret i32 %y
}

define i32 @writes(i32* %p) {
  store i32 0, i32* %p
  ret i32 0
}

define i32 @waves(i32 %x) {
  %y = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)
  ret i32 %y
}

define void @f(i32* %p) {
  %a = call i32 @pure(i32 1)
  %b = call i32 @writes(i32* %p)
  %c = call i32 @waves(i32 1)
  ret void
}

declare i32 @dx.op.waveActiveOp.i32(i32, i32, i8, i8)

; expected:
; define i32 @pure(i32 %x) #0 {
;   %v = alloca i32
;   store i32 %x, i32* %v
;   %y = load i32, i32* %v
;   ret i32 %y
; }
;
; define i32 @writes(i32* %p) {
;   store i32 0, i32* %p
;   ret i32 0
; }
;
; define i32 @waves(i32 %x) {
;   %y = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %x, i8 0, i8 1)  ; WaveActiveOp(value,op,sop)
;   ret i32 %y
; }
;
; define void @f(i32* %p) {
;   %b = call i32 @writes(i32* %p)
;   %c = call i32 @waves(i32 1)
;   ret void
; }
;
; declare i32 @dx.op.waveActiveOp.i32(i32, i32, i8, i8)
