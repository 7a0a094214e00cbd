Shaders:
  - { Stage: Compute, Entry: main }
Buffers:
  - { Name: Image, Format: Float32, Stride: 16, FillSize: 1024 }
DescriptorSets:
  - Resources:
      - { Name: Image, Kind: RWStructuredBuffer, DirectXBinding: { Register: 0, Space: 0 } }
