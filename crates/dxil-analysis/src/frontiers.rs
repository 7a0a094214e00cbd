//! Dominance frontiers: where a value that a block sets meets another.

use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Block, Body};
use smallvec::SmallVec;

use crate::Dominators;

/// For each block, the nearest blocks that it does not strictly dominate.
#[derive(Clone, Debug)]
pub struct Frontiers(SecondaryMap<Block, SmallVec<[Block; 4]>>);

impl Frontiers {
    /// Cooper, Harvey and Kennedy's walk from each edge up to the dominator of its target.
    pub fn new(body: &Body, tree: &Dominators) -> Self {
        let mut frontiers = SecondaryMap::<Block, SmallVec<[Block; 4]>>::new();
        for &join in tree.reverse_post_order() {
            for source in body.predecessors(join).filter(|&source| tree.is_reachable(source)) {
                let mut runner = Some(source);
                while let Some(block) =
                    runner.filter(|&block| runner != tree.parent(join) && frontiers[block].last() != Some(&join))
                {
                    frontiers[block].push(join);
                    runner = tree.parent(block);
                }
            }
        }
        Self(frontiers)
    }

    /// The frontier of one block.
    pub fn of(&self, block: Block) -> &[Block] {
        &self.0[block]
    }
}
