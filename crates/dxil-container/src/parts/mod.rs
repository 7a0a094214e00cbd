//! The content of each kind of part.

mod code;
mod identity;

pub use code::{Code, ProgramHeader};
pub use identity::{CompilerVersion, PdbName, ShaderHash};
