; passes: extract-blocks

define i32 @work(i32 %x) {
entry:
  %square = mul i32 %x, %x
  %y = add i32 %square, 1
  ret i32 %y
}

; Only an entry point may write one.
define void @output(i32 %x) {
entry:
  %i = mul i32 %x, %x
  call void @dx.op.storeOutput.i32(i32 5, i32 0, i32 0, i8 0, i32 %i)
  ret void
}

declare void @dx.op.storeOutput.i32(i32, i32, i32, i8, i32)

; expected:
; define i32 @work(i32 %x) {
; entry:
;   %0 = alloca i32
;   call void @work.block1(i32 %x, i32* %0)
;   %1 = load i32, i32* %0
;   ret i32 %1
; }
;
; define void @output(i32 %x) {
; entry:
;   %i = mul i32 %x, %x
;   call void @dx.op.storeOutput.i32(i32 5, i32 0, i32 0, i8 0, i32 %i)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
;   ret void
; }
;
; declare void @dx.op.storeOutput.i32(i32, i32, i32, i8, i32)
;
; define internal void @work.block1(i32, i32*) {
;   %3 = mul i32 %0, %0
;   %4 = add i32 %3, 1
;   store i32 %4, i32* %1
;   br label %5
;
; ; <label>:5                                       ; preds = %2
;   ret void
; }
