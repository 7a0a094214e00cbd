//! Loops: their forms, what they do in each round, and reshaping them.

mod agenda;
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
mod slice;
mod strength;
mod transfers;
mod unroll;
mod unswitch;

pub(crate) use agenda::{Needs, Site, reshape_loops};
pub(crate) use closed::{LCSSA, can_close};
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
pub use unroll::{NeededLoops, is_countable};
pub(crate) use unroll::{Policy, UNROLL, unroll_loops};
pub(crate) use unswitch::UNSWITCH;
