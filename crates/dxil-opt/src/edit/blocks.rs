//! Removing blocks, and writing at their ends.

use dxil_analysis::FunctionUnit;
use dxil_ir::{Block, Body, Cloner, Cursor, Edge, Emit};
use smallvec::SmallVec;

use super::{brought_by, distinct};
use crate::simplify::Simplifier;

/// Removes blocks that nothing else branches to, and their edges into the rest.
pub(crate) fn remove_blocks(body: &mut Body, blocks: &[Block]) {
    let mut targets = distinct(blocks.iter().flat_map(|&block| body.successors(block)));
    blocks.iter().for_each(|&block| body.remove_block(block));
    targets.retain(|&target| body.contains_block(target));
    for target in targets {
        for phi in body.phis(target).collect::<Vec<_>>() {
            let gone: SmallVec<[bool; 8]> =
                body.incoming(phi).map(|(_, source)| !body.contains_block(source)).collect();
            let mut gone = gone.into_iter();
            body.retain_incoming(phi, |_, _| gone.next() == Some(false));
        }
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
