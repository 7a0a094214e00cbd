; passes: hlsl-dxil-PIX-add-tid-to-as-payload
; struct P { uint x; }; [numthreads(1,1,1)] void main() { P p = { 7 }; DispatchMesh(1, 2, 3, p); }

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%struct.P = type { i32 }

define void @main() {
  %1 = alloca %struct.P, align 4
  %2 = getelementptr inbounds %struct.P, %struct.P* %1, i32 0, i32 0
  store i32 7, i32* %2, align 4, !tbaa !8
  call void @dx.op.dispatchMesh.struct.P(i32 173, i32 1, i32 2, i32 3, %struct.P* nonnull %1)
  ret void
}

declare void @dx.op.dispatchMesh.struct.P(i32, i32, i32, i32, %struct.P*) #0

attributes #0 = { nounwind }

!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.entryPoints = !{!4}

!1 = !{i32 1, i32 5}
!2 = !{i32 1, i32 9}
!3 = !{!"as", i32 6, i32 5}
!4 = !{void ()* @main, !"main", null, null, !5}
!5 = !{i32 10, !6}
!6 = !{!7, i32 4}
!7 = !{i32 1, i32 1, i32 1}
!8 = !{!9, !9, i64 0}
!9 = !{!"int", !10, i64 0}
!10 = !{!"omnipotent char", !11, i64 0}
!11 = !{!"Simple C/C++ TBAA"}

; expected:
; define void @main() {
;   %1 = alloca %PIX_AS2MS_Expanded_Type
;   %2 = alloca %struct.P, align 4
;   %3 = getelementptr inbounds %struct.P, %struct.P* %2, i32 0, i32 0
;   store i32 7, i32* %3, align 4, !tbaa !0
;   %4 = getelementptr %struct.P, %struct.P* %2, i32 0, i32 0
;   %5 = getelementptr %PIX_AS2MS_Expanded_Type, %PIX_AS2MS_Expanded_Type* %1, i32 0, i32 0
;   %6 = load i32, i32* %4
;   store i32 %6, i32* %5
;   %7 = call i32 @dx.op.groupId.i32(i32 94, i32 0)  ; GroupId(component)
;   %8 = call i32 @dx.op.groupId.i32(i32 94, i32 1)  ; GroupId(component)
;   %9 = call i32 @dx.op.groupId.i32(i32 94, i32 2)  ; GroupId(component)
;   %10 = call i32 @dx.op.tertiary.i32(i32 49, i32 %7, i32 1, i32 %8)  ; UMad(a,b,c)
;   %11 = call i32 @dx.op.tertiary.i32(i32 49, i32 %10, i32 1, i32 %9)  ; UMad(a,b,c)
;   %12 = mul i32 %11, 1
;   %13 = getelementptr %PIX_AS2MS_Expanded_Type, %PIX_AS2MS_Expanded_Type* %1, i32 0, i32 1
;   %14 = getelementptr %PIX_AS2MS_Expanded_Type, %PIX_AS2MS_Expanded_Type* %1, i32 0, i32 2
;   %15 = getelementptr %PIX_AS2MS_Expanded_Type, %PIX_AS2MS_Expanded_Type* %1, i32 0, i32 3
;   store i32 %12, i32* %13
;   store i32 2, i32* %14
;   store i32 3, i32* %15
;   call void @dx.op.dispatchMesh.PIX_AS2MS_Expanded_Type(i32 173, i32 1, i32 2, i32 3, %PIX_AS2MS_Expanded_Type* nonnull %1)  ; DispatchMesh(threadGroupCountX,threadGroupCountY,threadGroupCountZ,payload)
;   ret void
; }
;
; declare void @dx.op.dispatchMesh.struct.P(i32, i32, i32, i32, %struct.P*) #0
;
; declare i32 @dx.op.groupId.i32(i32, i32) #1
;
; declare i32 @dx.op.tertiary.i32(i32, i32, i32, i32) #1
;
; declare void @dx.op.dispatchMesh.PIX_AS2MS_Expanded_Type(i32, i32, i32, i32, %PIX_AS2MS_Expanded_Type*) #0
