Shaders: [{ Stage: Compute, Entry: main }]
Buffers:
  - { Name: Tables, Format: UInt32, ArraySize: 3, Data: [[1], [2], [3]] }
  - { Name: Grid, Format: UInt32, ArraySize: 4, Data: [[1], [2], [3], [4]] }
  - { Name: Image, Format: Float32, Data: [1], OutputProps: { Width: 1, Height: 1, Depth: 1 } }
  - { Name: Sums, Format: UInt32, Stride: 4, Data: [0] }
  - { Name: Never, Format: UInt32, Data: [0] }
  - { Name: Choice, Format: UInt32, Data: [1, 0, 0, 0] }
  - { Name: Read, Format: UInt32, Data: [9] }
  - { Name: Written, Format: UInt32, Data: [0] }
Samplers: [{ Name: Nearest }]
DescriptorSets:
  - Resources:
      - { Name: Tables, Kind: Buffer, DirectXBinding: { Register: 2, Space: 1 } }
      - { Name: Grid, Kind: Buffer, DirectXBinding: { Register: 1, Space: 0 } }
      - { Name: Image, Kind: Texture2D, DirectXBinding: { Register: 0, Space: 0 } }
      - { Name: Nearest, Kind: Sampler, DirectXBinding: { Register: 0, Space: 0 } }
      - { Name: Sums, Kind: RWStructuredBuffer, HasCounter: true, DirectXBinding: { Register: 0, Space: 0 } }
      - { Name: Never, Kind: RWByteAddressBuffer, DirectXBinding: { Register: 1, Space: 0 } }
      - { Name: Choice, Kind: ConstantBuffer, DirectXBinding: { Register: 0, Space: 0 } }
      - { Name: Read, Kind: Buffer, HeapIndex: 3 }
      - { Name: Written, Kind: RWByteAddressBuffer, HeapIndex: 5 }
