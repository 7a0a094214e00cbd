//! Passes that look across calls. Compiled DXIL has calls only in libraries, and of `[noinline]` functions.

mod arguments;
mod attributes;
mod constants;
mod extract;
mod graph;
mod inline;
mod outline;
mod parameters;
mod tails;

pub(crate) use arguments::DEADARGELIM;
pub(crate) use attributes::FUNCTIONATTRS;
pub(crate) use constants::IPSCCP;
pub(crate) use extract::{EXTRACT_BLOCKS, LOOP_EXTRACT, LOOP_EXTRACT_SINGLE};
pub(crate) use inline::{ALWAYS_INLINE, INLINE, INLINE_COST, inline_calls};
pub(crate) use parameters::honour_annotations;
pub use parameters::set_precise;
pub(crate) use tails::TAILCALLELIM;
