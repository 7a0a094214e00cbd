//! Reads, lowers, optimizes, validates and signs Direct3D 12 shaders (DXIL).
//!
//! Bytes go in and bytes come out: this crate touches no file, and starts no threads unless it is asked to. An input is
//! a container, bitcode or IR text, and every failure is an [`Error`] that says where and why.
//!
//! # One call for each job
//!
//! | To | Call |
//! |---|---|
//! | Change a shader, and get it signed | [`optimize`], [`specialize`], [`instrument`], [`assemble`] |
//! | Check one | [`validate`], [`sign`] |
//! | Look at one | [`disassemble`], [`describe`] |
//! | Run one on the CPU | [`run`], [`equiv`], [`run_instrumented`], [`debug()`] |
//! | Read what an instrumented one wrote | [`decode`] |
//! | Do as DXC's optimizer does | [`dxopt::run`] |
//!
//! ```
//! # let compiled = include_bytes!("../../../examples/ui_sdf_text_ps.dxil");
//! let optimized = dxil::optimize(compiled, &dxil::Level::O3.into())?;
//! assert!(dxil::disassemble(&optimized, None)?.contains("define void @main()"));
//! # Ok::<(), dxil::Error>(())
//! ```
//!
//! # Step by step
//!
//! For more control, [`load`] a [`Program`], [run](Pipeline::run) passes on it, and [`save`] it.
//!
//! ```
//! use dxil::{DebugInput, Log, Pipeline, SaveOptions};
//!
//! # let compiled = include_bytes!("../../../examples/ui_sdf_text_ps.dxil");
//! let pipeline: Pipeline = "-O1 print-module".parse()?;
//! let (mut program, mut log) = (dxil::load(compiled, DebugInput::Embedded)?, Log::default());
//! pipeline.run(&mut program, &mut log)?;
//! let signed = dxil::save(program, &SaveOptions::default())?;
//! assert!(log.text.contains("dx.op.storeOutput") && signed.container.starts_with(b"DXBC"));
//! # Ok::<(), dxil::Error>(())
//! ```
//!
//! # A pass of your own
//!
//! A pass changes code and nothing else: all that is derived from it follows when the shader is saved. Before it drops,
//! merges or moves an instruction, it should ask for its [effects](analysis::FunctionUnit::effects).
//!
//! ```
//! use dxil::prelude::*;
//!
//! static KEEP_PIXELS: Pass = Pass::on_functions("keep-pixels", "Removes every discard", |unit| {
//!     for inst in unit.body.all_insts().collect::<Vec<_>>() {
//!         if DxCall::of(unit.cx, unit.body, inst).is_some_and(|call| call.op == DxOp::Discard) {
//!             unit.body.remove(inst);
//!         }
//!     }
//! });
//!
//! # let compiled = include_bytes!("../../dxil-tools/tests/fixtures/cutout.dxil");
//! let opaque = dxil::optimize(compiled, &Pipeline::from(&KEEP_PIXELS).then(Level::O3))?;
//! assert!(!dxil::disassemble(&opaque, None)?.contains("dx.op.discard"));
//! # Ok::<(), dxil::Error>(())
//! ```
//!
//! # A shader from nothing
//!
//! ```
//! use dxil::prelude::*;
//!
//! let mut shader = Shader::new(Stage::Compute, Version::new(6, 0));
//! shader.add_entry_point("main", |code, _| code.ret(None)).threads = Some([8, 8, 1]);
//! let signed = dxil::save(shader.into(), &Default::default())?.container;
//! assert!(dxil::validate(&signed, Default::default())?.is_valid());
//! # Ok::<(), dxil::Error>(())
//! ```
//!
//! The crate's examples `optimize`, `own_pass` and `build_shader` are whole programs.

mod basic_passes;
mod composition;
mod debugging;
mod description;
pub mod dxopt;
mod error;
mod executing;
mod format;
mod history;
mod instrumenting;
mod listing;
mod loading;
mod pipeline;
pub mod prelude;
mod refusals;
pub mod registry;
mod result_check;
mod rewriting;
mod saving;
mod specialization;
mod unneeded;
mod validation;

pub use dxil_analysis as analysis;
pub use dxil_bitcode as bitcode;
pub use dxil_container as container;
pub use dxil_container::{DebugInput, Program, SaveOptions, Saved};
pub use dxil_debug as debugger;
pub use dxil_exec as exec;
pub use dxil_instrument as instrumentation;
pub use dxil_ir as ir;
pub use dxil_lower::SourceWaveSize;
pub use dxil_opt as opt;
pub use dxil_opt::Level;
pub use dxil_opt::specialize::Assignment;
pub use dxil_report as report;
pub use dxil_shader as shader;
pub use dxil_text as text;
pub use dxil_validate as validator;

pub use debugging::{RecordError, Subject, debug, debug_trace, record};
pub use description::*;
pub use error::{Error, Result};
pub use executing::{equiv, run};
pub use format::{Foreign, Format};
pub use history::snapshot;
pub use instrumenting::{Instrumented, ObserveError, Observed, decode, instrument, run_instrumented};
pub use listing::{disassemble, listing};
pub use loading::{load, read_module};
pub use pipeline::{Log, Pipeline, PrintAfter, StepRecord};
pub use rewriting::{assemble, optimize, specialize};
pub use saving::{is_signable, save, save_unsigned, unsigned_reason};
pub use validation::{Signing, sign, validate};
