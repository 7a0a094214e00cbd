//! Shader flags.

bitflags::bitflags! {
    /// What a shader needs of the device, and a few options. Finalize derives all but the options.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct ShaderFlags: u64 {
        /// The driver should not optimize.
        const DISABLE_OPTIMIZATIONS = 1 << 0;
        /// All arithmetic is precise.
        const DISABLE_MATH_REFACTORING = 1 << 1;
        /// It uses doubles.
        const DOUBLES = 1 << 2;
        /// `[earlydepthstencil]`.
        const FORCE_EARLY_DEPTH_STENCIL = 1 << 3;
        /// It has such buffers.
        const RAW_AND_STRUCTURED_BUFFERS = 1 << 4;
        /// It uses 16-bit or minimum-precision types.
        const LOW_PRECISION = 1 << 5;
        /// It divides, converts or fuses doubles.
        const DOUBLE_EXTENSIONS = 1 << 6;
        /// It uses `msad4`.
        const MSAD = 1 << 7;
        /// The application promises to bind everything.
        const ALL_RESOURCES_BOUND = 1 << 8;
        /// A stage before the geometry shader sets these.
        const VIEWPORT_AND_RT_ARRAY_INDEX = 1 << 9;
        /// It reads `SV_InnerCoverage`.
        const INNER_COVERAGE = 1 << 10;
        /// It writes `SV_StencilRef`.
        const STENCIL_REF = 1 << 11;
        /// It checks residency or clamps the level of detail.
        const TILED_RESOURCES = 1 << 12;
        /// It loads several components from a typed UAV.
        const UAV_LOAD_ADDITIONAL_FORMATS = 1 << 13;
        /// Comparison filtering on feature level 9.
        const LEVEL9_COMPARISON_FILTERING = 1 << 14;
        /// It has more than eight UAVs.
        const MANY_UAVS = 1 << 15;
        /// It has UAVs outside pixel and compute shaders.
        const UAVS_AT_EVERY_STAGE = 1 << 16;
        /// Such buffers in shader model 4.
        const RAW_AND_STRUCTURED_VIA_SHADER_4X = 1 << 17;
        /// It has rasterizer-ordered views.
        const ROVS = 1 << 18;
        /// It uses wave operations.
        const WAVE_OPS = 1 << 19;
        /// It uses 64-bit integers.
        const INT64_OPS = 1 << 20;
        /// It reads `SV_ViewID`.
        const VIEW_ID = 1 << 21;
        /// It reads barycentrics or attributes at a vertex.
        const BARYCENTRICS = 1 << 22;
        /// `half` and `i16` have exactly 16 bits.
        const NATIVE_LOW_PRECISION = 1 << 23;
        /// It uses `SV_ShadingRate`.
        const SHADING_RATE = 1 << 24;
        /// It uses ray queries or their contemporaries.
        const RAYTRACING_TIER_1_1 = 1 << 25;
        /// It writes sampler feedback.
        const SAMPLER_FEEDBACK = 1 << 26;
        /// It uses 64-bit atomics on a typed resource.
        const ATOMIC_INT64_ON_TYPED_RESOURCE = 1 << 27;
        /// It uses 64-bit atomics on groupshared memory.
        const ATOMIC_INT64_ON_GROUP_SHARED = 1 << 28;
        /// It takes derivatives in those stages.
        const DERIVATIVES_IN_MESH_AND_AMPLIFICATION = 1 << 29;
        /// It indexes the resource heap.
        const RESOURCE_HEAP_INDEXING = 1 << 30;
        /// It indexes the sampler heap.
        const SAMPLER_HEAP_INDEXING = 1 << 31;
        /// It uses 64-bit atomics on a resource from the heap.
        const ATOMIC_INT64_ON_HEAP_RESOURCE = 1 << 32;
        /// No two UAVs share memory.
        const RESOURCES_MAY_NOT_ALIAS = 1 << 33;
        /// It uses shader model 6.7's texture operations.
        const ADVANCED_TEXTURE_OPS = 1 << 34;
        /// It has multisampled UAVs.
        const WRITEABLE_MSAA_TEXTURES = 1 << 35;
        /// Not in use.
        const RESERVED = 1 << 36;
        /// It compares with a gradient or bias.
        const SAMPLE_CMP_GRADIENT_OR_BIAS = 1 << 37;
        /// It reads the start vertex or instance.
        const EXTENDED_COMMAND_INFO = 1 << 38;
        /// A library function takes derivatives.
        const USES_DERIVATIVES = 1 << 39;
        /// A library function needs a thread group.
        const REQUIRES_GROUP = 1 << 40;
    }
}
