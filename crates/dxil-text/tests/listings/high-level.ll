;
; Buffer Definitions:
;
; cbuffer $Globals
; {
;
;   [0 x i8] (type annotation not present)
;
; }
;
; Resource bind info for output
; {
;
;   float2 $Element;                                  ; Offset:    0 Size:     8
;
; }
;
;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind  Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ------
; $Globals                          cbuffer      NA          NA     CB0   cb4294967295     1
; output                                UAV  struct         r/w      U0u4294967295,space4294967295     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%"class.RWStructuredBuffer<vector<float, 2> >" = type { <2 x float> }
%ConstantBuffer = type opaque
%struct.Pair = type { float, float }
%dx.types.Handle = type { i8* }
%dx.types.ResourceProperties = type { i32, i32 }

@"\01?output@@3V?$RWStructuredBuffer@V?$vector@M$01@@@@A" = external global %"class.RWStructuredBuffer<vector<float, 2> >", align 4
@"$Globals" = external constant %ConstantBuffer

; Function Attrs: nounwind
define void @main(i32 %id) #0 {
  %1 = alloca i32, align 4, !dx.temp !15
  %p = alloca %struct.Pair, align 4
  %i = alloca i32, align 4
  store i32 %id, i32* %1, align 4, !tbaa !32
  %2 = getelementptr inbounds %struct.Pair, %struct.Pair* %p, i32 0, i32 0, !dbg !36 ; line:6 col:14
  %3 = load i32, i32* %1, align 4, !dbg !40, !tbaa !32 ; line:6 col:16
  %4 = uitofp i32 %3 to float, !dbg !40 ; line:6 col:16
  store float %4, float* %2, align 4, !dbg !36, !tbaa !41 ; line:6 col:14
  %5 = getelementptr inbounds %struct.Pair, %struct.Pair* %p, i32 0, i32 1, !dbg !36 ; line:6 col:14
  store float 0x3FB99999A0000000, float* %5, align 4, !dbg !36, !tbaa !41 ; line:6 col:14
  store i32 0, i32* %i, align 4, !dbg !43, !tbaa !32 ; line:7 col:15
  br label %6, !dbg !44 ; line:7 col:10

; <label>:6                                       ; preds = %24, %0
  %7 = load i32, i32* %i, align 4, !dbg !45, !tbaa !32 ; line:7 col:22
  %8 = load i32, i32* %1, align 4, !dbg !46, !tbaa !32 ; line:7 col:26
  %9 = icmp ult i32 %7, %8, !dbg !47 ; line:7 col:24
  %10 = icmp ne i1 %9, false, !dbg !47 ; line:7 col:24
  %11 = icmp ne i1 %10, false, !dbg !48 ; line:7 col:5
  br i1 %11, label %12, label %27, !dbg !48 ; line:7 col:5

; <label>:12                                      ; preds = %6
  %13 = call float @"\01?scale@@YAMUPair@@@Z"(%struct.Pair* %p), !dbg !49 ; line:7 col:47
  %14 = load i32, i32* %i, align 4, !dbg !50, !tbaa !32 ; line:7 col:58
  %15 = uitofp i32 %14 to float, !dbg !50 ; line:7 col:58
  %16 = fadd float %13, %15, !dbg !51 ; line:7 col:56
  %17 = insertelement <2 x float> undef, float %16, i32 0, !dbg !49 ; line:7 col:47
  %18 = shufflevector <2 x float> %17, <2 x float> undef, <2 x i32> zeroinitializer, !dbg !49 ; line:7 col:47
  %19 = load i32, i32* %i, align 4, !dbg !52, !tbaa !32 ; line:7 col:42
  %20 = load %"class.RWStructuredBuffer<vector<float, 2> >", %"class.RWStructuredBuffer<vector<float, 2> >"* @"\01?output@@3V?$RWStructuredBuffer@V?$vector@M$01@@@@A", !dbg !53 ; line:7 col:35
  %21 = call %dx.types.Handle @"dx.hl.createhandle..%dx.types.Handle (i32, %\22class.RWStructuredBuffer<vector<float, 2> >\22)"(i32 0, %"class.RWStructuredBuffer<vector<float, 2> >" %20), !dbg !53 ; line:7 col:35
  %22 = call %dx.types.Handle @"dx.hl.annotatehandle..%dx.types.Handle (i32, %dx.types.Handle, %dx.types.ResourceProperties, %\22class.RWStructuredBuffer<vector<float, 2> >\22)"(i32 14, %dx.types.Handle %21, %dx.types.ResourceProperties { i32 4108, i32 8 }, %"class.RWStructuredBuffer<vector<float, 2> >" undef), !dbg !53 ; line:7 col:35
  %23 = call <2 x float>* @"dx.hl.subscript.[].rn.<2 x float>* (i32, %dx.types.Handle, i32)"(i32 0, %dx.types.Handle %22, i32 %19), !dbg !53 ; line:7 col:35
  store <2 x float> %18, <2 x float>* %23, !dbg !54, !tbaa !55 ; line:7 col:45
  br label %24, !dbg !53 ; line:7 col:35

