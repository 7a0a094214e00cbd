//! Loops.

mod closed;
mod counters;
mod invariants;
mod rehearsal;
mod rotate;
mod shape;
mod unroll;

pub(crate) use closed::LCSSA;
pub(crate) use counters::INDVARS;
pub(crate) use invariants::LICM;
pub(crate) use rotate::ROTATE;
pub(crate) use shape::LOOP_SIMPLIFY;
pub use unroll::NeededLoops;
pub(crate) use unroll::{Policy, UNROLL, is_countable, unroll_loops};
