//! The limits on input, in one place. Each stands well above what real shaders need.

/// How deeply types, or constants, may nest. Readers enforce it, so all other code may recurse on them.
pub const NESTING: u32 = 128;

/// How many types one type may consist of, counting a shared one each time. So a walk over a type ends soon.
pub const TYPE_PARTS: u32 = 1 << 18;

/// The same for a constant. Only bitcode can share constants; text spells them out.
pub const CONSTANT_PARTS: u32 = 1 << 24;

/// The widest integer type, in bits. DXIL itself stops at 64.
pub const INTEGER_WIDTH: u32 = 1024;

/// How many bytes the compressed sources in a PDB may unpack to.
pub const SOURCE_BYTES: usize = 1 << 28;

/// How many items (fields, parameters, blocks, attribute bytes) each byte of bitcode may stand for by repeating
/// earlier definitions. Real modules stay below 4.
pub const BITCODE_EXPANSION: usize = 32;

/// How many operands a shader's `dx.*` metadata may have, counting a shared node each time that it is referred to.
pub const FACT_OPERANDS: usize = 1 << 22;

/// The most bytes that the buffers of one pipeline file may hold together.
pub const PIPELINE_BYTES: u64 = 1 << 30;

/// The most descriptors in one array of resources, and the highest index in a descriptor heap. As in Direct3D.
pub const DESCRIPTORS: u32 = 1_000_000;

/// The most texels along one side of a texture. As in Direct3D.
pub const TEXTURE_SIZE: u32 = 16_384;

/// The most thread groups along one axis of a dispatch. As in Direct3D.
pub const DISPATCH_SIZE: u32 = 65_535;

/// The most vertices in one draw, or in one geometry of an acceleration structure.
pub const VERTICES: u32 = 1 << 22;

/// The most groups in one dispatch of an amplification or mesh shader. As in Direct3D.
pub const MESH_GROUPS: u32 = 1 << 22;

/// The most vertices, or primitives, that one group of a mesh shader emits. As in Direct3D.
pub const MESH_OUTPUTS: u32 = 256;

/// How many bytes the names and root signatures of a library's subobjects may take together.
pub const SUBOBJECT_BYTES: usize = 1 << 28;

/// The threads of a group that the executor runs. Direct3D has the same limit.
pub const GROUP_THREADS: u32 = 1024;

/// The bytes of local arrays and static variables in one executed thread.
pub const THREAD_BYTES: u32 = 1 << 18;

/// The bytes of groupshared memory, and of constant tables, in an executed shader.
pub const GROUP_BYTES: u32 = 1 << 24;

/// The scalars of one executed value or payload.
pub const VALUE_SCALARS: u32 = 1 << 16;

/// The operands of an executed shader, once its calls are inlined and its vectors taken apart.
pub const DECODED_SCALARS: u32 = 1 << 23;

/// The most rounds of one loop that are unrolled.
pub const UNROLLED_ROUNDS: u32 = 4096;

/// The most instructions that one `[unroll]` loop is unrolled to.
pub const UNROLLED_SIZE: u32 = 1 << 18;

/// The most instructions that inlining lets a function grow to.
pub const INLINED_SIZE: u32 = 1 << 22;

/// The most scalars that one assignment of high-level IR may copy.
pub const COPIED_SCALARS: u32 = 1 << 18;

/// The instructions that the waves of one executed group may run together, unless the user gives another budget.
pub const GROUP_STEPS: u64 = 500_000_000;

/// The instructions that comparing two entry points may run in all, besides [`TRIAL_STEPS`].
pub const COMPARED_STEPS: u64 = 200_000_000;

/// The instructions that a comparison may run for each trial that was asked for.
pub const TRIAL_STEPS: u64 = 10_000_000;
