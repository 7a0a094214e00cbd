Shaders:
  - { Stage: Vertex, Entry: main }
  - { Stage: Pixel, Entry: main }
Buffers:
  - { Name: Target, Format: Float32, Channels: 4, FillSize: 128, OutputProps: { Width: 4, Height: 2, Depth: 1 } }
Bindings: { RenderTarget: Target }
DispatchParameters: { VertexCount: 6 }
DescriptorSets: []
