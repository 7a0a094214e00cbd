; What bitcode can say and shaders seldom do. `dxa` made rare_constructs.bc from this, as its container's DXIL part.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%packed = type <{ i8, i32 }>
%"größe" = type { float, [2 x half] }
%opaque = type opaque
%0 = type { i64 }

$shared = comdat any

@word = internal constant [4 x i8] c"abc\00"
@ascii = private unnamed_addr constant [4 x i8] c"a c\00", align 16
@high = constant [3 x i8] c"\FFa\00"
@bytes = constant [3 x i8] c"a\00b"
@halves = constant %"größe" { float -0.000000e+00, [2 x half] [half 0xH3C00, half undef] }
@doubles = constant [2 x double] [double 1.000000e+00, double 0.000000e+00]
@extremes = weak_odr global { i64, i1, i128 } { i64 -9223372036854775808, i1 true, i128 5 }, comdat($shared)
@memory = external addrspace(3) global [8 x i32], align 4
@"ä" = externally_initialized global %packed zeroinitializer
@unknown = external global %opaque
@numbered = external global %0
@address = global i32 add nuw (i32 ptrtoint (%0* @numbered to i32), i32 4)
@choice = global i32 select (i1 icmp ult (i32 ptrtoint (%0* @numbered to i32), i32 9), i32 1, i32 2)

define void @main() {
  ret void
}

define internal fastcc i32 @out_of_order(i32 %x) comdat($shared) {
  br label %10

; <label>:1
  %2 = add nsw i32 %11, %x
  %3 = zext i32 %11 to i64
  %4 = load i32, i32* %12, align 4
  %5 = getelementptr i32, i32* %12, i32 %11
  %6 = icmp slt i32 %11, %2
  %7 = select i1 %13, i32 %11, i32 %4
  store volatile i32 %11, i32* %12
  switch i32 %11, label %8 [
    i32 -1, label %9
  ]

; <label>:8
  ret i32 %11

; <label>:9
  unreachable

; <label>:10
  %11 = udiv exact i32 %x, 3
  %12 = alloca i32, i32 %x, align 8
  %13 = fcmp nnan arcp ueq float 1.000000e+00, undef
  br label %1
}

define <2 x float> @vectors(<4 x float> %v, i32* nocapture dereferenceable(16) %p) "key"="value" "alone" {
  %1 = extractelement <4 x float> %v, i64 1
  %2 = insertelement <4 x float> <float 1.000000e+00, float 2.000000e+00, float 3.000000e+00, float 4.000000e+00>, float %1, i32 0
  %3 = shufflevector <4 x float> %2, <4 x float> undef, <2 x i32> <i32 3, i32 undef>
  %4 = insertvalue %"größe" zeroinitializer, half 0xH4000, 1, 1
  %5 = extractvalue %"größe" %4, 1, 0
  %6 = tail call fastcc i32 @out_of_order(i32 7) nounwind
  call void (i32, ...) @variadic(i32 %6, half %5, [2 x i8] c"a\00")
  ret <2 x float> %3
}

define void @atomics(i32* %p) {
  %1 = load atomic i32, i32* %p singlethread acquire, align 4
  store atomic volatile i32 %1, i32* %p release, align 4
  %2 = atomicrmw umax i32 addrspace(3)* getelementptr inbounds ([8 x i32], [8 x i32] addrspace(3)* @memory, i32 0, i32 5), i32 1 seq_cst
  %3 = cmpxchg weak i32* %p, i32 %1, i32 %2 acq_rel monotonic
  fence seq_cst
  ret void
}

declare void @variadic(i32, ...)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 0}
!1 = !{!"cs", i32 6, i32 0}
!2 = !{void ()* @main, !"main", null, null, !3}
!3 = !{i32 4, !4}
!4 = !{i32 1, i32 1, i32 1}
