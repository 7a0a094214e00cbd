Shaders:
  - { Stage: Mesh, Entry: triangles }
  - { Stage: Pixel, Entry: shade }
Buffers:
  - { Name: Target, Format: Float32, Channels: 4, FillSize: 1024, OutputProps: { Width: 8, Height: 8, Depth: 1 } }
Bindings: { RenderTarget: Target }
DispatchParameters: { DispatchGroupCount: [100, 2, 1] }
DescriptorSets: []
