//! Variables in memory: turning them into values or constants, and removing needless stores.

mod accesses;
mod branch_arms;
mod constant_arrays;
mod dead_stores;
mod debug_values;
mod equal_constants;
mod globals;
mod promote;
mod small_arrays;
mod vector_lanes;

pub(crate) use branch_arms::MERGE_ACCESSES;
pub(crate) use constant_arrays::{FIX_ARRAY_INIT, HOIST_CONSTANT_ARRAYS};
pub(crate) use dead_stores::DSE;
pub(crate) use equal_constants::CONSTMERGE;
pub(crate) use globals::GLOBALOPT;
pub(crate) use promote::{MEM2REG, SCALARREPL, SCALARREPL_SSA, SROA, Unset, sroa, sroa_from};
pub(crate) use small_arrays::SMALL_ARRAYS;
