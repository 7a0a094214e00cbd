//! Removing what has no effect.

mod bits;
mod components;
mod control;
mod debug_records;
mod discards;
mod instructions;
mod symbols;

pub(crate) use bits::BDCE;
pub(crate) use components::TRIM_LOADS;
pub(crate) use control::{ADCE, DXIL_LOOP_DELETION, ELIMINATE_REGION, ERASE_DEAD_REGION, LOOP_DELETION};
pub use control::{keep_only, live_instructions};
pub(crate) use debug_records::REDUNDANT_DEBUG_VALUES;
pub(crate) use discards::REMOVE_DISCARDS;
pub(crate) use instructions::{DCE, DIE};
pub use symbols::unneeded;
pub(crate) use symbols::{DEAD_FUNCTIONS, GLOBALDCE, STRIP_DEAD_PROTOTYPES};
