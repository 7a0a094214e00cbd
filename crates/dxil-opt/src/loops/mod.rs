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
pub(crate) use unroll::{Thresholds, UNROLL, is_countable, unroll_loops};
