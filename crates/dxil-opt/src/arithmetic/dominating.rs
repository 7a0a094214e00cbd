//! Finding an earlier result to build on.

use std::hash::Hash;

use dxil_analysis::Dominators;
use dxil_ir::{Block, Body, Flags, Inst, InstData};
use rustc_hash::FxHashMap;

/// Instructions by what they compute, for a walk of the dominator tree in pre-order.
pub(super) struct Dominating<Key, Note>(FxHashMap<Key, Vec<(Inst, Note)>>);

impl<Key: Hash + Eq, Note: Copy> Dominating<Key, Note> {
    pub fn new() -> Self {
        Self(FxHashMap::default())
    }

    pub fn insert(&mut self, key: Key, inst: Inst, note: Note) {
        self.0.entry(key).or_default().push((inst, note));
    }

    /// The nearest instruction of this key that has run when the walk is in `block`.
    pub fn nearest(&mut self, body: &Body, dominators: &Dominators, key: &Key, block: Block) -> Option<(Inst, Note)> {
        let earlier = self.0.get_mut(key)?;
        // The walk never returns to a subtree that it has left.
        let is_gone = |inst| !body.contains(inst) || !dominators.dominates(body.block_of(inst), block);
        while earlier.pop_if(|&mut (inst, _)| is_gone(inst)).is_some() {}
        earlier.last().copied()
    }
}

/// Lets `inst` overflow. Its promise not to was made for its own users, and does not hold for a new one.
pub(super) fn allow_wrapping(body: &mut Body, inst: Inst) {
    let flags = body[inst].flags - Flags::NO_SIGNED_WRAP - Flags::NO_UNSIGNED_WRAP;
    if flags != body[inst].flags {
        body.set_data(inst, InstData { flags, ..body[inst] });
    }
}
