; passes: constmerge globaldce

@a = internal unnamed_addr constant [1 x i32] zeroinitializer
@b = internal unnamed_addr constant [1 x i32] zeroinitializer
@dx.break.cond = internal constant [1 x i32] zeroinitializer
@writable = internal global [1 x i32] zeroinitializer

define void @f() {
  call void @read([1 x i32]* @a)
  call void @read([1 x i32]* @b)
  call void @read([1 x i32]* @dx.break.cond)
  call void @read([1 x i32]* @writable)
  ret void
}

declare void @read([1 x i32]*)

; expected:
; @a = internal unnamed_addr constant [1 x i32] zeroinitializer
; @dx.break.cond = internal constant [1 x i32] zeroinitializer
; @writable = internal global [1 x i32] zeroinitializer
;
; define void @f() {
;   call void @read([1 x i32]* @a)
;   call void @read([1 x i32]* @a)
;   call void @read([1 x i32]* @dx.break.cond)
;   call void @read([1 x i32]* @writable)
;   ret void
; }
;
; declare void @read([1 x i32]*)
