//! Makes a shader report on itself, and decodes the report.
//!
//! [`instrument`] applies [kinds](Kind) of instrumentation and gives a [`Map`], which says what to bind and
//! [decodes](Map::decode) what the shader wrote there. [`PASSES`] offers the same code under DXC's flags, with its
//! reserved register space and its printed reports.
//!
//! ```no_run
//! use dxil_instrument::{Plan, instrument};
//!
//! # fn example(shader: &mut dxil_shader::Shader) -> Result<(), dxil_instrument::Error> {
//! let plan: Plan = "overdraw,width=640,height=480".parse()?;
//! let map = instrument(shader, &plan)?;
//! let buffers: Vec<Vec<u8>> = map.buffers().map(|buffer| buffer.initial_content()).collect();
//! // Bind each buffer where the map says, draw, and read it back.
//! for report in map.decode(&buffers)? {
//!     print!("{report}");
//! }
//! # Ok(()) }
//! ```
//!
//! Each kind has a module with the layout of its records, the code that makes a shader write them, and their decoder.
//! What they share is in [`tool`].

pub mod access;
pub mod bounds;
mod by_name;
pub mod coverage;
pub mod debug_break;
mod error;
mod kind;
mod map;
mod markers;
pub mod mesh;
pub mod nan;
pub mod non_uniform;
pub mod overdraw;
mod pixel;
mod plan;
pub mod ray_log;
mod report;
mod site_bits;
mod table;
pub mod tool;
pub mod trace;

use dxil_analysis::Pass;

pub use error::{Error, Result};
pub use kind::{Findings, Instrument, Kind, Layout};
pub use map::{BufferBinding, Entry, Map, Preset, Site};
pub use plan::{Plan, Request, Surroundings, instrument};
pub use report::{Decoded, Export, Present, Report, Shortfall, Words};
use table::Table;

/// Every pass of this crate.
pub static PASSES: &[&Pass] = &[
    &overdraw::PIXEL_HITS,
    &pixel::CONSTANT_COLOR,
    &pixel::FORCE_EARLY_Z,
    &pixel::REDUCE_MSAA,
    &access::SHADER_ACCESS,
    &non_uniform::NON_UNIFORM_INDEX,
    &debug_break::DEBUG_BREAK,
    &mesh::ADD_TID_TO_PAYLOAD,
    &mesh::MESH_SHADER_OUTPUT,
    &ray_log::INVOCATIONS_LOG,
    &coverage::INSTRPROF,
    &coverage::SAMPLE_PROFILE,
    &bounds::BOUNDS_CHECKING,
    &trace::VALUE_TO_DECLARE,
    &trace::ANNOTATE,
    &trace::DEBUG_TRACE,
    &markers::INSERT,
    &markers::TO_SELECT,
    &markers::FINALIZE,
    &markers::REINSERT,
];
