Shaders:
  - { Stage: Compute, Entry: main }
Buffers:
  - { Name: Output, Format: UInt32, FillSize: 16 }
DescriptorSets:
  - Resources:
      - { Name: Output, Kind: RWByteAddressBuffer, DirectXBinding: { Register: 0, Space: 0 } }
