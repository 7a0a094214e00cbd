//! Removing blocks, and writing at their ends.

use dxil_analysis::FunctionUnit;
use dxil_ir::{Block, Body, Cloner, Cursor, Edge, Emit};
use smallvec::SmallVec;

use super::brought_by;
use crate::simplify::Simplifier;

/// Removes blocks that nothing else branches to, and their edges into the rest.
pub(crate) fn remove_blocks(body: &mut Body, blocks: &[Block]) {
    let edges = blocks.iter().flat_map(|&block| body.successors(block).map(move |to| (block, to)));
    let mut edges: SmallVec<[(Block, Block); 8]> = edges.collect();
    blocks.iter().for_each(|&block| body.remove_block(block));
    edges.retain(|&mut (_, target)| body.contains_block(target));
    for (source, target) in edges {
        body.phis(target).collect::<Vec<_>>().into_iter().for_each(|phi| body.remove_edges(phi, source));
    }
}

/// Tells the phis at the end of a copied edge what it brings.
pub(crate) fn list_copied_edge(body: &mut Body, cloner: &Cloner, Edge { original, source, target }: Edge) {
    for phi in body.phis(target).collect::<Vec<_>>() {
        let value = brought_by(body, phi, original);
        body.add_incoming(phi, cloner.get(value), source);
    }
}

/// Writes simplified code just before the branch that ends `block`.
pub(crate) fn at_end<'a>(unit: &'a mut FunctionUnit<'_>, block: Block) -> Simplifier<'a> {
    let branch = unit.body.terminator(block);
    let mut out = Simplifier::for_new_code(unit, Cursor::Before(branch));
    out.builder().location = out.builder().body.location(branch);
    out
}
