//! Reads and writes the bitcode of DXIL and of DXC's high-level IR, which is LLVM 3.7's.
//!
//! The reader takes what DXC, Mesa and Clang produce, and judges corrupt input as DXC's reader does. What a
//! [`Module`](dxil_ir::Module) cannot hold (aliases, sections, exception handling) it refuses by name, as it
//! does names that are not UTF-8. Use-list orders mean nothing and are skipped. The result has to be verified.
//!
//! The writer gives the bytes that DXC would, because drivers' parsers have seen no others. They depend only on what
//! the module says: not on the numbers of its handles, nor on table entries that nothing uses.
//!
//! ```
//! use dxil_ir::{Function, Module, Type};
//!
//! let mut module = Module::default();
//! let signature = module.cx.types.function(Type::VOID, &[]);
//! module.cx.add_function(Function::new("main", signature));
//!
//! let bytes = dxil_bitcode::write(&module);
//! assert!(dxil_bitcode::read(&bytes)?.cx.globals.function_named("main").is_some());
//! # Ok::<(), dxil_bitcode::Error>(())
//! ```

mod error;
mod format;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use error::{Cause, Error, Warning};
pub use format::{BlockKind, MAGIC};
pub use read::{read, read_with_warnings};
pub use write::write;
