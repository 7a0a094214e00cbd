//! Variables in memory: turning them into values or constants, and removing needless stores.

mod accesses;
mod adjacent_loads;
mod alignment;
mod array_copies;
mod atomics;
mod block_copies;
mod branch_arms;
mod buffer_copies;
mod constant_arrays;
mod constant_offsets;
mod dead_stores;
mod debug_values;
mod demote;
mod equal_constants;
mod globals;
mod indexing;
mod merged_globals;
mod promote;
mod small_arrays;
mod vector_lanes;

pub(crate) use adjacent_loads::LOAD_COMBINE;
pub(crate) use alignment::ALIGNMENT_FROM_ASSUMPTIONS;
pub(crate) use array_copies::MEMCPYOPT;
pub(crate) use atomics::LOWER_ATOMICS;
pub(crate) use branch_arms::MERGE_ACCESSES;
pub(crate) use buffer_copies::read_in_place;
pub(crate) use constant_arrays::{FIX_ARRAY_INIT, HOIST_CONSTANT_ARRAYS};
pub(crate) use constant_offsets::SEPARATE_CONSTANT_OFFSETS;
pub(crate) use dead_stores::DSE;
pub(crate) use demote::{REG2MEM, REG2MEM_HLSL};
pub(crate) use equal_constants::CONSTMERGE;
pub(crate) use globals::GLOBALOPT;
pub(crate) use indexing::{gep_operands, steps_in_array};
pub(crate) use merged_globals::GLOBAL_MERGE;
pub(crate) use promote::{MEM2REG, SCALARREPL, SCALARREPL_SSA, SROA, Unset, sroa, sroa_from};
pub(crate) use small_arrays::SMALL_ARRAYS;
