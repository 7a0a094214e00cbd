target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%Nested = type { [2 x float], [3 x <2 x i32>], double, [2 x double] }

@other.dx.nothing.a.1 = internal constant [1 x i32] zeroinitializer

define void @main() {
  %i = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %nested = alloca %Nested
  %after = alloca [2 x half]
  %stop = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @other.dx.nothing.a.1, i32 0, i32 0)
  %first = getelementptr %Nested, %Nested* %nested, i32 0, i32 0, i32 %i
  store float 2.0, float* %first
  store float undef, float* %first
  %pair = getelementptr %Nested, %Nested* %nested, i32 0, i32 1, i32 %i
  store <2 x i32> <i32 5, i32 6>, <2 x i32>* %pair
  %wide = getelementptr %Nested, %Nested* %nested, i32 0, i32 3, i32 %i
  store double 3.0, double* %wide
  %narrow = getelementptr [2 x half], [2 x half]* %after, i32 0, i32 1
  store half 0xH3C00, half* %narrow
  ret void
}

declare i32 @dx.op.threadId.i32(i32, i32) nounwind readnone

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 9}
!1 = !{!"cs", i32 6, i32 9}
!2 = !{void ()* @main, !"main", null, null, !3}
!3 = !{i32 4, !4}
!4 = !{i32 4, i32 1, i32 1}
