; passes: constprop

@table = internal constant [2 x i32] [i32 5, i32 7]
@dx.break.cond = internal constant [1 x i32] zeroinitializer
@variable = internal global i32 3

define void @folds() {
  %a = add i32 2, 3
  %twenty = shl i32 %a, 2
  call void @use(i32 %twenty)
  %three = call float @dx.op.unary.f32(i32 24, float 9.0)
  call void @use.float(float %three)
  %not_nan = call float @dx.op.binary.f32(i32 36, float 0x7FF8000000000000, float 2.0)
  call void @use.float(float %not_nan)
  %p = getelementptr [2 x i32], [2 x i32]* @table, i32 0, i32 1
  %seven = load i32, i32* %p
  call void @use(i32 %seven)
  ret void
}

define void @stays(i32 %x) {
  %identity = add i32 %x, 0
  call void @use(i32 %identity)
  %lane_count = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 1, i8 0, i8 1)
  call void @use(i32 %lane_count)
  %guard = load i32, i32* getelementptr ([1 x i32], [1 x i32]* @dx.break.cond, i32 0, i32 0)
  call void @use(i32 %guard)
  %writable = load i32, i32* @variable
  call void @use(i32 %writable)
  ret void
}

declare void @use(i32)
declare float @dx.op.unary.f32(i32, float)
declare void @use.float(float)
declare float @dx.op.binary.f32(i32, float, float)
declare i32 @dx.op.waveActiveOp.i32(i32, i32, i8, i8)

; expected:
; @table = internal constant [2 x i32] [i32 5, i32 7]
; @dx.break.cond = internal constant [1 x i32] zeroinitializer
; @variable = internal global i32 3
;
; define void @folds() {
;   call void @use(i32 20)
;   call void @use.float(float 3.000000e+00)
;   call void @use.float(float 2.000000e+00)
;   call void @use(i32 7)
;   ret void
; }
;
; define void @stays(i32 %x) {
;   %identity = add i32 %x, 0
;   call void @use(i32 %identity)
;   %lane_count = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 1, i8 0, i8 1)  ; WaveActiveOp(value,op,sop)
;   call void @use(i32 %lane_count)
;   %guard = load i32, i32* getelementptr ([1 x i32], [1 x i32]* @dx.break.cond, i32 0, i32 0)
;   call void @use(i32 %guard)
;   %writable = load i32, i32* @variable
;   call void @use(i32 %writable)
;   ret void
; }
;
; declare void @use(i32)
;
; declare float @dx.op.unary.f32(i32, float)
;
; declare void @use.float(float)
;
; declare float @dx.op.binary.f32(i32, float, float)
;
; declare i32 @dx.op.waveActiveOp.i32(i32, i32, i8, i8)
