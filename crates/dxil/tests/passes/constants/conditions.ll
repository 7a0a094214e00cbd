; passes: correlated-propagation

define void @equal(i32 %x) {
entry:
  %is_3 = icmp eq i32 %x, 3
  br i1 %is_3, label %then, label %join
then:
  %four = add i32 %x, 1
  call void @use(i32 %four)
  call void @use.bool(i1 %is_3)
  br label %join
join:
  call void @use(i32 %x)
  ret void
}

define void @cases(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 1, label %one i32 2, label %several i32 3, label %several ]
one:
  call void @use(i32 %x)
  ret void
several:
  call void @use(i32 %x)
  ret void
other:
  call void @use(i32 %x)
  ret void
}

; Zero equals minus zero; and the uniform value must not become the divergent one.
define void @not_the_same(float %f, i32 %x) {
entry:
  %is_zero = fcmp oeq float %f, 0.0
  %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %x)
  %is_mine = icmp eq i32 %first, %x
  %both = and i1 %is_zero, %is_mine
  br i1 %both, label %then, label %join
then:
  call void @use.float(float %f)
  call void @use(i32 %first)
  br label %join
join:
  ret void
}

declare void @use(i32)
declare void @use.bool(i1)
declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)
declare void @use.float(float)

; expected:
; define void @equal(i32 %x) {
; entry:
;   %is_3 = icmp eq i32 %x, 3
;   br i1 %is_3, label %then, label %join
;
; then:                                             ; preds = %entry
;   call void @use(i32 4)
;   call void @use.bool(i1 true)
;   br label %join
;
; join:                                             ; preds = %then, %entry
;   call void @use(i32 %x)
;   ret void
; }
;
; define void @cases(i32 %x) {
; entry:
;   switch i32 %x, label %other [
;     i32 1, label %one
;     i32 2, label %several
;     i32 3, label %several
;   ]
;
; one:                                              ; preds = %entry
;   call void @use(i32 1)
;   ret void
;
; several:                                          ; preds = %entry, %entry
;   call void @use(i32 %x)
;   ret void
;
; other:                                            ; preds = %entry
;   call void @use(i32 %x)
;   ret void
; }
;
; define void @not_the_same(float %f, i32 %x) {
; entry:
;   %is_zero = fcmp oeq float %f, 0.000000e+00
;   %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %x)  ; WaveReadLaneFirst(value)
;   %is_mine = icmp eq i32 %first, %x
;   %both = and i1 %is_zero, %is_mine
;   br i1 %both, label %then, label %join
;
; then:                                             ; preds = %entry
;   call void @use.float(float %f)
;   call void @use(i32 %first)
;   br label %join
;
; join:                                             ; preds = %then, %entry
;   ret void
; }
;
; declare void @use(i32)
;
; declare void @use.bool(i1)
;
; declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)
;
; declare void @use.float(float)
