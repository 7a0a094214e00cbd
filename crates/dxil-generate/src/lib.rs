//! Random valid shaders, and a check that passes leave what they compute alone.
//!
//! A seed decides a [`Case`]: a shader, its inputs and the passes to run. Each shader is small, ends quickly and has
//! one right result, so a single run before and after the passes is enough to compare them.
//!
//! ```
//! use dxil_generate::{Case, Coverage, Plan};
//!
//! let case = Case::new(7, Plan::Pipeline);
//! if let Err(failure) = case.check(&mut Coverage::default()) {
//!     panic!("{failure}");
//! }
//! ```

mod case;
mod check;
mod debug;
mod dice;
mod interface;
mod occasions;
mod run;
mod writer;

pub use case::{Case, Plan};
pub use check::{Coverage, Failure, Tally};
pub use occasions::provide;
