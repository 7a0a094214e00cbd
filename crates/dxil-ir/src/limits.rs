//! The limits on input, in one place. Each stands well above what real shaders need.

// Reading

/// How deeply types, or constants, may nest. Readers enforce it, so all other code may recurse on them.
pub const NESTING: u32 = 128;

/// How deeply loops may nest. The verifier enforces it, since each loop lists the blocks of all those inside it.
pub const LOOP_NESTING: u32 = 1024;

/// How many types one type may consist of, counting a shared one each time. So a walk over a type ends soon.
pub const TYPE_PARTS: u32 = 1 << 18;

/// The same for a constant. Only bitcode can share constants; text spells them out.
pub const CONSTANT_PARTS: u32 = 1 << 24;

/// The widest integer type, in bits. DXIL itself stops at 64.
pub const INTEGER_WIDTH: u32 = 1024;

/// The longest vector type. Readers enforce it, so all other code may take vectors apart. HLSL stops at 1,024.
pub const VECTOR_LENGTH: u32 = 4096;

/// How many items (fields, parameters, blocks, attribute bytes) each byte of bitcode may stand for by repeating
/// earlier definitions. Real modules stay below 4.
pub const BITCODE_EXPANSION: usize = 32;

/// How many operands a shader's `dx.*` metadata may have, counting a shared node each time that it is referred to.
pub const FACT_OPERANDS: usize = 1 << 22;

/// The rows of one element of a signature, so that passes may visit each. A valid signature has 32 in all.
pub const ELEMENT_ROWS: u32 = 256;

/// The bytes of a constant buffer. As in Direct3D.
pub const CBUFFER_BYTES: u32 = 1 << 16;

/// The members of a constant buffer that are looked at. Only empty structs, nested on purpose, lead to more.
pub const CBUFFER_MEMBERS: u32 = 1 << 20;

/// The bytes of a mesh shader's payload. As in Direct3D.
pub const PAYLOAD_BYTES: u64 = 1 << 14;

/// The bytes of a container. As in DXC.
pub const CONTAINER_BYTES: usize = 1 << 31;

/// How many bytes the compressed sources in a PDB may unpack to.
pub const SOURCE_BYTES: usize = 1 << 28;

/// How many times their packed size that may be, where it is more than [`SMALL_SOURCE_BYTES`].
pub const SOURCE_EXPANSION: usize = 100;

/// See [`SOURCE_EXPANSION`].
pub const SMALL_SOURCE_BYTES: usize = 1 << 22;

/// How many bytes the names and root signatures of a library's subobjects may take together.
pub const SUBOBJECT_BYTES: usize = 1 << 28;

// Lowering and optimizing

/// The most rounds of one loop that are unrolled.
pub const UNROLLED_ROUNDS: u32 = 4096;

/// The most instructions that one `[unroll]` loop is unrolled to.
pub const UNROLLED_SIZE: u32 = 1 << 18;

/// The most instructions that inlining, lowering and unrolling let all functions of a module grow to together.
pub const CODE_SIZE: usize = 1 << 21;

/// How many times larger instrumenting and catalogue passes may make a module together, past [`SMALL_CODE_SIZE`].
/// Repeated, they would let it grow exponentially.
pub const PASS_GROWTH: f64 = 256.0;

/// See [`PASS_GROWTH`].
pub const SMALL_CODE_SIZE: usize = 1 << 16;

/// The most scalars that one assignment of high-level IR may copy.
pub const COPIED_SCALARS: u32 = 1 << 18;

// A pipeline file

/// The most bytes that the buffers of one pipeline file may hold together.
pub const PIPELINE_BYTES: u64 = 1 << 30;

/// The most bytes that running one may take, with a copy for each binding and 16 bytes for each texel.
pub const RUN_BYTES: u64 = 1 << 34;

/// The most descriptors in one array of resources, and the highest index in a descriptor heap. As in Direct3D.
pub const DESCRIPTORS: u32 = 1_000_000;

/// The most buffers in one pipeline file, counting each element of an array.
pub const PIPELINE_BUFFERS: u64 = 1 << 22;

/// The most texels along one side of a texture. As in Direct3D.
pub const TEXTURE_SIZE: u32 = 16_384;

/// The most thread groups along one axis of a dispatch. As in Direct3D.
pub const DISPATCH_SIZE: u32 = 65_535;

/// The most vertices in one draw, or in one geometry of an acceleration structure.
pub const VERTICES: u32 = 1 << 22;

/// The most triangles and boxes in all acceleration structures.
pub const PRIMITIVES: u32 = 1 << 23;

// A shader that is run

/// The threads of a group that the executor runs. Direct3D has the same limit.
pub const GROUP_THREADS: u32 = 1024;

/// The most groups in one dispatch of an amplification or mesh shader. As in Direct3D.
pub const MESH_GROUPS: u32 = 1 << 22;

/// The most vertices, or primitives, that one group of a mesh shader emits. As in Direct3D.
pub const MESH_OUTPUTS: u32 = 256;

/// The bytes of local arrays and static variables in one executed thread.
pub const THREAD_BYTES: u32 = 1 << 18;

/// The bytes of groupshared memory, and of constant tables, in an executed shader.
pub const GROUP_BYTES: u32 = 1 << 24;

/// The scalars of one executed value or payload.
pub const VALUE_SCALARS: u32 = 1 << 16;

/// The operands of an executed shader, once its calls are inlined and its vectors taken apart.
pub const DECODED_SCALARS: u32 = 1 << 23;

/// The instructions that the waves of one executed group may run together, unless the user gives another budget.
pub const GROUP_STEPS: u64 = 500_000_000;

/// The instructions that comparing two entry points may run in all, besides [`TRIAL_STEPS`].
pub const COMPARED_STEPS: u64 = 200_000_000;

/// The instructions that a comparison may run for each trial that was asked for.
pub const TRIAL_STEPS: u64 = 10_000_000;

// Instrumenting and debugging

/// The bytes of one buffer of instrumentation. It keeps every offset positive as an `i32`.
pub const RECORD_BYTES: u64 = 1 << 31;

/// The bytes of a trace's buffer on the CPU, where only what is written takes memory.
pub const TRACE_BYTES: u32 = 1 << 30;

/// How deeply the inlined calls of a traced shader may nest.
pub const TRACED_CALLS: u32 = 256;

/// The scalars in one variable of a traced shader.
pub const VARIABLE_SCALARS: u32 = 1 << 16;

/// The types that are looked at for one variable. Only a type that contains itself comes near.
pub const VARIABLE_TYPES: u32 = 1 << 18;

/// The scalars in all its variables together.
pub const TRACED_SCALARS: usize = 1 << 24;

/// The lines and registers that a map without symbols stands for by their numbers alone.
pub const NUMBERED_LINES: usize = 1 << 20;

/// How deeply brackets, statements, macros and included files of HLSL may nest. Clang allows as many brackets.
pub const HLSL_NESTING: usize = 256;

/// How many tokens includes and macros may produce.
pub const HLSL_TOKENS: usize = 1 << 23;

/// How many that may be for each byte of the sources, where it is more than [`FEW_HLSL_TOKENS`].
pub const HLSL_EXPANSION: usize = 16;

/// See [`HLSL_EXPANSION`].
pub const FEW_HLSL_TOKENS: usize = 1 << 19;

/// The bytes of one request to the debug adapter.
pub const REQUEST_BYTES: u64 = 1 << 24;
