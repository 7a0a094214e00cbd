//! Reads and writes the bitcode of DXIL and of DXC's high-level IR, which is LLVM 3.7's.
//!
//! The reader takes what DXC, Mesa and Clang produce, and judges corrupt input as DXC's reader does. What a
//! [`Module`](dxil_ir::Module) cannot hold (aliases, sections, exception handling) it refuses by name. Use-list
//! orders mean nothing and are skipped. The result still has to be verified.

mod error;
mod format;
mod read;

pub use error::{Cause, Error, Warning};
pub use format::{BlockKind, MAGIC};
pub use read::{read, read_with_warnings};
