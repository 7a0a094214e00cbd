//! Steps through a shader's HLSL, forwards and backwards.
//!
//! A [`Recording`] is what one invocation did, made from a trace's map and buffer, whether the CPU or a GPU filled
//! that. It can be asked for the call stack and the variables at any [`Moment`], written as text, JSON or a web page,
//! or served to an editor by [`dap`].
//!
//! ```no_run
//! use dxil_debug::{Moment, Recording};
//!
//! # fn example(map: &dxil_instrument::Map, buffer: &[u8]) -> Result<(), dxil_debug::Error> {
//! let recording = Recording::open(map, buffer, 1)?;
//! for step in 0..recording.len() {
//!     let top = recording.stack(Moment::after(step))[0];
//!     println!("line {}: sum = {:?}", top.spot.line, recording.evaluate(top, "sum").map(|it| it.to_string()));
//! }
//! # Ok(()) }
//! ```

pub mod dap;
mod evaluate;
mod listing;
mod page;
mod recording;
mod value;

pub use dxil_instrument::trace::history::{Content, History, Program, Spot, Variable};
pub use evaluate::Evaluated;
pub use recording::{Error, Moment, Recording, StackFrame};
pub use value::Value;
