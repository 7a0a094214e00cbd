//! The limits on input, in one place. Each stands well above what real shaders need.

/// How deeply types, or constants, may nest. Readers enforce it, so all other code may recurse on them.
pub const NESTING: u32 = 128;

/// The widest integer type, in bits. DXIL itself stops at 64.
pub const INTEGER_WIDTH: u32 = 1024;

/// How many bytes the compressed sources in a PDB may unpack to.
pub const SOURCE_BYTES: usize = 1 << 28;

/// How many items (fields, parameters, blocks, attribute bytes) each byte of bitcode may stand for by repeating
/// earlier definitions. Real modules stay below 4.
pub const BITCODE_EXPANSION: usize = 32;

/// How many operands a shader's `dx.*` metadata may have, counting a shared node each time that it is referred to.
pub const FACT_OPERANDS: usize = 1 << 22;
