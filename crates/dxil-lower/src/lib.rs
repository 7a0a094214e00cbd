//! Lowers high-level IR, as `dxc -fcgl` writes it, to DXIL.
//!
//! Once everything is inlined, one walk over each function writes it anew in scalars. A value becomes its components,
//! a pointer becomes a description of a place, and a resource becomes two integers. So structs, matrices, vectors,
//! arrays of arrays and parameters are all taken apart at once, and what is left needs only the ordinary optimizer.
//! Registers are given out late, when it is known which resources are used. [`pipeline`] has the order.

mod due;
mod entry;
mod error;
mod finish;
mod intrinsics;
mod markers;
mod math;
mod options;
mod passes;
mod precise;
mod resources;
mod scalarizer;
mod scopes;
mod stepping;
mod steps;
mod translate;
mod unroll;
mod unset;
mod wave_breaks;
mod wave_sensitivity;

pub use entry::SourceWaveSize;
pub use passes::{PASSES, WAVE_SIZE, completion, is_step, pipeline, serves_dxil};
pub use steps::is_lowering;
