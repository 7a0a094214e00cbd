//! What DXIL means: its operations, and a module's entry points, resources and signatures.
//!
//! A [`Shader`] is a module and its [`Facts`]. The `dx.*` metadata that holds them is decoded once, on load, and
//! encoded once, in finalize; no pass touches it.

pub mod arithmetic;
pub mod barrier;
mod building;
pub mod debug;
mod facts;
mod handles;
mod high_level;
pub mod markers;
mod metadata;
mod ops;
mod reflection;
pub mod spaces;
mod stage;
mod strip;
mod symbols;

use dxil_ir::Module;

pub use building::{EmitHandle, TRIPLE};
pub use facts::*;
pub use handles::{HandleInfo, const_fields};
pub use high_level::*;
pub use metadata::{FUNCTION_PROPERTIES, LoadError};
pub use ops::*;
pub use reflection::ForeignReflection;
pub use stage::{Stage, Stages, Version};
pub use symbols::{UnusedSymbols, plain_name};

/// A module and its meaning as a shader.
#[derive(Clone, Debug)]
pub struct Shader {
    /// The code, without the metadata that the facts stand for.
    pub module: Module,
    /// Its entry points, resources and the rest.
    pub facts: Facts,
}
