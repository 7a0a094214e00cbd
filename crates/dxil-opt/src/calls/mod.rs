//! Passes that look across calls. Compiled DXIL has calls only in libraries, and of `[noinline]` functions.

mod arguments;
mod attributes;
mod constants;
mod equal_functions;
mod extract;
mod graph;
mod inline;
mod locations;
mod outline;
mod parameters;
mod pointer_arguments;
mod tails;

pub(crate) use arguments::DEADARGELIM;
pub(crate) use attributes::FUNCTIONATTRS;
pub(crate) use constants::{IPCONSTPROP, IPSCCP};
pub(crate) use equal_functions::MERGEFUNC;
pub(crate) use extract::{EXTRACT_BLOCKS, LOOP_EXTRACT, LOOP_EXTRACT_SINGLE};
pub use inline::inline_all;
pub(crate) use inline::{ALWAYS_INLINE, INLINE, INLINE_COST};
pub use parameters::honour_annotations;
pub(crate) use pointer_arguments::ARGPROMOTION;
pub(crate) use tails::TAILCALLELIM;
