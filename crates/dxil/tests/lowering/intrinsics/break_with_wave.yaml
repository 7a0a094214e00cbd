---
Shaders:
  - Stage: Compute
    Entry: main
Buffers:
  - { Name: Keys, Format: UInt32, Stride: 4, Data: [ 7, 5, 7, 0 ] }
  - { Name: Expected, Format: UInt32, Stride: 4, Data: [ 42, 41, 42, 40 ] }
Results:
  - { Result: Keys, Rule: BufferExact, Actual: Keys, Expected: Expected }
DescriptorSets:
  - Resources:
    - { Name: Keys, Kind: RWStructuredBuffer, DirectXBinding: { Register: 0, Space: 0 } }
...
