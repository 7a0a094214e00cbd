//! Optimizing passes for DXIL.

mod pipelines;

use dxil_analysis::Pass;

pub use pipelines::Level;

/// Every pass of this crate.
pub static PASSES: &[&Pass] = &[];
