; passes: memcpyopt

define void @chain() {
  %a = alloca i8, i32 8
  %b = alloca i8, i32 8
  %c = alloca i8, i32 8
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %b, i8* %a, i64 8, i32 1, i1 false)
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %c, i8* %b, i64 8, i32 1, i1 false)
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %a, i8* %c, i64 8, i32 1, i1 false)
  ret void
}

define void @source_changes() {
  %a = alloca i8, i32 8
  %b = alloca i8, i32 8
  %c = alloca i8, i32 8
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %b, i8* %a, i64 8, i32 1, i1 false)
  store i8 1, i8* %a
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %c, i8* %b, i64 8, i32 1, i1 false)
  ret void
}

define void @first_is_shorter() {
  %a = alloca i8, i32 8
  %b = alloca i8, i32 8
  %c = alloca i8, i32 8
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %b, i8* %a, i64 4, i32 1, i1 false)
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %c, i8* %b, i64 8, i32 1, i1 false)
  ret void
}

declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i32, i1)

; expected:
; define void @chain() {
;   %a = alloca i8, i32 8
;   %b = alloca i8, i32 8
;   %c = alloca i8, i32 8
;   call void @llvm.memcpy.p0i8.p0i8.i64(i8* %b, i8* %a, i64 8, i32 1, i1 false)
;   call void @llvm.memcpy.p0i8.p0i8.i64(i8* %c, i8* %a, i64 8, i32 1, i1 false)
;   ret void
; }
;
; define void @source_changes() {
;   %a = alloca i8, i32 8
;   %b = alloca i8, i32 8
;   %c = alloca i8, i32 8
;   call void @llvm.memcpy.p0i8.p0i8.i64(i8* %b, i8* %a, i64 8, i32 1, i1 false)
;   store i8 1, i8* %a
;   call void @llvm.memcpy.p0i8.p0i8.i64(i8* %c, i8* %b, i64 8, i32 1, i1 false)
;   ret void
; }
;
; define void @first_is_shorter() {
;   %a = alloca i8, i32 8
;   %b = alloca i8, i32 8
;   %c = alloca i8, i32 8
;   call void @llvm.memcpy.p0i8.p0i8.i64(i8* %b, i8* %a, i64 4, i32 1, i1 false)
;   call void @llvm.memcpy.p0i8.p0i8.i64(i8* %c, i8* %b, i64 8, i32 1, i1 false)
;   ret void
; }
;
; declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i32, i1)
