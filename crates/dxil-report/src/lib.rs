//! Analyses for people to look at.
//!
//! The [`passes`] print what the analyses find, as text or as Graphviz, and change nothing. A [`History`] shows what each
//! pass of a run changed, as one web page.

mod calls;
mod flow;
mod flow_graphs;
mod function;
mod graph;
mod inventory;
mod lines;
mod loops;
mod memory;
mod page;
mod values;

use dxil_analysis::Pass;

pub use page::{Change, History, Line, Snapshot};

/// Every pass of this crate.
pub fn passes() -> impl Iterator<Item = &'static Pass> {
    [calls::PASSES, flow::PASSES, flow_graphs::PASSES, inventory::PASSES, loops::PASSES, memory::PASSES, values::PASSES]
        .into_iter()
        .flatten()
}
