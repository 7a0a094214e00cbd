target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%0 = type { i32 }
%"class.Buffer<float>" = type { %struct.Inner, %0 }
%struct.Inner = type <{ half, [2 x i32] }>
%struct.Hidden = type opaque

$"\01?inline@@YAXXZ" = comdat any

@"\01?buffer@@3V" = external constant %"class.Buffer<float>", align 4
@shared = external addrspace(3) global [4 x i32], align 4
@0 = private unnamed_addr constant [3 x i8] c"a\22\00"
@table = internal constant { [2 x float], <2 x half>, double } { [2 x float] [float 1.500000e+00, float 0x3FB99999A0000000], <2 x half> <half 0xH3C00, half undef>, double 0x7FF8000000000001 }
@hidden = internal global %struct.Hidden* null
@llvm.used = appending global [1 x i8*] [i8* bitcast (%"class.Buffer<float>"* @"\01?buffer@@3V" to i8*)], section "llvm.metadata"

; Function Attrs: nounwind
define zeroext i1 @main(i32, <2 x float> %"a b", %struct.Inner* noalias dereferenceable(12) %out) #0 {
  %2 = alloca %struct.Inner, align 4
  %3 = alloca i32, i32 2
  br label %define

use:                                              ; preds = %4, %define
  store volatile i32 %late, i32* %3, align 4, !b !1
  %merged = phi i64 [ -1, %define ], [ 9223372036854775807, %4 ]
  ret i1 true

define:                                           ; preds = %1
  %late = add nuw nsw i32 %0, -2147483648, !a !1, !b !1
  switch i32 %late, label %use [
    i32 1, label %4
  ]

; <label>:4                                       ; preds = %4, %define
  %5 = fcmp fast olt <2 x float> %"a b", zeroinitializer
  %6 = shufflevector <2 x float> %"a b", <2 x float> undef, <3 x i32> <i32 0, i32 1, i32 undef>
  %7 = extractelement <3 x float> %6, i32 0
  %8 = fmul nnan arcp float %7, -0.000000e+00
  %9 = insertelement <3 x float> %6, float %8, i32 2
  %10 = load %struct.Inner, %struct.Inner* %2
  %11 = extractvalue %struct.Inner %10, 1, 0
  %12 = insertvalue %struct.Inner %10, i32 %11, 1, 1
  %13 = getelementptr inbounds [4 x i32], [4 x i32] addrspace(3)* @shared, i32 0, i32 %11
  %14 = atomicrmw umax i32 addrspace(3)* %13, i32 1 seq_cst
  %15 = cmpxchg weak i32 addrspace(3)* getelementptr ([4 x i32], [4 x i32] addrspace(3)* @shared, i32 0, i32 1), i32 0, i32 %14 singlethread acq_rel monotonic
  %16 = load atomic i32, i32 addrspace(3)* %13 acquire, align 4
  fence release
  %17 = lshr exact i32 %16, 1
  %18 = tail call fastcc i32 (i8*, ...) @print(i8* nocapture getelementptr inbounds ([3 x i8], [3 x i8]* @0, i32 0, i32 0), i32 %17) #1
  %19 = trunc i32 %18 to i1
  %20 = select i1 %19, i1 false, i1 undef
  br i1 %20, label %use, label %4, !llvm.loop !2
                                                  ; No predecessors!
  unreachable
}

declare fastcc i32 @print(i8*, ...)

define linkonce_odr void @"\01?inline@@YAXXZ"() comdat align 2 {
entry:
  ret void
}

attributes #0 = { nounwind "fp32-denorm-mode"="ftz" "waveops-include-helper-lanes" }
attributes #1 = { readonly alignstack=4 }

!dx.things = !{!0, !1}
!\30dd\20name = !{}

!0 = !{!"text\0D\0A", null, i1 true, i1 (i32, <2 x float>, %struct.Inner*)* @main, !1}
!1 = !{}
!2 = distinct !{!2}
