//! The nearest of some blocks that dominates another, without a climb up a tree that may be as deep as the code is long.

use dxil_analysis::Dominators;
use dxil_ir::Block;
use smallvec::SmallVec;

/// Each position in the dominator tree's pre-order at which the answer changes, with the answer from there on.
#[derive(Default)]
pub(crate) struct Landmarks(Vec<(usize, Option<Block>)>);

impl Landmarks {
    /// Takes distinct, reachable blocks.
    pub fn new(dominators: &Dominators, blocks: &[Block]) -> Self {
        let mut landmarks = Self::default();
        landmarks.reset(dominators, blocks);
        landmarks
    }

    /// The same, in the memory that is there.
    pub fn reset(&mut self, dominators: &Dominators, blocks: &[Block]) {
        let (mut blocks, mut open) = (SmallVec::<[Block; 16]>::from_slice(blocks), SmallVec::<[Block; 16]>::new());
        blocks.sort_unstable_by_key(|&block| dominators.position(block));
        self.0.clear();
        for next in blocks.into_iter().map(Some).chain([None]) {
            let start = next.map_or(usize::MAX, |block| dominators.position(block));
            while let Some(end) = open.last().map(|&block| dominators.position(block) + dominators.subtree(block).len())
                && end <= start
            {
                open.pop();
                self.0.push((end, open.last().copied()));
            }
            open.extend(next);
            self.0.push((start, next));
        }
    }

    /// The nearest that dominates `block`, which may be that block itself.
    #[inline]
    pub fn above(&self, dominators: &Dominators, block: Block) -> Option<Block> {
        let position = dominators.position(block);
        self.0[..self.0.partition_point(|&(start, _)| start <= position)].last()?.1
    }
}
