//! Passes that look across calls. Compiled DXIL has calls only in libraries, and of `[noinline]` functions.

mod arguments;
mod attributes;
mod constants;
mod graph;
mod inline;
mod parameters;

pub(crate) use arguments::DEADARGELIM;
pub(crate) use attributes::FUNCTIONATTRS;
pub(crate) use constants::IPSCCP;
pub(crate) use inline::{ALWAYS_INLINE, INLINE, INLINE_COST, inline_calls};
pub(crate) use parameters::honour_annotations;
pub use parameters::set_precise;
