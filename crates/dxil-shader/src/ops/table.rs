//! One row for each DXIL operation:
//!
//! ```text
//! opcode Variant "name" = "class" <"overloads"> (Parameter: Type, ...) -> Result,
//!     effect, lanes, declared attribute, shader model, stages;
//! ```
//!
//! A `#` marks a parameter that has to be a constant. [`Overloads`] explains the letters.

use super::Param;
use super::row::{Declared, Effect, Lanes, OpInfo, OpType, Overloads, Parameter, operations};
use crate::{Stages, Version};

operations! {
    0 TempRegLoad "TempRegLoad" = "tempRegLoad" <"hfwi"> (Index: I32) -> Overload,
        ReadsState, Own, ReadOnly, 6 0, ALL;
    1 TempRegStore "TempRegStore" = "tempRegStore" <"hfwi"> (Index: I32, Value: Overload) -> Void,
        WritesState, Own, Writes, 6 0, ALL;
    2 MinPrecXRegLoad "MinPrecXRegLoad" = "minPrecXRegLoad" <"hw"> (RegIndex: F32Pointer, Index: I32, Component: I8) -> Overload,
        Anything, Own, ReadOnly, 6 0, ALL;
    3 MinPrecXRegStore "MinPrecXRegStore" = "minPrecXRegStore" <"hw"> (RegIndex: F32Pointer, Index: I32, Component: I8, Value: Overload) -> Void,
        Anything, Own, Writes, 6 0, ALL;
    4 LoadInput "LoadInput" = "loadInput" <"hfwi"> (InputSigId: I32, RowIndex: I32, ColIndex: I8, GsVertexAxis: I32) -> Overload,
        ReadsFixed, Own, ReadNone, 6 0, ALL;
    5 StoreOutput "StoreOutput" = "storeOutput" <"hfwi"> (OutputSigId: I32, RowIndex: I32, ColIndex: I8, Value: Overload) -> Void,
        WritesState, Own, Writes, 6 0, ALL;
    6 FAbs "FAbs" = "unary" <"hfd<hfd"> (Value: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    7 Saturate "Saturate" = "unary" <"hfd<hfd"> (Value: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    8 IsNaN "IsNaN" = "isSpecialFloat" <"hf<hf"> (Value: Overload) -> ShapedI1,
        None, Own, ReadNone, 6 0, ALL;
    9 IsInf "IsInf" = "isSpecialFloat" <"hf<hf"> (Value: Overload) -> ShapedI1,
        None, Own, ReadNone, 6 0, ALL;
    10 IsFinite "IsFinite" = "isSpecialFloat" <"hf<hf"> (Value: Overload) -> ShapedI1,
        None, Own, ReadNone, 6 0, ALL;
    11 IsNormal "IsNormal" = "isSpecialFloat" <"hf<hf"> (Value: Overload) -> ShapedI1,
        None, Own, ReadNone, 6 0, ALL;
    12 Cos "Cos" = "unary" <"hf<hf"> (Value: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    13 Sin "Sin" = "unary" <"hf<hf"> (Value: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    14 Tan "Tan" = "unary" <"hf<hf"> (Value: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    15 Acos "Acos" = "unary" <"hf<hf"> (Value: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    16 Asin "Asin" = "unary" <"hf<hf"> (Value: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    17 Atan "Atan" = "unary" <"hf<hf"> (Value: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    18 Hcos "Hcos" = "unary" <"hf<hf"> (Value: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    19 Hsin "Hsin" = "unary" <"hf<hf"> (Value: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    20 Htan "Htan" = "unary" <"hf<hf"> (Value: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    21 Exp "Exp" = "unary" <"hf<hf"> (Value: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    22 Frc "Frc" = "unary" <"hf<hf"> (Value: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    23 Log "Log" = "unary" <"hf<hf"> (Value: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    24 Sqrt "Sqrt" = "unary" <"hf<hf"> (Value: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    25 Rsqrt "Rsqrt" = "unary" <"hf<hf"> (Value: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    26 RoundNe "Round_ne" = "unary" <"hf<hf"> (Value: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    27 RoundNi "Round_ni" = "unary" <"hf<hf"> (Value: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    28 RoundPi "Round_pi" = "unary" <"hf<hf"> (Value: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    29 RoundZ "Round_z" = "unary" <"hf<hf"> (Value: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    30 Bfrev "Bfrev" = "unary" <"wil<wil"> (Value: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    31 Countbits "Countbits" = "unaryBits" <"wil<wil"> (Value: Overload) -> ShapedI32,
        None, Own, ReadNone, 6 0, ALL;
    32 FirstbitLo "FirstbitLo" = "unaryBits" <"wil<wil"> (Value: Overload) -> ShapedI32,
        None, Own, ReadNone, 6 0, ALL;
    33 FirstbitHi "FirstbitHi" = "unaryBits" <"wil<wil"> (Value: Overload) -> ShapedI32,
        None, Own, ReadNone, 6 0, ALL;
    34 FirstbitSHi "FirstbitSHi" = "unaryBits" <"wil<wil"> (Value: Overload) -> ShapedI32,
        None, Own, ReadNone, 6 0, ALL;
    35 FMax "FMax" = "binary" <"hfd<hfd"> (A: Overload, B: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    36 FMin "FMin" = "binary" <"hfd<hfd"> (A: Overload, B: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    37 IMax "IMax" = "binary" <"wil<wil"> (A: Overload, B: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    38 IMin "IMin" = "binary" <"wil<wil"> (A: Overload, B: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    39 UMax "UMax" = "binary" <"wil<wil"> (A: Overload, B: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    40 UMin "UMin" = "binary" <"wil<wil"> (A: Overload, B: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    41 IMul "IMul" = "binaryWithTwoOuts" <"i"> (A: Overload, B: Overload) -> TwoI32,
        None, Own, ReadNone, 6 0, ALL;
    42 UMul "UMul" = "binaryWithTwoOuts" <"i"> (A: Overload, B: Overload) -> TwoI32,
        None, Own, ReadNone, 6 0, ALL;
    43 UDiv "UDiv" = "binaryWithTwoOuts" <"i"> (A: Overload, B: Overload) -> TwoI32,
        None, Own, ReadNone, 6 0, ALL;
    44 UAddc "UAddc" = "binaryWithCarryOrBorrow" <"i"> (A: Overload, B: Overload) -> I32Carry,
        None, Own, ReadNone, 6 0, ALL;
    45 USubb "USubb" = "binaryWithCarryOrBorrow" <"i"> (A: Overload, B: Overload) -> I32Carry,
        None, Own, ReadNone, 6 0, ALL;
    46 FMad "FMad" = "tertiary" <"hfd<hfd"> (A: Overload, B: Overload, C: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    47 Fma "Fma" = "tertiary" <"d<d"> (A: Overload, B: Overload, C: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    48 IMad "IMad" = "tertiary" <"wil<wil"> (A: Overload, B: Overload, C: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    49 UMad "UMad" = "tertiary" <"wil<wil"> (A: Overload, B: Overload, C: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    50 Msad "Msad" = "tertiary" <"i"> (A: Overload, B: Overload, C: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    51 Ibfe "Ibfe" = "tertiary" <"i"> (A: Overload, B: Overload, C: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    52 Ubfe "Ubfe" = "tertiary" <"i"> (A: Overload, B: Overload, C: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    53 Bfi "Bfi" = "quaternary" <"i"> (Width: Overload, Offset: Overload, Value: Overload, ReplacedValue: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    54 Dot2 "Dot2" = "dot2" <"hf"> (Ax: Overload, Ay: Overload, Bx: Overload, By: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    55 Dot3 "Dot3" = "dot3" <"hf"> (Ax: Overload, Ay: Overload, Az: Overload, Bx: Overload, By: Overload, Bz: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    56 Dot4 "Dot4" = "dot4" <"hf"> (Ax: Overload, Ay: Overload, Az: Overload, Aw: Overload, Bx: Overload, By: Overload, Bz: Overload, Bw: Overload) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    57 CreateHandle "CreateHandle" = "createHandle" <""> (ResourceClass #: I8, RangeId #: I32, Index: I32, NonUniformIndex #: I1) -> Handle,
        ReadsFixed, Own, ReadOnly, 6 0, ALL;
    58 CBufferLoad "CBufferLoad" = "cbufferLoad" <"hfd8wil"> (Handle: Handle, ByteOffset: I32, Alignment #: I32) -> Overload,
        ReadsFixed, Own, ReadOnly, 6 0, ALL;
    59 CBufferLoadLegacy "CBufferLoadLegacy" = "cbufferLoadLegacy" <"hfdwil"> (Handle: Handle, RegIndex: I32) -> CBufRet,
        ReadsFixed, Own, ReadOnly, 6 0, ALL;
    60 Sample "Sample" = "sample" <"hfwi"> (Handle: Handle, Sampler: Handle, Coord0: F32, Coord1: F32, Coord2: F32, Coord3: F32, Offset0: I32, Offset1: I32, Offset2: I32, Clamp: F32) -> ResRet,
        ReadsResource, Derivative, ReadOnly, 6 0, QUADS;
    61 SampleBias "SampleBias" = "sampleBias" <"hfwi"> (Handle: Handle, Sampler: Handle, Coord0: F32, Coord1: F32, Coord2: F32, Coord3: F32, Offset0: I32, Offset1: I32, Offset2: I32, Bias: F32, Clamp: F32) -> ResRet,
        ReadsResource, Derivative, ReadOnly, 6 0, QUADS;
    62 SampleLevel "SampleLevel" = "sampleLevel" <"hfwi"> (Handle: Handle, Sampler: Handle, Coord0: F32, Coord1: F32, Coord2: F32, Coord3: F32, Offset0: I32, Offset1: I32, Offset2: I32, LOD: F32) -> ResRet,
        ReadsResource, Own, ReadOnly, 6 0, ALL;
    63 SampleGrad "SampleGrad" = "sampleGrad" <"hfwi"> (Handle: Handle, Sampler: Handle, Coord0: F32, Coord1: F32, Coord2: F32, Coord3: F32, Offset0: I32, Offset1: I32, Offset2: I32, Ddx0: F32, Ddx1: F32, Ddx2: F32, Ddy0: F32, Ddy1: F32, Ddy2: F32, Clamp: F32) -> ResRet,
        ReadsResource, Own, ReadOnly, 6 0, ALL;
    64 SampleCmp "SampleCmp" = "sampleCmp" <"hf"> (Handle: Handle, Sampler: Handle, Coord0: F32, Coord1: F32, Coord2: F32, Coord3: F32, Offset0: I32, Offset1: I32, Offset2: I32, CompareValue: F32, Clamp: F32) -> ResRet,
        ReadsResource, Derivative, ReadOnly, 6 0, QUADS;
    65 SampleCmpLevelZero "SampleCmpLevelZero" = "sampleCmpLevelZero" <"hf"> (Handle: Handle, Sampler: Handle, Coord0: F32, Coord1: F32, Coord2: F32, Coord3: F32, Offset0: I32, Offset1: I32, Offset2: I32, CompareValue: F32) -> ResRet,
        ReadsResource, Own, ReadOnly, 6 0, ALL;
    66 TextureLoad "TextureLoad" = "textureLoad" <"hfwi"> (Handle: Handle, MipLevelOrSampleCount: I32, Coord0: I32, Coord1: I32, Coord2: I32, Offset0: I32, Offset1: I32, Offset2: I32) -> ResRet,
        ReadsResource, Own, ReadOnly, 6 0, ALL;
    67 TextureStore "TextureStore" = "textureStore" <"hfwi"> (Handle: Handle, Coord0: I32, Coord1: I32, Coord2: I32, Value0: Overload, Value1: Overload, Value2: Overload, Value3: Overload, Mask: I8) -> Void,
        WritesResource, Own, Writes, 6 0, ALL;
    68 BufferLoad "BufferLoad" = "bufferLoad" <"hfwi"> (Handle: Handle, Index: I32, Wot: I32) -> ResRet,
        ReadsResource, Own, ReadOnly, 6 0, ALL;
    69 BufferStore "BufferStore" = "bufferStore" <"hfwi"> (Handle: Handle, Coord0: I32, Coord1: I32, Value0: Overload, Value1: Overload, Value2: Overload, Value3: Overload, Mask: I8) -> Void,
        WritesResource, Own, Writes, 6 0, ALL;
    70 BufferUpdateCounter "BufferUpdateCounter" = "bufferUpdateCounter" <""> (Handle: Handle, Inc: I8) -> I32,
        WritesResource, Own, Writes, 6 0, ALL;
    71 CheckAccessFullyMapped "CheckAccessFullyMapped" = "checkAccessFullyMapped" <"i"> (Status: Overload) -> I1,
        ReadsFixed, Own, ReadOnly, 6 0, ALL;
    72 GetDimensions "GetDimensions" = "getDimensions" <""> (Handle: Handle, MipLevel: I32) -> Dimensions,
        ReadsFixed, Own, ReadOnly, 6 0, ALL;
    73 TextureGather "TextureGather" = "textureGather" <"hfwi"> (Handle: Handle, Sampler: Handle, Coord0: F32, Coord1: F32, Coord2: F32, Coord3: F32, Offset0: I32, Offset1: I32, Channel: I32) -> ResRet,
        ReadsResource, Own, ReadOnly, 6 0, ALL;
    74 TextureGatherCmp "TextureGatherCmp" = "textureGatherCmp" <"hfwi"> (Handle: Handle, Sampler: Handle, Coord0: F32, Coord1: F32, Coord2: F32, Coord3: F32, Offset0: I32, Offset1: I32, Channel: I32, CompareValue: F32) -> ResRet,
        ReadsResource, Own, ReadOnly, 6 0, ALL;
    75 Texture2DMSGetSamplePosition "Texture2DMSGetSamplePosition" = "texture2DMSGetSamplePosition" <""> (Handle: Handle, Index: I32) -> SamplePos,
        ReadsFixed, Own, ReadOnly, 6 0, ALL;
    76 RenderTargetGetSamplePosition "RenderTargetGetSamplePosition" = "renderTargetGetSamplePosition" <""> (Index: I32) -> SamplePos,
        ReadsFixed, Own, ReadOnly, 6 0, PIXEL;
    77 RenderTargetGetSampleCount "RenderTargetGetSampleCount" = "renderTargetGetSampleCount" <""> () -> I32,
        ReadsFixed, Own, ReadOnly, 6 0, PIXEL;
    78 AtomicBinOp "AtomicBinOp" = "atomicBinOp" <"li"> (Handle: Handle, AtomicOp: I32, Offset0: I32, Offset1: I32, Offset2: I32, NewValue: Overload) -> Overload,
        WritesResource, Own, Writes, 6 0, ALL;
    79 AtomicCompareExchange "AtomicCompareExchange" = "atomicCompareExchange" <"li"> (Handle: Handle, Offset0: I32, Offset1: I32, Offset2: I32, CompareValue: Overload, NewValue: Overload) -> Overload,
        WritesResource, Own, Writes, 6 0, ALL;
    80 Barrier "Barrier" = "barrier" <""> (BarrierMode #: I32) -> Void,
        Synchronizes, Group, NoDuplicate, 6 0, ALL;
    81 CalculateLOD "CalculateLOD" = "calculateLOD" <"f"> (Handle: Handle, Sampler: Handle, Coord0: Overload, Coord1: Overload, Coord2: Overload, Clamped: I1) -> F32,
        ReadsFixed, Derivative, ReadOnly, 6 0, QUADS;
    82 Discard "Discard" = "discard" <""> (Condition: I1) -> Void,
        WritesState, Own, Writes, 6 0, PIXEL;
    83 DerivCoarseX "DerivCoarseX" = "unary" <"hf<hf"> (Value: Overload) -> Overload,
        None, Derivative, ReadNone, 6 0, QUADS;
    84 DerivCoarseY "DerivCoarseY" = "unary" <"hf<hf"> (Value: Overload) -> Overload,
        None, Derivative, ReadNone, 6 0, QUADS;
    85 DerivFineX "DerivFineX" = "unary" <"hf<hf"> (Value: Overload) -> Overload,
        None, Derivative, ReadNone, 6 0, QUADS;
    86 DerivFineY "DerivFineY" = "unary" <"hf<hf"> (Value: Overload) -> Overload,
        None, Derivative, ReadNone, 6 0, QUADS;
    87 EvalSnapped "EvalSnapped" = "evalSnapped" <"hf"> (InputSigId: I32, InputRowIndex: I32, InputColIndex: I8, OffsetX: I32, OffsetY: I32) -> Overload,
        ReadsFixed, Own, ReadNone, 6 0, PIXEL;
    88 EvalSampleIndex "EvalSampleIndex" = "evalSampleIndex" <"hf"> (InputSigId: I32, InputRowIndex: I32, InputColIndex: I8, SampleIndex: I32) -> Overload,
        ReadsFixed, Own, ReadNone, 6 0, PIXEL;
    89 EvalCentroid "EvalCentroid" = "evalCentroid" <"hf"> (InputSigId: I32, InputRowIndex: I32, InputColIndex: I8) -> Overload,
        ReadsFixed, Own, ReadNone, 6 0, PIXEL;
    90 SampleIndex "SampleIndex" = "sampleIndex" <"i"> () -> Overload,
        None, Own, ReadNone, 6 0, PIXEL;
    91 Coverage "Coverage" = "coverage" <"i"> () -> Overload,
        None, Own, ReadNone, 6 0, PIXEL;
    92 InnerCoverage "InnerCoverage" = "innerCoverage" <"i"> () -> Overload,
        None, Own, ReadNone, 6 0, PIXEL;
    93 ThreadId "ThreadId" = "threadId" <"i"> (Component: I32) -> Overload,
        None, Own, ReadNone, 6 0, GROUPS;
    94 GroupId "GroupId" = "groupId" <"i"> (Component: I32) -> Overload,
        None, Own, ReadNone, 6 0, GROUPS;
    95 ThreadIdInGroup "ThreadIdInGroup" = "threadIdInGroup" <"i"> (Component: I32) -> Overload,
        None, Own, ReadNone, 6 0, GROUPS;
    96 FlattenedThreadIdInGroup "FlattenedThreadIdInGroup" = "flattenedThreadIdInGroup" <"i"> () -> Overload,
        None, Own, ReadNone, 6 0, GROUPS;
    97 EmitStream "EmitStream" = "emitStream" <""> (StreamId: I8) -> Void,
        WritesState, Own, Writes, 6 0, GEOMETRY;
    98 CutStream "CutStream" = "cutStream" <""> (StreamId: I8) -> Void,
        WritesState, Own, Writes, 6 0, GEOMETRY;
    99 EmitThenCutStream "EmitThenCutStream" = "emitThenCutStream" <""> (StreamId: I8) -> Void,
        WritesState, Own, Writes, 6 0, GEOMETRY;
    100 GSInstanceID "GSInstanceID" = "gsInstanceID" <"i"> () -> Overload,
        None, Own, ReadNone, 6 0, GEOMETRY;
    101 MakeDouble "MakeDouble" = "makeDouble" <"d"> (Lo: I32, Hi: I32) -> Overload,
        None, Own, ReadNone, 6 0, ALL;
    102 SplitDouble "SplitDouble" = "splitDouble" <"d"> (Value: Overload) -> SplitDouble,
        None, Own, ReadNone, 6 0, ALL;
    103 LoadOutputControlPoint "LoadOutputControlPoint" = "loadOutputControlPoint" <"hfwi"> (InputSigId: I32, Row: I32, Col: I8, Index: I32) -> Overload,
        ReadsFixed, Own, ReadNone, 6 0, DOMAIN|HULL;
    104 LoadPatchConstant "LoadPatchConstant" = "loadPatchConstant" <"hfwi"> (InputSigId: I32, Row: I32, Col: I8) -> Overload,
        ReadsState, Own, ReadNone, 6 0, DOMAIN|HULL;
    105 DomainLocation "DomainLocation" = "domainLocation" <"f"> (Component #: I8) -> Overload,
        None, Own, ReadNone, 6 0, DOMAIN;
    106 StorePatchConstant "StorePatchConstant" = "storePatchConstant" <"hfwi"> (OutputSigID: I32, Row: I32, Col: I8, Value: Overload) -> Void,
        WritesState, Own, Writes, 6 0, HULL;
    107 OutputControlPointID "OutputControlPointID" = "outputControlPointID" <"i"> () -> Overload,
        None, Own, ReadNone, 6 0, HULL;
    108 PrimitiveID "PrimitiveID" = "primitiveID" <"i"> () -> Overload,
        None, Own, ReadNone, 6 0, DOMAIN|GEOMETRY|HULL;
    109 CycleCounterLegacy "CycleCounterLegacy" = "cycleCounterLegacy" <""> () -> TwoI32,
        WritesState, Own, Writes, 6 0, ALL;
    110 WaveIsFirstLane "WaveIsFirstLane" = "waveIsFirstLane" <""> () -> I1,
        ReadsState, Wave, Writes, 6 0, ALL;
    111 WaveGetLaneIndex "WaveGetLaneIndex" = "waveGetLaneIndex" <""> () -> I32,
        ReadsState, Own, ReadOnly, 6 0, ALL;
    112 WaveGetLaneCount "WaveGetLaneCount" = "waveGetLaneCount" <""> () -> I32,
        None, Own, ReadNone, 6 0, ALL;
    113 WaveAnyTrue "WaveAnyTrue" = "waveAnyTrue" <""> (Cond: I1) -> I1,
        ReadsState, Wave, Writes, 6 0, ALL;
    114 WaveAllTrue "WaveAllTrue" = "waveAllTrue" <""> (Cond: I1) -> I1,
        ReadsState, Wave, Writes, 6 0, ALL;
    115 WaveActiveAllEqual "WaveActiveAllEqual" = "waveActiveAllEqual" <"hfd18wil<hfd18wil"> (Value: Overload) -> ShapedI1,
        ReadsState, Wave, Writes, 6 0, ALL;
    116 WaveActiveBallot "WaveActiveBallot" = "waveActiveBallot" <""> (Cond: I1) -> FourI32,
        ReadsState, Wave, Writes, 6 0, ALL;
    117 WaveReadLaneAt "WaveReadLaneAt" = "waveReadLaneAt" <"hfd18wil<hfd18wil"> (Value: Overload, Lane: I32) -> Overload,
        ReadsState, Wave, Writes, 6 0, ALL;
    118 WaveReadLaneFirst "WaveReadLaneFirst" = "waveReadLaneFirst" <"hfd18wil<hfd18wil"> (Value: Overload) -> Overload,
        ReadsState, Wave, Writes, 6 0, ALL;
    119 WaveActiveOp "WaveActiveOp" = "waveActiveOp" <"hfd18wil<hfd18wil"> (Value: Overload, Op #: I8, Sop #: I8) -> Overload,
        ReadsState, Wave, Writes, 6 0, ALL;
    120 WaveActiveBit "WaveActiveBit" = "waveActiveBit" <"8wil<8wil"> (Value: Overload, Op #: I8) -> Overload,
        ReadsState, Wave, Writes, 6 0, ALL;
    121 WavePrefixOp "WavePrefixOp" = "wavePrefixOp" <"hfd8wil<hfd8wil"> (Value: Overload, Op #: I8, Sop #: I8) -> Overload,
        ReadsState, Wave, Writes, 6 0, ALL;
    122 QuadReadLaneAt "QuadReadLaneAt" = "quadReadLaneAt" <"hfd18wil<hfd18wil"> (Value: Overload, QuadLane: I32) -> Overload,
        ReadsState, Quad, Writes, 6 0, QUADS;
    123 QuadOp "QuadOp" = "quadOp" <"hfd8wil<hfd8wil"> (Value: Overload, Op #: I8) -> Overload,
        ReadsState, Quad, Writes, 6 0, QUADS;
    124 BitcastI16toF16 "BitcastI16toF16" = "bitcastI16toF16" <""> (Value: I16) -> F16,
        None, Own, ReadNone, 6 0, ALL;
    125 BitcastF16toI16 "BitcastF16toI16" = "bitcastF16toI16" <""> (Value: F16) -> I16,
        None, Own, ReadNone, 6 0, ALL;
    126 BitcastI32toF32 "BitcastI32toF32" = "bitcastI32toF32" <""> (Value: I32) -> F32,
        None, Own, ReadNone, 6 0, ALL;
    127 BitcastF32toI32 "BitcastF32toI32" = "bitcastF32toI32" <""> (Value: F32) -> I32,
        None, Own, ReadNone, 6 0, ALL;
    128 BitcastI64toF64 "BitcastI64toF64" = "bitcastI64toF64" <""> (Value: I64) -> F64,
        None, Own, ReadNone, 6 0, ALL;
    129 BitcastF64toI64 "BitcastF64toI64" = "bitcastF64toI64" <""> (Value: F64) -> I64,
        None, Own, ReadNone, 6 0, ALL;
    130 LegacyF32ToF16 "LegacyF32ToF16" = "legacyF32ToF16" <""> (Value: F32) -> I32,
        None, Own, ReadNone, 6 0, ALL;
    131 LegacyF16ToF32 "LegacyF16ToF32" = "legacyF16ToF32" <""> (Value: I32) -> F32,
        None, Own, ReadNone, 6 0, ALL;
    132 LegacyDoubleToFloat "LegacyDoubleToFloat" = "legacyDoubleToFloat" <""> (Value: F64) -> F32,
        None, Own, ReadNone, 6 0, ALL;
    133 LegacyDoubleToSInt32 "LegacyDoubleToSInt32" = "legacyDoubleToSInt32" <""> (Value: F64) -> I32,
        None, Own, ReadNone, 6 0, ALL;
    134 LegacyDoubleToUInt32 "LegacyDoubleToUInt32" = "legacyDoubleToUInt32" <""> (Value: F64) -> I32,
        None, Own, ReadNone, 6 0, ALL;
    135 WaveAllBitCount "WaveAllBitCount" = "waveAllOp" <""> (Value: I1) -> I32,
        ReadsState, Wave, Writes, 6 0, ALL;
    136 WavePrefixBitCount "WavePrefixBitCount" = "wavePrefixOp" <""> (Value: I1) -> I32,
        ReadsState, Wave, Writes, 6 0, ALL;
    137 AttributeAtVertex "AttributeAtVertex" = "attributeAtVertex" <"hfiw"> (InputSigId: I32, InputRowIndex: I32, InputColIndex: I8, VertexID: I8) -> Overload,
        ReadsFixed, Own, ReadNone, 6 1, PIXEL;
    138 ViewID "ViewID" = "viewID" <"i"> () -> Overload,
        None, Own, ReadNone, 6 1, DOMAIN|GEOMETRY|HULL|MESH|PIXEL|VERTEX;
    139 RawBufferLoad "RawBufferLoad" = "rawBufferLoad" <"hfwidl"> (Handle: Handle, Index: I32, ElementOffset: I32, Mask #: I8, Alignment #: I32) -> ResRet,
        ReadsResource, Own, ReadOnly, 6 2, ALL;
    140 RawBufferStore "RawBufferStore" = "rawBufferStore" <"hfwidl"> (Handle: Handle, Index: I32, ElementOffset: I32, Value0: Overload, Value1: Overload, Value2: Overload, Value3: Overload, Mask #: I8, Alignment #: I32) -> Void,
        WritesResource, Own, Writes, 6 2, ALL;
    141 InstanceID "InstanceID" = "instanceID" <"i"> () -> Overload,
        None, Own, ReadNone, 6 3, HITS;
    142 InstanceIndex "InstanceIndex" = "instanceIndex" <"i"> () -> Overload,
        None, Own, ReadNone, 6 3, HITS;
    143 HitKind "HitKind" = "hitKind" <"i"> () -> Overload,
        None, Own, ReadNone, 6 3, HITS;
    144 RayFlags "RayFlags" = "rayFlags" <"i"> () -> Overload,
        None, Own, ReadNone, 6 3, HITS|MISS;
    145 DispatchRaysIndex "DispatchRaysIndex" = "dispatchRaysIndex" <"i"> (Col: I8) -> Overload,
        None, Own, ReadNone, 6 3, TRACING|ANY_HIT|CALLABLE|INTERSECTION;
    146 DispatchRaysDimensions "DispatchRaysDimensions" = "dispatchRaysDimensions" <"i"> (Col: I8) -> Overload,
        None, Own, ReadNone, 6 3, TRACING|ANY_HIT|CALLABLE|INTERSECTION;
    147 WorldRayOrigin "WorldRayOrigin" = "worldRayOrigin" <"f"> (Col: I8) -> Overload,
        None, Own, ReadNone, 6 3, HITS|MISS;
    148 WorldRayDirection "WorldRayDirection" = "worldRayDirection" <"f"> (Col: I8) -> Overload,
        None, Own, ReadNone, 6 3, HITS|MISS;
    149 ObjectRayOrigin "ObjectRayOrigin" = "objectRayOrigin" <"f"> (Col: I8) -> Overload,
        None, Own, ReadNone, 6 3, HITS;
    150 ObjectRayDirection "ObjectRayDirection" = "objectRayDirection" <"f"> (Col: I8) -> Overload,
        None, Own, ReadNone, 6 3, HITS;
    151 ObjectToWorld "ObjectToWorld" = "objectToWorld" <"f"> (Row: I32, Col: I8) -> Overload,
        None, Own, ReadNone, 6 3, HITS;
    152 WorldToObject "WorldToObject" = "worldToObject" <"f"> (Row: I32, Col: I8) -> Overload,
        None, Own, ReadNone, 6 3, HITS;
    153 RayTMin "RayTMin" = "rayTMin" <"f"> () -> Overload,
        None, Own, ReadNone, 6 3, HITS|MISS;
    154 RayTCurrent "RayTCurrent" = "rayTCurrent" <"f"> () -> Overload,
        ReadsState, Own, ReadOnly, 6 3, HITS|MISS;
    155 IgnoreHit "IgnoreHit" = "ignoreHit" <""> () -> Void,
        Anything, Own, NoReturn, 6 3, ANY_HIT;
    156 AcceptHitAndEndSearch "AcceptHitAndEndSearch" = "acceptHitAndEndSearch" <""> () -> Void,
        Anything, Own, NoReturn, 6 3, ANY_HIT;
    157 TraceRay "TraceRay" = "traceRay" <"u"> (Handle: Handle, RayFlags: I32, InstanceInclusionMask: I32, RayContributionToHitGroupIndex: I32, MultiplierForGeometryContributionToShaderIndex: I32, MissShaderIndex: I32, OriginX: F32, OriginY: F32, OriginZ: F32, TMin: F32, DirectionX: F32, DirectionY: F32, DirectionZ: F32, TMax: F32, Payload: Overload) -> Void,
        Anything, Own, Writes, 6 3, TRACING;
    158 ReportHit "ReportHit" = "reportHit" <"u"> (THit: F32, HitKind: I32, Attributes: Overload) -> I1,
        Anything, Own, Writes, 6 3, INTERSECTION|LIBRARY;
    159 CallShader "CallShader" = "callShader" <"u"> (ShaderIndex: I32, Parameter: Overload) -> Void,
        Anything, Own, Writes, 6 3, TRACING|CALLABLE;
    160 CreateHandleForLib "CreateHandleForLib" = "createHandleForLib" <"o"> (Resource: Overload) -> Handle,
        ReadsFixed, Own, ReadOnly, 6 3, ALL;
    161 PrimitiveIndex "PrimitiveIndex" = "primitiveIndex" <"i"> () -> Overload,
        None, Own, ReadNone, 6 3, HITS;
    162 Dot2AddHalf "Dot2AddHalf" = "dot2AddHalf" <"f"> (Acc: Overload, Ax: F16, Ay: F16, Bx: F16, By: F16) -> Overload,
        None, Own, ReadNone, 6 4, ALL;
    163 Dot4AddI8Packed "Dot4AddI8Packed" = "dot4AddPacked" <"i"> (Acc: Overload, A: I32, B: I32) -> Overload,
        None, Own, ReadNone, 6 4, ALL;
    164 Dot4AddU8Packed "Dot4AddU8Packed" = "dot4AddPacked" <"i"> (Acc: Overload, A: I32, B: I32) -> Overload,
        None, Own, ReadNone, 6 4, ALL;
    165 WaveMatch "WaveMatch" = "waveMatch" <"hfd8wil<hfd8wil"> (Value: Overload) -> FourI32,
        ReadsState, Wave, Writes, 6 5, ALL;
    166 WaveMultiPrefixOp "WaveMultiPrefixOp" = "waveMultiPrefixOp" <"hfd8wil<hfd8wil"> (Value: Overload, Mask0: I32, Mask1: I32, Mask2: I32, Mask3: I32, Op #: I8, Sop #: I8) -> Overload,
        ReadsState, Wave, Writes, 6 5, ALL;
    167 WaveMultiPrefixBitCount "WaveMultiPrefixBitCount" = "waveMultiPrefixBitCount" <""> (Value: I1, Mask0: I32, Mask1: I32, Mask2: I32, Mask3: I32) -> I32,
        ReadsState, Wave, Writes, 6 5, ALL;
    168 SetMeshOutputCounts "SetMeshOutputCounts" = "setMeshOutputCounts" <""> (NumVertices: I32, NumPrimitives: I32) -> Void,
        WritesState, Group, Writes, 6 5, MESH;
    169 EmitIndices "EmitIndices" = "emitIndices" <""> (PrimitiveIndex: I32, VertexIndex0: I32, VertexIndex1: I32, VertexIndex2: I32) -> Void,
        WritesState, Own, Writes, 6 5, MESH;
    170 GetMeshPayload "GetMeshPayload" = "getMeshPayload" <"u"> () -> Overload,
        ReadsFixed, Own, ReadOnly, 6 5, MESH;
    171 StoreVertexOutput "StoreVertexOutput" = "storeVertexOutput" <"hfwi"> (OutputSigId: I32, RowIndex: I32, ColIndex: I8, Value: Overload, VertexIndex: I32) -> Void,
        WritesState, Own, Writes, 6 5, MESH;
    172 StorePrimitiveOutput "StorePrimitiveOutput" = "storePrimitiveOutput" <"hfwi"> (OutputSigId: I32, RowIndex: I32, ColIndex: I8, Value: Overload, PrimitiveIndex: I32) -> Void,
        WritesState, Own, Writes, 6 5, MESH;
    173 DispatchMesh "DispatchMesh" = "dispatchMesh" <"u"> (ThreadGroupCountX: I32, ThreadGroupCountY: I32, ThreadGroupCountZ: I32, Payload: Overload) -> Void,
        Anything, Group, Writes, 6 5, AMPLIFICATION;
    174 WriteSamplerFeedback "WriteSamplerFeedback" = "writeSamplerFeedback" <""> (Handle: Handle, SampledTex: Handle, Sampler: Handle, C0: F32, C1: F32, C2: F32, C3: F32, Clamp: F32) -> Void,
        WritesResource, Derivative, Writes, 6 5, LIBRARY|PIXEL;
    175 WriteSamplerFeedbackBias "WriteSamplerFeedbackBias" = "writeSamplerFeedbackBias" <""> (Handle: Handle, SampledTex: Handle, Sampler: Handle, C0: F32, C1: F32, C2: F32, C3: F32, Bias: F32, Clamp: F32) -> Void,
        WritesResource, Derivative, Writes, 6 5, LIBRARY|PIXEL;
    176 WriteSamplerFeedbackLevel "WriteSamplerFeedbackLevel" = "writeSamplerFeedbackLevel" <""> (Handle: Handle, SampledTex: Handle, Sampler: Handle, C0: F32, C1: F32, C2: F32, C3: F32, Lod: F32) -> Void,
        WritesResource, Own, Writes, 6 5, ALL;
    177 WriteSamplerFeedbackGrad "WriteSamplerFeedbackGrad" = "writeSamplerFeedbackGrad" <""> (Handle: Handle, SampledTex: Handle, Sampler: Handle, C0: F32, C1: F32, C2: F32, C3: F32, Ddx0: F32, Ddx1: F32, Ddx2: F32, Ddy0: F32, Ddy1: F32, Ddy2: F32, Clamp: F32) -> Void,
        WritesResource, Own, Writes, 6 5, ALL;
    178 AllocateRayQuery "AllocateRayQuery" = "allocateRayQuery" <""> (ConstRayFlags #: I32) -> I32,
        WritesState, Own, Writes, 6 5, ALL;
    179 RayQueryTraceRayInline "RayQuery_TraceRayInline" = "rayQuery_TraceRayInline" <""> (RayQueryHandle: I32, Handle: Handle, RayFlags: I32, InstanceInclusionMask: I32, OriginX: F32, OriginY: F32, OriginZ: F32, TMin: F32, DirectionX: F32, DirectionY: F32, DirectionZ: F32, TMax: F32) -> Void,
        WritesState, Own, Writes, 6 5, ALL;
    180 RayQueryProceed "RayQuery_Proceed" = "rayQuery_Proceed" <"1"> (RayQueryHandle: I32) -> Overload,
        WritesState, Own, Writes, 6 5, ALL;
    181 RayQueryAbort "RayQuery_Abort" = "rayQuery_Abort" <""> (RayQueryHandle: I32) -> Void,
        WritesState, Own, Writes, 6 5, ALL;
    182 RayQueryCommitNonOpaqueTriangleHit "RayQuery_CommitNonOpaqueTriangleHit" = "rayQuery_CommitNonOpaqueTriangleHit" <""> (RayQueryHandle: I32) -> Void,
        WritesState, Own, Writes, 6 5, ALL;
    183 RayQueryCommitProceduralPrimitiveHit "RayQuery_CommitProceduralPrimitiveHit" = "rayQuery_CommitProceduralPrimitiveHit" <""> (RayQueryHandle: I32, T: F32) -> Void,
        WritesState, Own, Writes, 6 5, ALL;
    184 RayQueryCommittedStatus "RayQuery_CommittedStatus" = "rayQuery_StateScalar" <"i"> (RayQueryHandle: I32) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    185 RayQueryCandidateType "RayQuery_CandidateType" = "rayQuery_StateScalar" <"i"> (RayQueryHandle: I32) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    186 RayQueryCandidateObjectToWorld3x4 "RayQuery_CandidateObjectToWorld3x4" = "rayQuery_StateMatrix" <"f"> (RayQueryHandle: I32, Row: I32, Col: I8) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    187 RayQueryCandidateWorldToObject3x4 "RayQuery_CandidateWorldToObject3x4" = "rayQuery_StateMatrix" <"f"> (RayQueryHandle: I32, Row: I32, Col: I8) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    188 RayQueryCommittedObjectToWorld3x4 "RayQuery_CommittedObjectToWorld3x4" = "rayQuery_StateMatrix" <"f"> (RayQueryHandle: I32, Row: I32, Col: I8) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    189 RayQueryCommittedWorldToObject3x4 "RayQuery_CommittedWorldToObject3x4" = "rayQuery_StateMatrix" <"f"> (RayQueryHandle: I32, Row: I32, Col: I8) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    190 RayQueryCandidateProceduralPrimitiveNonOpaque "RayQuery_CandidateProceduralPrimitiveNonOpaque" = "rayQuery_StateScalar" <"1"> (RayQueryHandle: I32) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    191 RayQueryCandidateTriangleFrontFace "RayQuery_CandidateTriangleFrontFace" = "rayQuery_StateScalar" <"1"> (RayQueryHandle: I32) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    192 RayQueryCommittedTriangleFrontFace "RayQuery_CommittedTriangleFrontFace" = "rayQuery_StateScalar" <"1"> (RayQueryHandle: I32) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    193 RayQueryCandidateTriangleBarycentrics "RayQuery_CandidateTriangleBarycentrics" = "rayQuery_StateVector" <"f"> (RayQueryHandle: I32, Component #: I8) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    194 RayQueryCommittedTriangleBarycentrics "RayQuery_CommittedTriangleBarycentrics" = "rayQuery_StateVector" <"f"> (RayQueryHandle: I32, Component #: I8) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    195 RayQueryRayFlags "RayQuery_RayFlags" = "rayQuery_StateScalar" <"i"> (RayQueryHandle: I32) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    196 RayQueryWorldRayOrigin "RayQuery_WorldRayOrigin" = "rayQuery_StateVector" <"f"> (RayQueryHandle: I32, Component #: I8) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    197 RayQueryWorldRayDirection "RayQuery_WorldRayDirection" = "rayQuery_StateVector" <"f"> (RayQueryHandle: I32, Component #: I8) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    198 RayQueryRayTMin "RayQuery_RayTMin" = "rayQuery_StateScalar" <"f"> (RayQueryHandle: I32) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    199 RayQueryCandidateTriangleRayT "RayQuery_CandidateTriangleRayT" = "rayQuery_StateScalar" <"f"> (RayQueryHandle: I32) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    200 RayQueryCommittedRayT "RayQuery_CommittedRayT" = "rayQuery_StateScalar" <"f"> (RayQueryHandle: I32) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    201 RayQueryCandidateInstanceIndex "RayQuery_CandidateInstanceIndex" = "rayQuery_StateScalar" <"i"> (RayQueryHandle: I32) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    202 RayQueryCandidateInstanceID "RayQuery_CandidateInstanceID" = "rayQuery_StateScalar" <"i"> (RayQueryHandle: I32) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    203 RayQueryCandidateGeometryIndex "RayQuery_CandidateGeometryIndex" = "rayQuery_StateScalar" <"i"> (RayQueryHandle: I32) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    204 RayQueryCandidatePrimitiveIndex "RayQuery_CandidatePrimitiveIndex" = "rayQuery_StateScalar" <"i"> (RayQueryHandle: I32) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    205 RayQueryCandidateObjectRayOrigin "RayQuery_CandidateObjectRayOrigin" = "rayQuery_StateVector" <"f"> (RayQueryHandle: I32, Component #: I8) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    206 RayQueryCandidateObjectRayDirection "RayQuery_CandidateObjectRayDirection" = "rayQuery_StateVector" <"f"> (RayQueryHandle: I32, Component #: I8) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    207 RayQueryCommittedInstanceIndex "RayQuery_CommittedInstanceIndex" = "rayQuery_StateScalar" <"i"> (RayQueryHandle: I32) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    208 RayQueryCommittedInstanceID "RayQuery_CommittedInstanceID" = "rayQuery_StateScalar" <"i"> (RayQueryHandle: I32) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    209 RayQueryCommittedGeometryIndex "RayQuery_CommittedGeometryIndex" = "rayQuery_StateScalar" <"i"> (RayQueryHandle: I32) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    210 RayQueryCommittedPrimitiveIndex "RayQuery_CommittedPrimitiveIndex" = "rayQuery_StateScalar" <"i"> (RayQueryHandle: I32) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    211 RayQueryCommittedObjectRayOrigin "RayQuery_CommittedObjectRayOrigin" = "rayQuery_StateVector" <"f"> (RayQueryHandle: I32, Component #: I8) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    212 RayQueryCommittedObjectRayDirection "RayQuery_CommittedObjectRayDirection" = "rayQuery_StateVector" <"f"> (RayQueryHandle: I32, Component #: I8) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    213 GeometryIndex "GeometryIndex" = "geometryIndex" <"i"> () -> Overload,
        None, Own, ReadNone, 6 5, HITS;
    214 RayQueryCandidateInstanceContributionToHitGroupIndex "RayQuery_CandidateInstanceContributionToHitGroupIndex" = "rayQuery_StateScalar" <"i"> (RayQueryHandle: I32) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    215 RayQueryCommittedInstanceContributionToHitGroupIndex "RayQuery_CommittedInstanceContributionToHitGroupIndex" = "rayQuery_StateScalar" <"i"> (RayQueryHandle: I32) -> Overload,
        ReadsState, Own, ReadOnly, 6 5, ALL;
    216 AnnotateHandle "AnnotateHandle" = "annotateHandle" <""> (Handle: Handle, Props #: ResourceProperties) -> Handle,
        ReadsFixed, Own, ReadNone, 6 6, ALL;
    217 CreateHandleFromBinding "CreateHandleFromBinding" = "createHandleFromBinding" <""> (Bind #: ResBind, Index: I32, NonUniformIndex #: I1) -> Handle,
        ReadsFixed, Own, ReadNone, 6 6, ALL;
    218 CreateHandleFromHeap "CreateHandleFromHeap" = "createHandleFromHeap" <""> (Index: I32, SamplerHeap #: I1, NonUniformIndex #: I1) -> Handle,
        ReadsFixed, Own, ReadNone, 6 6, ALL;
    219 Unpack4x8 "Unpack4x8" = "unpack4x8" <"iw"> (UnpackMode: I8, Pk: I32) -> Four,
        None, Own, ReadNone, 6 6, ALL;
    220 Pack4x8 "Pack4x8" = "pack4x8" <"iw"> (PackMode: I8, X: Overload, Y: Overload, Z: Overload, W: Overload) -> I32,
        None, Own, ReadNone, 6 6, ALL;
    221 IsHelperLane "IsHelperLane" = "isHelperLane" <"1"> () -> Overload,
        ReadsState, Own, ReadOnly, 6 6, ALL;
    222 QuadVote "QuadVote" = "quadVote" <"1"> (Cond: I1, Op #: I8) -> ShapedI1,
        ReadsState, Quad, Writes, 6 7, QUADS;
    223 TextureGatherRaw "TextureGatherRaw" = "textureGatherRaw" <"wil"> (Handle: Handle, Sampler: Handle, Coord0: F32, Coord1: F32, Coord2: F32, Coord3: F32, Offset0: I32, Offset1: I32) -> ResRet,
        ReadsResource, Own, ReadOnly, 6 7, ALL;
    224 SampleCmpLevel "SampleCmpLevel" = "sampleCmpLevel" <"hf"> (Handle: Handle, Sampler: Handle, Coord0: F32, Coord1: F32, Coord2: F32, Coord3: F32, Offset0: I32, Offset1: I32, Offset2: I32, CompareValue: F32, Lod: F32) -> ResRet,
        ReadsResource, Own, ReadOnly, 6 7, ALL;
    225 TextureStoreSample "TextureStoreSample" = "textureStoreSample" <"hfwi"> (Handle: Handle, Coord0: I32, Coord1: I32, Coord2: I32, Value0: Overload, Value1: Overload, Value2: Overload, Value3: Overload, Mask #: I8, SampleIdx: I32) -> Void,
        WritesResource, Own, Writes, 6 7, ALL;
    238 AllocateNodeOutputRecords "AllocateNodeOutputRecords" = "allocateNodeOutputRecords" <""> (Output: NodeHandle, NumRecords: I32, PerThread #: I1) -> NodeRecordHandle,
        Anything, Group, Writes, 6 8, NODE;
    239 GetNodeRecordPtr "GetNodeRecordPtr" = "getNodeRecordPtr" <"u"> (Recordhandle: NodeRecordHandle, ArrayIndex: I32) -> Overload,
        ReadsFixed, Own, ReadNone, 6 8, NODE;
    240 IncrementOutputCount "IncrementOutputCount" = "incrementOutputCount" <""> (Output: NodeHandle, Count: I32, PerThread #: I1) -> Void,
        Anything, Group, Writes, 6 8, NODE;
    241 OutputComplete "OutputComplete" = "outputComplete" <""> (Output: NodeRecordHandle) -> Void,
        Synchronizes, Group, Writes, 6 8, NODE;
    242 GetInputRecordCount "GetInputRecordCount" = "getInputRecordCount" <""> (Input: NodeRecordHandle) -> I32,
        ReadsFixed, Own, ReadOnly, 6 8, NODE;
    243 FinishedCrossGroupSharing "FinishedCrossGroupSharing" = "finishedCrossGroupSharing" <""> (Input: NodeRecordHandle) -> I1,
        Synchronizes, Group, Writes, 6 8, NODE;
    244 BarrierByMemoryType "BarrierByMemoryType" = "barrierByMemoryType" <""> (MemoryTypeFlags #: I32, SemanticFlags #: I32) -> Void,
        Synchronizes, Group, NoDuplicate, 6 8, ALL;
    245 BarrierByMemoryHandle "BarrierByMemoryHandle" = "barrierByMemoryHandle" <""> (Handle: Handle, SemanticFlags #: I32) -> Void,
        Synchronizes, Group, NoDuplicate, 6 8, ALL;
    246 BarrierByNodeRecordHandle "BarrierByNodeRecordHandle" = "barrierByNodeRecordHandle" <""> (Object: NodeRecordHandle, SemanticFlags #: I32) -> Void,
        Synchronizes, Group, NoDuplicate, 6 8, NODE;
    247 CreateNodeOutputHandle "CreateNodeOutputHandle" = "createNodeOutputHandle" <""> (MetadataIdx #: I32) -> NodeHandle,
        ReadsFixed, Own, ReadNone, 6 8, NODE;
    248 IndexNodeHandle "IndexNodeHandle" = "indexNodeHandle" <""> (NodeOutputHandle: NodeHandle, ArrayIndex: I32) -> NodeHandle,
        ReadsFixed, Own, ReadNone, 6 8, NODE;
    249 AnnotateNodeHandle "AnnotateNodeHandle" = "annotateNodeHandle" <""> (Node: NodeHandle, Props #: NodeInfo) -> NodeHandle,
        ReadsFixed, Own, ReadNone, 6 8, NODE;
    250 CreateNodeInputRecordHandle "CreateNodeInputRecordHandle" = "createNodeInputRecordHandle" <""> (MetadataIdx #: I32) -> NodeRecordHandle,
        ReadsFixed, Own, ReadNone, 6 8, NODE;
    251 AnnotateNodeRecordHandle "AnnotateNodeRecordHandle" = "annotateNodeRecordHandle" <""> (Noderecord: NodeRecordHandle, Props #: NodeRecordInfo) -> NodeRecordHandle,
        ReadsFixed, Own, ReadNone, 6 8, NODE;
    252 NodeOutputIsValid "NodeOutputIsValid" = "nodeOutputIsValid" <""> (Output: NodeHandle) -> I1,
        ReadsFixed, Own, ReadOnly, 6 8, NODE;
    253 GetRemainingRecursionLevels "GetRemainingRecursionLevels" = "getRemainingRecursionLevels" <""> () -> I32,
        ReadsFixed, Own, ReadOnly, 6 8, NODE;
    254 SampleCmpGrad "SampleCmpGrad" = "sampleCmpGrad" <"hf"> (Handle: Handle, Sampler: Handle, Coord0: F32, Coord1: F32, Coord2: F32, Coord3: F32, Offset0: I32, Offset1: I32, Offset2: I32, CompareValue: F32, Ddx0: F32, Ddx1: F32, Ddx2: F32, Ddy0: F32, Ddy1: F32, Ddy2: F32, Clamp: F32) -> ResRet,
        ReadsResource, Own, ReadOnly, 6 8, ALL;
    255 SampleCmpBias "SampleCmpBias" = "sampleCmpBias" <"hf"> (Handle: Handle, Sampler: Handle, Coord0: F32, Coord1: F32, Coord2: F32, Coord3: F32, Offset0: I32, Offset1: I32, Offset2: I32, CompareValue: F32, Bias: F32, Clamp: F32) -> ResRet,
        ReadsResource, Derivative, ReadOnly, 6 8, QUADS;
    256 StartVertexLocation "StartVertexLocation" = "startVertexLocation" <"i"> () -> Overload,
        None, Own, ReadNone, 6 8, VERTEX;
    257 StartInstanceLocation "StartInstanceLocation" = "startInstanceLocation" <"i"> () -> Overload,
        None, Own, ReadNone, 6 8, VERTEX;
    258 AllocateRayQuery2 "AllocateRayQuery2" = "allocateRayQuery2" <""> (ConstRayFlags #: I32, ConstRayQueryFlags #: I32) -> I32,
        WritesState, Own, Writes, 6 9, ALL;
    262 HitObjectTraceRay "HitObject_TraceRay" = "hitObject_TraceRay" <"u"> (Handle: Handle, RayFlags: I32, InstanceInclusionMask: I32, RayContributionToHitGroupIndex: I32, MultiplierForGeometryContributionToHitGroupIndex: I32, MissShaderIndex: I32, OriginX: F32, OriginY: F32, OriginZ: F32, TMin: F32, DirectionX: F32, DirectionY: F32, DirectionZ: F32, TMax: F32, Payload: Overload) -> HitObject,
        Anything, Own, Writes, 6 9, TRACING;
    263 HitObjectFromRayQuery "HitObject_FromRayQuery" = "hitObject_FromRayQuery" <""> (RayQueryHandle: I32) -> HitObject,
        ReadsState, Own, ReadOnly, 6 9, TRACING;
    264 HitObjectFromRayQueryWithAttrs "HitObject_FromRayQueryWithAttrs" = "hitObject_FromRayQueryWithAttrs" <"u"> (RayQueryHandle: I32, HitKind: I32, CommittedAttribs: Overload) -> HitObject,
        Anything, Own, ReadOnly, 6 9, TRACING;
    265 HitObjectMakeMiss "HitObject_MakeMiss" = "hitObject_MakeMiss" <""> (RayFlags: I32, MissShaderIndex: I32, OriginX: F32, OriginY: F32, OriginZ: F32, TMin: F32, DirectionX: F32, DirectionY: F32, DirectionZ: F32, TMax: F32) -> HitObject,
        ReadsFixed, Own, ReadNone, 6 9, TRACING;
    266 HitObjectMakeNop "HitObject_MakeNop" = "hitObject_MakeNop" <""> () -> HitObject,
        ReadsFixed, Own, ReadNone, 6 9, TRACING;
    267 HitObjectInvoke "HitObject_Invoke" = "hitObject_Invoke" <"u"> (HitObject: HitObject, Payload: Overload) -> Void,
        Anything, Own, Writes, 6 9, TRACING;
    268 MaybeReorderThread "MaybeReorderThread" = "maybeReorderThread" <""> (HitObject: HitObject, CoherenceHint: I32, NumCoherenceHintBitsFromLSB: I32) -> Void,
        Anything, Group, Writes, 6 9, LIBRARY|RAY_GENERATION;
    269 HitObjectIsMiss "HitObject_IsMiss" = "hitObject_StateScalar" <"1"> (HitObject: HitObject) -> Overload,
        ReadsFixed, Own, ReadNone, 6 9, TRACING;
    270 HitObjectIsHit "HitObject_IsHit" = "hitObject_StateScalar" <"1"> (HitObject: HitObject) -> Overload,
        ReadsFixed, Own, ReadNone, 6 9, TRACING;
    271 HitObjectIsNop "HitObject_IsNop" = "hitObject_StateScalar" <"1"> (HitObject: HitObject) -> Overload,
        ReadsFixed, Own, ReadNone, 6 9, TRACING;
    272 HitObjectRayFlags "HitObject_RayFlags" = "hitObject_StateScalar" <"i"> (HitObject: HitObject) -> Overload,
        ReadsFixed, Own, ReadNone, 6 9, TRACING;
    273 HitObjectRayTMin "HitObject_RayTMin" = "hitObject_StateScalar" <"f"> (HitObject: HitObject) -> Overload,
        ReadsFixed, Own, ReadNone, 6 9, TRACING;
    274 HitObjectRayTCurrent "HitObject_RayTCurrent" = "hitObject_StateScalar" <"f"> (HitObject: HitObject) -> Overload,
        ReadsFixed, Own, ReadNone, 6 9, TRACING;
    275 HitObjectWorldRayOrigin "HitObject_WorldRayOrigin" = "hitObject_StateVector" <"f"> (HitObject: HitObject, Component #: I32) -> Overload,
        ReadsFixed, Own, ReadNone, 6 9, TRACING;
    276 HitObjectWorldRayDirection "HitObject_WorldRayDirection" = "hitObject_StateVector" <"f"> (HitObject: HitObject, Component #: I32) -> Overload,
        ReadsFixed, Own, ReadNone, 6 9, TRACING;
    277 HitObjectObjectRayOrigin "HitObject_ObjectRayOrigin" = "hitObject_StateVector" <"f"> (HitObject: HitObject, Component #: I32) -> Overload,
        ReadsFixed, Own, ReadNone, 6 9, TRACING;
    278 HitObjectObjectRayDirection "HitObject_ObjectRayDirection" = "hitObject_StateVector" <"f"> (HitObject: HitObject, Component #: I32) -> Overload,
        ReadsFixed, Own, ReadNone, 6 9, TRACING;
    279 HitObjectObjectToWorld3x4 "HitObject_ObjectToWorld3x4" = "hitObject_StateMatrix" <"f"> (HitObject: HitObject, Row #: I32, Col #: I32) -> Overload,
        ReadsFixed, Own, ReadNone, 6 9, TRACING;
    280 HitObjectWorldToObject3x4 "HitObject_WorldToObject3x4" = "hitObject_StateMatrix" <"f"> (HitObject: HitObject, Row #: I32, Col #: I32) -> Overload,
        ReadsFixed, Own, ReadNone, 6 9, TRACING;
    281 HitObjectGeometryIndex "HitObject_GeometryIndex" = "hitObject_StateScalar" <"i"> (HitObject: HitObject) -> Overload,
        ReadsFixed, Own, ReadNone, 6 9, TRACING;
    282 HitObjectInstanceIndex "HitObject_InstanceIndex" = "hitObject_StateScalar" <"i"> (HitObject: HitObject) -> Overload,
        ReadsFixed, Own, ReadNone, 6 9, TRACING;
    283 HitObjectInstanceID "HitObject_InstanceID" = "hitObject_StateScalar" <"i"> (HitObject: HitObject) -> Overload,
        ReadsFixed, Own, ReadNone, 6 9, TRACING;
    284 HitObjectPrimitiveIndex "HitObject_PrimitiveIndex" = "hitObject_StateScalar" <"i"> (HitObject: HitObject) -> Overload,
        ReadsFixed, Own, ReadNone, 6 9, TRACING;
    285 HitObjectHitKind "HitObject_HitKind" = "hitObject_StateScalar" <"i"> (HitObject: HitObject) -> Overload,
        ReadsFixed, Own, ReadNone, 6 9, TRACING;
    286 HitObjectShaderTableIndex "HitObject_ShaderTableIndex" = "hitObject_StateScalar" <"i"> (HitObject: HitObject) -> Overload,
        ReadsFixed, Own, ReadNone, 6 9, TRACING;
    287 HitObjectSetShaderTableIndex "HitObject_SetShaderTableIndex" = "hitObject_SetShaderTableIndex" <""> (HitObject: HitObject, ShaderTableIndex: I32) -> HitObject,
        ReadsFixed, Own, ReadNone, 6 9, TRACING;
    288 HitObjectLoadLocalRootTableConstant "HitObject_LoadLocalRootTableConstant" = "hitObject_LoadLocalRootTableConstant" <""> (HitObject: HitObject, Offset: I32) -> I32,
        ReadsFixed, Own, ReadOnly, 6 9, TRACING;
    289 HitObjectAttributes "HitObject_Attributes" = "hitObject_Attributes" <"u"> (HitObject: HitObject, Attributes: Overload) -> Void,
        Anything, Own, ArgMemOnly, 6 9, TRACING;
    303 RawBufferVectorLoad "RawBufferVectorLoad" = "rawBufferVectorLoad" <"hfwidl<hfwidl"> (Handle: Handle, Index: I32, ElementOffset: I32, Alignment #: I32) -> ResRet,
        ReadsResource, Own, ReadOnly, 6 9, ALL;
    304 RawBufferVectorStore "RawBufferVectorStore" = "rawBufferVectorStore" <"hfwidl<hfwidl"> (Handle: Handle, Index: I32, ElementOffset: I32, Value0: Overload, Alignment #: I32) -> Void,
        WritesResource, Own, Writes, 6 9, ALL;
    309 VectorReduceAnd "VectorReduceAnd" = "vectorReduce" <"<18wil"> (A: Overload) -> Element,
        None, Own, ReadNone, 6 0, ALL;
    310 VectorReduceOr "VectorReduceOr" = "vectorReduce" <"<18wil"> (A: Overload) -> Element,
        None, Own, ReadNone, 6 0, ALL;
    311 FDot "FDot" = "dot" <"<hf"> (A: Overload, B: Overload) -> Element,
        None, Own, ReadNone, 6 0, ALL;
    0x8000_0000 ExperimentalNop "ExperimentalNop" = "nop" <""> () -> Void,
        ReadsFixed, Own, ReadNone, 6 10, ALL;
    0x8000_0001 GetGroupWaveIndex "GetGroupWaveIndex" = "getGroupWaveIndex" <""> () -> I32,
        ReadsState, Own, ReadNone, 6 10, GROUPS;
    0x8000_0002 GetGroupWaveCount "GetGroupWaveCount" = "getGroupWaveCount" <""> () -> I32,
        None, Own, ReadNone, 6 10, GROUPS;
    0x8000_0003 ClusterID "ClusterID" = "clusterID" <""> () -> I32,
        None, Own, ReadNone, 6 10, ANY_HIT|CLOSEST_HIT|LIBRARY;
    0x8000_0004 RayQueryCandidateClusterID "RayQuery_CandidateClusterID" = "rayQuery_StateScalar" <"i"> (RayQueryHandle: I32) -> Overload,
        ReadsState, Own, ReadOnly, 6 10, ALL;
    0x8000_0005 RayQueryCommittedClusterID "RayQuery_CommittedClusterID" = "rayQuery_StateScalar" <"i"> (RayQueryHandle: I32) -> Overload,
        ReadsState, Own, ReadOnly, 6 10, ALL;
    0x8000_0006 HitObjectClusterID "HitObject_ClusterID" = "hitObject_StateScalar" <"i"> (HitObject: HitObject) -> Overload,
        ReadsFixed, Own, ReadNone, 6 10, TRACING;
    0x8000_0007 TriangleObjectPosition "TriangleObjectPosition" = "triangleObjectPosition" <"f"> () -> Nine,
        None, Own, ReadNone, 6 10, ANY_HIT|CLOSEST_HIT|LIBRARY;
    0x8000_0008 RayQueryCandidateTriangleObjectPosition "RayQuery_CandidateTriangleObjectPosition" = "rayQuery_CandidateTriangleObjectPosition" <"f"> (RayQueryHandle: I32) -> Nine,
        ReadsState, Own, ReadOnly, 6 10, ALL;
    0x8000_0009 RayQueryCommittedTriangleObjectPosition "RayQuery_CommittedTriangleObjectPosition" = "rayQuery_CommittedTriangleObjectPosition" <"f"> (RayQueryHandle: I32) -> Nine,
        ReadsState, Own, ReadOnly, 6 10, ALL;
    0x8000_000a HitObjectTriangleObjectPosition "HitObject_TriangleObjectPosition" = "hitObject_TriangleObjectPosition" <"f"> (HitObject: HitObject) -> Nine,
        ReadsFixed, Own, ReadNone, 6 10, TRACING;
    0x8000_000b LinAlgMatrixMultiplyAccumulate "LinAlgMatrixMultiplyAccumulate" = "linAlgMatrixMultiplyAccumulate" <"o,o,o,o"> (MatrixA: Overload1, MatrixB: Overload2, MatrixC: Overload3) -> Overload,
        Anything, Group, Writes, 6 10, COMPUTE;
    0x8000_000c LinAlgFillMatrix "LinAlgFillMatrix" = "linAlgFillMatrix" <"o,hfdwil"> (Value: Overload1) -> Overload,
        Anything, Group, Writes, 6 10, COMPUTE;
    0x8000_000d LinAlgCopyConvertMatrix "LinAlgCopyConvertMatrix" = "linAlgCopyConvertMatrix" <"o,o"> (SrcMatrix: Overload1, Transpose: I1) -> Overload,
        Anything, Group, Writes, 6 10, COMPUTE;
    0x8000_000e LinAlgMatrixLoadFromDescriptor "LinAlgMatrixLoadFromDescriptor" = "linAlgMatrixLoadFromDescriptor" <"o"> (Handle: Handle, Offset: I32, Stride: I32, Layout: I32, Align: I32) -> Overload,
        Anything, Group, Writes, 6 10, ALL;
    0x8000_000f LinAlgMatrixLoadFromMemory "LinAlgMatrixLoadFromMemory" = "linAlgMatrixLoadFromMemory" <"o,hfdwil"> (Memory: SharedOverload1, Offset: I32, Stride: I32, Layout: I32) -> Overload,
        Anything, Group, Writes, 6 10, COMPUTE;
    0x8000_0010 LinAlgMatrixLength "LinAlgMatrixLength" = "linAlgMatrixLength" <"o"> (Matrix: Overload) -> I32,
        Anything, Group, Writes, 6 10, COMPUTE;
    0x8000_0011 LinAlgMatrixGetCoordinate "LinAlgMatrixGetCoordinate" = "linAlgMatrixGetCoordinate" <"o"> (Matrix: Overload, ThreadLocalIndex: I32) -> Int2,
        Anything, Group, Writes, 6 10, COMPUTE;
    0x8000_0012 LinAlgMatrixGetElement "LinAlgMatrixGetElement" = "linAlgMatrixGetElement" <"hfdwil,o"> (Matrix: Overload1, ThreadLocalIndex: I32) -> Overload,
        Anything, Group, Writes, 6 10, COMPUTE;
    0x8000_0013 LinAlgMatrixSetElement "LinAlgMatrixSetElement" = "linAlgMatrixSetElement" <"o,o,hfdwil"> (Matrix: Overload1, ThreadLocalIndex: I32, Value: Overload2) -> Overload,
        Anything, Group, Writes, 6 10, COMPUTE;
    0x8000_0014 LinAlgMatrixStoreToDescriptor "LinAlgMatrixStoreToDescriptor" = "linAlgMatrixStoreToDescriptor" <"o"> (Matrix: Overload, Handle: Handle, Offset: I32, Stride: I32, Layout: I32, Align: I32) -> Void,
        Anything, Group, Writes, 6 10, COMPUTE;
    0x8000_0015 LinAlgMatrixStoreToMemory "LinAlgMatrixStoreToMemory" = "linAlgMatrixStoreToMemory" <"o,hfdwil"> (Matrix: Overload, Memory: SharedOverload1, Offset: I32, Stride: I32, Layout: I32) -> Void,
        Anything, Group, Writes, 6 10, COMPUTE;
    0x8000_0016 LinAlgMatrixQueryAccumulatorLayout "LinAlgMatrixQueryAccumulatorLayout" = "linAlgMatrixQueryAccumulatorLayout" <""> () -> I32,
        Anything, Group, Writes, 6 10, ALL;
    0x8000_0017 LinAlgMatrixMultiply "LinAlgMatrixMultiply" = "linAlgMatrixMultiply" <"o,o,o"> (MatrixA: Overload1, MatrixB: Overload2) -> Overload,
        Anything, Group, Writes, 6 10, COMPUTE;
    0x8000_0018 LinAlgMatrixAccumulate "LinAlgMatrixAccumulate" = "linAlgMatrixAccumulate" <"o,o,o"> (MatrixLHS: Overload1, MatrixRHS: Overload2) -> Overload,
        Anything, Group, Writes, 6 10, COMPUTE;
    0x8000_0019 LinAlgMatVecMul "LinAlgMatVecMul" = "linAlgMatVecMul" <"<hfdwil,o,<hfdwil"> (Matrix: Overload1, IsOutputSigned: I1, InputVector: Overload2, Interpretation: I32) -> Overload,
        Anything, Group, Writes, 6 10, ALL;
    0x8000_001a LinAlgMatVecMulAdd "LinAlgMatVecMulAdd" = "linAlgMatVecMulAdd" <"<hfdwil,o,<hfdwil,<hfdwil"> (Matrix: Overload1, IsOutputSigned: I1, InputVector: Overload2, InputInterpretation: I32, BiasVector: Overload3, BiasInterpretation: I32) -> Overload,
        Anything, Group, Writes, 6 10, ALL;
    0x8000_001b LinAlgMatrixAccumulateToDescriptor "LinAlgMatrixAccumulateToDescriptor" = "linAlgMatrixAccumulateToDescriptor" <"o"> (Matrix: Overload, Handle: Handle, Offset: I32, Stride: I32, Layout: I32, Align: I32) -> Void,
        Anything, Group, Writes, 6 10, ALL;
    0x8000_001c LinAlgMatrixAccumulateToMemory "LinAlgMatrixAccumulateToMemory" = "linAlgMatrixAccumulateToMemory" <"o,hfdwil"> (Matrix: Overload, Memory: SharedOverload1, Offset: I32, Stride: I32, Layout: I32) -> Void,
        Anything, Group, Writes, 6 10, COMPUTE;
    0x8000_001d LinAlgMatrixOuterProduct "LinAlgMatrixOuterProduct" = "linAlgMatrixOuterProduct" <"o,<hfdwil,<hfdwil"> (VectorA: Overload1, VectorB: Overload2) -> Overload,
        Anything, Group, Writes, 6 10, ALL;
    0x8000_001e LinAlgConvert "LinAlgConvert" = "linAlgConvert" <"<hfdwil,<hfdwil"> (InputVector: Overload1, InputInterpretation: I32, OutputInterpretation: I32) -> Overload,
        Anything, Group, Writes, 6 10, ALL;
    0x8000_001f LinAlgVectorAccumulateToDescriptor "LinAlgVectorAccumulateToDescriptor" = "linAlgVectorAccumulateToDescriptor" <"<hfdwil"> (Vector: Overload, Handle: Handle, Offset: I32, Align: I32) -> Void,
        Anything, Group, Writes, 6 10, ALL;
    0x8000_0021 DebugBreak "DebugBreak" = "debugBreak" <""> () -> Void,
        Anything, Own, NoDuplicate, 6 10, ALL;
    0x8000_0022 IsDebuggerPresent "IsDebuggerPresent" = "isDebuggerPresent" <""> () -> I1,
        ReadsState, Own, ReadOnly, 6 10, ALL;
}
