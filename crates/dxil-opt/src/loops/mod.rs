//! Loops.

mod closed;
mod invariants;
mod rehearsal;
mod unroll;

pub(crate) use closed::LCSSA;
pub(crate) use invariants::LICM;
pub(crate) use unroll::UNROLL;
