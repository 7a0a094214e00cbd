# The keys that no other fixture has, as a seed.
Shaders:
  - { Stage: Compute, Entry: main }
Buffers:
  - { Name: Out, Format: Float32, FillSize: 32, FillValue: 0x1.8p1 }
  - { Name: Halves, Format: Float16, Channels: 2, ArraySize: 2, Data: [[0x3C00, 0], [0, 0x7E00]] }
  - { Name: Wide, Format: Float64, Data: [1e300, -inf] }
  - { Name: Mips, Format: Int16, FillSize: 10, OutputProps: { Width: 2, Height: 2, Depth: 1, MipLevels: 2 } }
  - { Name: Indices, Format: UInt16, Data: [0, 1, 2] }
Samplers:
  - { Name: Shadow, Kind: SamplerComparison, ComparisonOp: Less, MinFilter: Nearest, Address: Mirror, MaxLOD: 2 }
AccelerationStructures:
  BLAS:
    - Name: Boxes
      AABBs:
        - { AABBBuffer: Out, AABBCount: 1, AABBStride: 24, Opaque: false }
    - Name: Indexed
      Triangles:
        - { VertexBuffer: Out, VertexFormat: RG32Float, VertexStride: 8, VertexCount: 3,
            IndexBuffer: Indices, IndexFormat: Uint16, IndexCount: 3 }
  TLAS:
    - { Name: Scenes, ArraySize: 2, Instances: [[{ BLAS: Boxes, InstanceID: 1, InstanceFlags: [ForceOpaque] }], []] }
DescriptorSets:
  - Resources:
      - { Name: Out, Kind: RWByteAddressBuffer, IsReserved: true, TilesMapped: 1, DirectXBinding: { Register: 0, Space: 0 } }
      - { Name: Halves, Kind: RWBuffer, HeapIndex: 0 }
      - { Name: Mips, Kind: Texture2D, HeapIndex: 2 }
      - { Name: Shadow, Kind: Sampler, HeapIndex: 0 }
      - { Name: Scenes, Kind: AccelerationStructure, HeapIndex: 3 }
Results:
  - { Result: Near, Rule: BufferFloatULP, ULPT: 2, ZeroTolerance: 0.5, DenormMode: FTZ, Actual: Out, Expected: Out }
  - { Result: Close, Rule: BufferFloatEpsilon, Epsilon: 0.1, Actual: Wide, Expected: Wide }
