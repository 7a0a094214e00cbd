//! Removing what has no effect.

mod control;
mod discards;
mod instructions;
mod symbols;

pub(crate) use control::{ADCE, ERASE_DEAD_REGION};
pub(crate) use discards::REMOVE_DISCARDS;
pub(crate) use instructions::{DCE, DIE};
pub(crate) use symbols::{DEAD_FUNCTIONS, GLOBALDCE, STRIP_DEAD_PROTOTYPES};
