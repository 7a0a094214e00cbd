---
Shaders:
  - Stage: Compute
    Entry: main
Buffers:
  - { Name: Data, Format: Float32, Stride: 16, Data: [ 1.5, 2.5, 3.5, 4.5, 0, 0, 0, 0 ] }
  - { Name: Expected, Format: Float32, Stride: 16, Data: [ 2, 2, 2, 2, 1, 1, -1, -1 ] }
Results:
  - { Result: Data, Rule: BufferExact, Actual: Data, Expected: Expected }
DescriptorSets:
  - Resources:
    - { Name: Data, Kind: RWStructuredBuffer, DirectXBinding: { Register: 0, Space: 0 } }
...
