; passes: tailcallelim

define i32 @factorial(i32 %n) {
entry:
  %last = icmp eq i32 %n, 0
  br i1 %last, label %end, label %deeper
deeper:
  %less = sub i32 %n, 1
  %rest = call i32 @factorial(i32 %less)
  %result = mul i32 %n, %rest
  ret i32 %result
end:
  ret i32 1
}

define i32 @plain(i32 %n, i32* %p) {
entry:
  %last = icmp eq i32 %n, 0
  br i1 %last, label %end, label %deeper
deeper:
  %less = sub i32 %n, 1
  store i32 %n, i32* %p
  %result = call i32 @plain(i32 %less, i32* %p)
  ret i32 %result
end:
  ret i32 1
}

; The order matters, so the call is only marked.
define i32 @difference(i32 %n) {
entry:
  %last = icmp eq i32 %n, 0
  br i1 %last, label %end, label %deeper
deeper:
  %less = sub i32 %n, 1
  %rest = call i32 @difference(i32 %less)
  %result = sub i32 %n, %rest
  ret i32 %result
end:
  ret i32 1
}

define i32 @wave(i32 %n) {
entry:
  %last = icmp eq i32 %n, 0
  br i1 %last, label %end, label %deeper
deeper:
  %less = sub i32 %n, 1
  %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %less)
  %result = call i32 @wave(i32 %first)
  ret i32 %result
end:
  ret i32 1
}

define i32 @own_variable(i32 %n, i32* %p) {
entry:
  %last = icmp eq i32 %n, 0
  br i1 %last, label %end, label %deeper
deeper:
  %less = sub i32 %n, 1
  %own = alloca i32
  %result = call i32 @own_variable(i32 %less, i32* %own)
  ret i32 %result
end:
  ret i32 1
}

declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)

; expected:
; define i32 @factorial(i32 %n) {
; entry:
;   br label %0
;
; ; <label>:0                                       ; preds = %deeper, %entry
;   %1 = phi i32 [ %n, %entry ], [ %less, %deeper ]
;   %2 = phi i32 [ 1, %entry ], [ %result, %deeper ]
;   %last = icmp eq i32 %1, 0
;   br i1 %last, label %end, label %deeper
;
; deeper:                                           ; preds = %0
;   %less = sub i32 %1, 1
;   %result = mul i32 %1, %2
;   br label %0
;
; end:                                              ; preds = %0
;   %3 = mul i32 %2, 1
;   ret i32 %3
; }
;
; define i32 @plain(i32 %n, i32* %p) {
; entry:
;   br label %0
;
; ; <label>:0                                       ; preds = %deeper, %entry
;   %1 = phi i32 [ %n, %entry ], [ %less, %deeper ]
;   %last = icmp eq i32 %1, 0
;   br i1 %last, label %end, label %deeper
;
; deeper:                                           ; preds = %0
;   %less = sub i32 %1, 1
;   store i32 %1, i32* %p
;   br label %0
;
; end:                                              ; preds = %0
;   ret i32 1
; }
;
; define i32 @difference(i32 %n) {
; entry:
;   %last = icmp eq i32 %n, 0
;   br i1 %last, label %end, label %deeper
;
; deeper:                                           ; preds = %entry
;   %less = sub i32 %n, 1
;   %rest = tail call i32 @difference(i32 %less)
;   %result = sub i32 %n, %rest
;   ret i32 %result
;
; end:                                              ; preds = %entry
;   ret i32 1
; }
;
; define i32 @wave(i32 %n) {
; entry:
;   %last = icmp eq i32 %n, 0
;   br i1 %last, label %end, label %deeper
;
; deeper:                                           ; preds = %entry
;   %less = sub i32 %n, 1
;   %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %less)  ; WaveReadLaneFirst(value)
;   %result = tail call i32 @wave(i32 %first)
;   ret i32 %result
;
; end:                                              ; preds = %entry
;   ret i32 1
; }
;
; define i32 @own_variable(i32 %n, i32* %p) {
; entry:
;   %last = icmp eq i32 %n, 0
;   br i1 %last, label %end, label %deeper
;
; deeper:                                           ; preds = %entry
;   %less = sub i32 %n, 1
;   %own = alloca i32
;   %result = call i32 @own_variable(i32 %less, i32* %own)
;   ret i32 %result
;
; end:                                              ; preds = %entry
;   ret i32 1
; }
;
; declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)
