//! Reads, optimizes, validates and signs Direct3D 12 shaders (DXIL).
//!
//! Bytes go in and bytes come out: this crate does no I/O and starts no threads. [`optimize`], [`assemble`],
//! [`validate`], [`sign`], [`disassemble`] and [`describe`] each do a command's job in one call.
//!
//! ```
//! # let compiled = include_bytes!("../../../examples/ui_sdf_text_ps.dxil");
//! let optimized = dxil::optimize(compiled, &dxil::Level::O3.into())?;
//! assert!(dxil::disassemble(&optimized, None)?.contains("define void @main()"));
//! # Ok::<(), dxil::Error>(())
//! ```
//!
//! For more control, [`load`] a [`Program`], [run](Pipeline::run) passes on it, and [`save`] it.
//!
//! ```
//! use dxil::container::DebugInput;
//! use dxil::{Log, Pipeline, SaveOptions};
//!
//! # let compiled = include_bytes!("../../../examples/ui_sdf_text_ps.dxil");
//! let pipeline: Pipeline = "-O1 print-module".parse()?;
//! let (mut program, mut log) = (dxil::load(compiled, DebugInput::Embedded)?, Log::default());
//! pipeline.run(&mut program, &mut log)?;
//! let signed = dxil::save(program, &SaveOptions::default())?;
//! assert!(log.text.contains("dx.op.storeOutput") && signed.container.starts_with(b"DXBC"));
//! # Ok::<(), dxil::Error>(())
//! ```

mod basic_passes;
mod check;
mod description;
mod error;
mod files;
mod format;
mod instrumenting;
mod listing;
mod pipeline;
pub mod registry;
mod specialization;
mod validation;

pub use dxil_analysis as analysis;
pub use dxil_bitcode as bitcode;
pub use dxil_container as container;
pub use dxil_container::{Program, SaveOptions, Saved};
pub use dxil_exec as exec;
pub use dxil_instrument as instrumentation;
pub use dxil_ir as ir;
pub use dxil_opt as opt;
pub use dxil_opt::Level;
pub use dxil_opt::specialize::Assignment;
pub use dxil_shader as shader;
pub use dxil_text as text;
pub use dxil_validate as validator;

pub use description::*;
pub use error::{Error, Result};
pub use files::{is_signable, load, read_module, save, save_unsigned, unsigned_reason};
pub use format::{Foreign, Format};
pub use instrumenting::{Instrumented, ObserveError, Observed, decode, instrument, run_instrumented};
pub use listing::{disassemble, listing};
pub use pipeline::{Log, Pipeline, PrintAfter, StepRecord};
pub use validation::{sign, validate};

use dxil_container::DebugInput;

/// Runs `pipeline` on a container, bitcode or text, and gives the signed container.
pub fn optimize(input: &[u8], pipeline: &Pipeline) -> Result<Vec<u8>> {
    let mut program = load(input, DebugInput::Embedded)?;
    pipeline.run(&mut program, &mut Log::default())?;
    Ok(save(program, &SaveOptions::default()).map_err(|error| error.given_input(input))?.container)
}

/// Fixes members of constant buffers, optimizes for their values, and gives the signed container.
///
/// ```
/// # let compiled = include_bytes!("../tests/fixtures/specialize/cs_6_0.dxil");
/// let variant = dxil::specialize(compiled, &["taps=3".parse()?, "tint=1,0.5,0".parse()?])?;
/// assert!(!dxil::disassemble(&variant, None)?.contains("phi"));
/// # Ok::<(), dxil::Error>(())
/// ```
pub fn specialize(input: &[u8], assignments: &[Assignment]) -> Result<Vec<u8>> {
    let mut program = load(input, DebugInput::Embedded)?;
    Pipeline::from(Level::O3).specialize(&mut program, assignments, &mut Log::default())?;
    Ok(save(program, &SaveOptions::default()).map_err(|error| error.given_input(input))?.container)
}

/// Encodes a container, bitcode or text afresh, as a signed container.
pub fn assemble(input: &[u8]) -> Result<Vec<u8>> {
    let mut program = load(input, DebugInput::Embedded)?;
    program.mark_changed();
    Ok(save(program, &SaveOptions::default()).map_err(|error| error.given_input(input))?.container)
}
