//! Passes that look across calls. Compiled DXIL has calls only in libraries, and of `[noinline]` functions.

mod arguments;
mod attributes;
mod constants;
mod graph;
mod inline;

pub(crate) use arguments::DEADARGELIM;
pub(crate) use attributes::FUNCTIONATTRS;
pub(crate) use constants::IPSCCP;
pub(crate) use inline::{ALWAYS_INLINE, INLINE};
