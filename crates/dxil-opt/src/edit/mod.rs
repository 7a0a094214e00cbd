//! Small questions and edits that many passes share.

mod blocks;
mod debug;
mod queries;
mod values;

pub(crate) use blocks::*;
pub(crate) use debug::*;
pub(crate) use queries::*;
pub use values::replace_uses;
pub(crate) use values::*;
