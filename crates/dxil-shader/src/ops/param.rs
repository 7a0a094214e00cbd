//! The names of the operations' parameters.

macro_rules! params {
    ($($name:ident)*) => {
        /// The name of a parameter of a DXIL operation. The resource that an operation works on is always `Handle`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[expect(missing_docs, reason = "the operation table says which operations have which")]
        pub enum Param { $($name,)* }
    };
}

params! {
    A Acc Align Alignment ArrayIndex AtomicOp Attributes Aw Ax Ay Az B BarrierMode Bias BiasInterpretation BiasVector
    Bind Bw Bx By ByteOffset Bz C C0 C1 C2 C3 Channel Clamp Clamped CoherenceHint Col ColIndex CommittedAttribs
    CompareValue Component Cond Condition ConstRayFlags ConstRayQueryFlags Coord0 Coord1 Coord2 Coord3 Count Ddx0 Ddx1
    Ddx2 Ddy0 Ddy1 Ddy2 DirectionX DirectionY DirectionZ ElementOffset GsVertexAxis Handle Hi HitKind HitObject Inc
    Index Input InputColIndex InputInterpretation InputRowIndex InputSigId InputVector InstanceInclusionMask
    Interpretation IsOutputSigned LOD Lane Layout Lo Lod Mask Mask0 Mask1 Mask2 Mask3 Matrix MatrixA MatrixB MatrixC
    MatrixLHS MatrixRHS Memory MemoryTypeFlags MetadataIdx MipLevel MipLevelOrSampleCount MissShaderIndex
    MultiplierForGeometryContributionToHitGroupIndex MultiplierForGeometryContributionToShaderIndex NewValue Node
    NodeOutputHandle Noderecord NonUniformIndex NumCoherenceHintBitsFromLSB NumPrimitives NumRecords NumVertices Object
    Offset Offset0 Offset1 Offset2 OffsetX OffsetY Op OriginX OriginY OriginZ Output OutputInterpretation OutputSigID
    OutputSigId PackMode Parameter Payload PerThread Pk PrimitiveIndex Props QuadLane RangeId
    RayContributionToHitGroupIndex RayFlags RayQueryHandle Recordhandle RegIndex ReplacedValue Resource ResourceClass
    Row RowIndex SampleIdx SampleIndex SampledTex Sampler SamplerHeap SemanticFlags ShaderIndex ShaderTableIndex Sop
    SrcMatrix Status StreamId Stride T THit TMax TMin ThreadGroupCountX ThreadGroupCountY ThreadGroupCountZ
    ThreadLocalIndex Transpose UnpackMode Value Value0 Value1 Value2 Value3 Vector VectorA VectorB VertexID VertexIndex
    VertexIndex0 VertexIndex1 VertexIndex2 W Width Wot X Y Z
}