; <label>:24                                      ; preds = %12
  %25 = load i32, i32* %i, align 4, !dbg !56, !tbaa !32 ; line:7 col:31
  %26 = add i32 %25, 1, !dbg !56 ; line:7 col:31
  store i32 %26, i32* %i, align 4, !dbg !56, !tbaa !32 ; line:7 col:31
  br label %6, !dbg !48 ; line:7 col:5

; <label>:27                                      ; preds = %6
  ret void, !dbg !57 ; line:8 col:1
}

; Function Attrs: alwaysinline nounwind
define internal float @"\01?scale@@YAMUPair@@@Z"(%struct.Pair* %p) #1 {
  %1 = getelementptr inbounds %struct.Pair, %struct.Pair* %p, i32 0, i32 0, !dbg !58 ; line:3 col:32
  %2 = load float, float* %1, align 4, !dbg !58, !tbaa !41 ; line:3 col:32
  %3 = getelementptr inbounds %struct.Pair, %struct.Pair* %p, i32 0, i32 1, !dbg !60 ; line:3 col:38
  %4 = load float, float* %3, align 4, !dbg !60, !tbaa !41 ; line:3 col:38
  %5 = fmul float %2, %4, !dbg !61 ; line:3 col:34
  ret float %5, !dbg !62 ; line:3 col:23
}

; Function Attrs: nounwind readnone
declare <2 x float>* @"dx.hl.subscript.[].rn.<2 x float>* (i32, %dx.types.Handle, i32)"(i32, %dx.types.Handle, i32) #2

; Function Attrs: nounwind readnone
declare %dx.types.Handle @"dx.hl.createhandle..%dx.types.Handle (i32, %\22class.RWStructuredBuffer<vector<float, 2> >\22)"(i32, %"class.RWStructuredBuffer<vector<float, 2> >") #2

; Function Attrs: nounwind readnone
declare %dx.types.Handle @"dx.hl.annotatehandle..%dx.types.Handle (i32, %dx.types.Handle, %dx.types.ResourceProperties, %\22class.RWStructuredBuffer<vector<float, 2> >\22)"(i32, %dx.types.Handle, %dx.types.ResourceProperties, %"class.RWStructuredBuffer<vector<float, 2> >") #2

attributes #0 = { nounwind }
attributes #1 = { alwaysinline nounwind }
attributes #2 = { nounwind readnone }

