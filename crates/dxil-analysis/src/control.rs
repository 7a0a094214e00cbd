//! Control dependence: which branches decide whether a block runs.

use std::ops::Range;

use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Block, Body};

use crate::Dominators;

/// For each branch, the blocks that one of its ways always reaches and another may avoid.
#[derive(Clone, Debug)]
pub struct ControlDependence {
    ranges: SecondaryMap<Block, Range<usize>>,
    blocks: Vec<Block>,
}

impl ControlDependence {
    /// Climbs the post-dominator tree from each way of each branch to where the ways meet.
    pub fn new(body: &Body, post_dominators: &Dominators) -> Self {
        let (mut ranges, mut blocks) = (SecondaryMap::with_capacity(body.block_bound()), Vec::new());
        let mut last_fork = SecondaryMap::<Block, Option<Block>>::with_capacity(body.block_bound());
        for fork in body.blocks().filter(|&block| body.jump_target(block).is_none()) {
            let (start, meeting) = (blocks.len(), post_dominators.parent(fork));
            for target in body.successors(fork) {
                let way = std::iter::successors(Some(target), |&block| post_dominators.parent(block));
                let is_new = |&block: &Block| Some(block) != meeting && last_fork[block].replace(fork) != Some(fork);
                blocks.extend(way.take_while(is_new));
            }
            ranges[fork] = start..blocks.len();
        }
        Self { ranges, blocks }
    }

    /// The blocks that the branch at the end of `fork` decides on directly. A loop's exit decides on its header.
    pub fn decided_by(&self, fork: Block) -> &[Block] {
        &self.blocks[self.ranges[fork].clone()]
    }
}
