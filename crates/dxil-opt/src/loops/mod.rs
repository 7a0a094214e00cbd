//! Loops.

mod closed;
mod copy;
mod counters;
mod distribute;
mod formulas;
mod identities;
mod idioms;
mod interchange;
mod invariants;
mod range_checks;
mod rehearsal;
mod reroll;
mod rotate;
mod shape;
mod strength;
mod transfers;
mod unroll;
mod unswitch;

pub(crate) use closed::{LCSSA, can_close, close};
pub(crate) use counters::INDVARS;
pub(crate) use distribute::DISTRIBUTE;
pub(crate) use identities::INSTSIMPLIFY;
pub(crate) use idioms::{IDIOM, MEMORY as MEMORY_IDIOMS};
pub(crate) use interchange::INTERCHANGE;
pub(crate) use invariants::LICM;
pub(crate) use range_checks::IRCE;
pub(crate) use reroll::REROLL;
pub(crate) use rotate::ROTATE;
pub(crate) use shape::LOOP_SIMPLIFY;
pub(crate) use strength::REDUCE;
pub use unroll::NeededLoops;
pub(crate) use unroll::{Policy, UNROLL, is_countable, unroll_loops};
pub(crate) use unswitch::UNSWITCH;