!llvm.module.flags = !{!0}
!pauseresume = !{!1}
!llvm.ident = !{!2}
!dx.version = !{!3}
!dx.valver = !{!4}
!dx.shaderModel = !{!5}
!dx.typeAnnotations = !{!6, !12}
!dx.entryPoints = !{!22}
!dx.fnprops = !{!29}
!dx.options = !{!30, !31}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{!"hlsl-hlemit", !"hlsl-hlensure"}
!2 = !{!"dxc(private) 1.9.0.0 (private, 00000000)"}
!3 = !{i32 1, i32 0}
!4 = !{i32 1, i32 9}
!5 = !{!"cs", i32 6, i32 0}
!6 = !{i32 0, %"class.RWStructuredBuffer<vector<float, 2> >" undef, !7, %struct.Pair undef, !9}
!7 = !{i32 8, !8}
!8 = !{i32 6, !"h", i32 3, i32 0, i32 7, i32 9}
!9 = !{i32 8, !10, !11}
!10 = !{i32 6, !"a", i32 3, i32 0, i32 7, i32 9}
!11 = !{i32 6, !"b", i32 3, i32 4, i32 7, i32 9}
!12 = !{i32 1, void (i32)* @main, !13, float (%struct.Pair*)* @"\01?scale@@YAMUPair@@@Z", !18}
!13 = !{!14, !16}
!14 = !{i32 1, !15, !15}
!15 = !{}
!16 = !{i32 0, !17, !15}
!17 = !{i32 4, !"SV_DispatchThreadID", i32 7, i32 5}
!18 = !{!19, !21}
!19 = !{i32 1, !20, !15}
!20 = !{i32 7, i32 9}
!21 = !{i32 0, !15, !15}
!22 = !{void (i32)* @main, !"main", null, !23, null}
!23 = !{null, !24, !27, null}
!24 = !{!25}
!25 = !{i32 0, %"class.RWStructuredBuffer<vector<float, 2> >"* @"\01?output@@3V?$RWStructuredBuffer@V?$vector@M$01@@@@A", !"output", i32 -1, i32 -1, i32 1, i32 12, i1 false, i1 false, i1 false, !26}
!26 = !{i32 1, i32 8}
!27 = !{!28}
!28 = !{i32 0, %ConstantBuffer* @"$Globals", !"$Globals", i32 0, i32 -1, i32 1, i32 0, null}
!29 = !{void (i32)* @main, i32 5, i32 1, i32 1, i32 1}
!30 = !{i32 64}
!31 = !{i32 -1}
!32 = !{!33, !33, i64 0}
!33 = !{!"int", !34, i64 0}
!34 = !{!"omnipotent char", !35, i64 0}
!35 = !{!"Simple C/C++ TBAA"}
!36 = !DILocation(line: 6, column: 14, scope: !37)
!37 = !DISubprogram(name: "main", scope: !38, file: !38, line: 5, type: !39, isLocal: false, isDefinition: true, scopeLine: 5, flags: DIFlagPrototyped, isOptimized: false, function: void (i32)* @main)
!38 = !DIFile(filename: "pairs.hlsl", directory: "")
!39 = !DISubroutineType(types: !15)
!40 = !DILocation(line: 6, column: 16, scope: !37)
!41 = !{!42, !42, i64 0}
!42 = !{!"float", !34, i64 0}
!43 = !DILocation(line: 7, column: 15, scope: !37)
!44 = !DILocation(line: 7, column: 10, scope: !37)
!45 = !DILocation(line: 7, column: 22, scope: !37)
!46 = !DILocation(line: 7, column: 26, scope: !37)
!47 = !DILocation(line: 7, column: 24, scope: !37)
!48 = !DILocation(line: 7, column: 5, scope: !37)
!49 = !DILocation(line: 7, column: 47, scope: !37)
!50 = !DILocation(line: 7, column: 58, scope: !37)
!51 = !DILocation(line: 7, column: 56, scope: !37)
!52 = !DILocation(line: 7, column: 42, scope: !37)
!53 = !DILocation(line: 7, column: 35, scope: !37)
!54 = !DILocation(line: 7, column: 45, scope: !37)
!55 = !{!34, !34, i64 0}
!56 = !DILocation(line: 7, column: 31, scope: !37)
!57 = !DILocation(line: 8, column: 1, scope: !37)
!58 = !DILocation(line: 3, column: 32, scope: !59)
!59 = !DISubprogram(name: "scale", scope: !38, file: !38, line: 3, type: !39, isLocal: false, isDefinition: true, scopeLine: 3, flags: DIFlagPrototyped, isOptimized: false, function: float (%struct.Pair*)* @"\01?scale@@YAMUPair@@@Z")
!60 = !DILocation(line: 3, column: 38, scope: !59)
!61 = !DILocation(line: 3, column: 34, scope: !59)
!62 = !DILocation(line: 3, column: 23, scope: !59)

