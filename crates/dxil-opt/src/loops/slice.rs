//! The part of a loop that some of its instructions need.

use dxil_ir::{Block, Body, Inst};
use rustc_hash::FxHashSet;

use crate::edit::{insts_of, operand_insts};

/// The `roots`, the branches of `blocks`, and all in those blocks that they need.
pub(super) fn slice(body: &Body, blocks: &[Block], roots: impl IntoIterator<Item = Inst>) -> FxHashSet<Inst> {
    let mut pending: Vec<Inst> = blocks.iter().map(|&block| body.terminator(block)).chain(roots).collect();
    let (inside, mut needed) = (FxHashSet::from_iter(blocks), FxHashSet::default());
    while let Some(inst) = pending.pop() {
        if inside.contains(&body.block_of(inst)) && needed.insert(inst) {
            pending.extend(operand_insts(body, inst));
        }
    }
    needed
}

/// Removes all from `blocks` but the [`slice()`] of these roots.
pub(super) fn keep_slice(body: &mut Body, blocks: &[Block], roots: impl IntoIterator<Item = Inst>) {
    let needed = slice(body, blocks, roots);
    let others: Vec<Inst> = insts_of(body, blocks).filter(|inst| !needed.contains(inst)).collect();
    others.into_iter().for_each(|inst| body.remove(inst));
}
