Shaders: [{ Stage: Compute, Entry: main }]
Buffers: []
DescriptorSets: []
