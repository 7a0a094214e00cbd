Shaders: [{ Stage: Compute, Entry: main }]
Buffers:
  - { Name: Bytes, Format: UInt32, Data: [1, 2, 3, 4] }
  - { Name: Image, Format: Float32, Data: [1, 2, 3], OutputProps: { Width: 1, Height: 3, Depth: 1 } }
  - { Name: Results, Format: Float32, Stride: 4, FillSize: 16 }
  - { Name: Rows, Format: Float32, FillSize: 48 }
DescriptorSets:
  - Resources:
      - { Name: Bytes, Kind: ByteAddressBuffer, DirectXBinding: { Register: 0, Space: 0 } }
      - { Name: Image, Kind: Texture2D, DirectXBinding: { Register: 1, Space: 0 } }
      - { Name: Results, Kind: RWStructuredBuffer, DirectXBinding: { Register: 0, Space: 0 } }
      - { Name: Rows, Kind: ConstantBuffer, DirectXBinding: { Register: 0, Space: 0 } }
