//! A function's graph as one variable sees it: the entry, the blocks that touch the variable, and those where paths
//! from them join. Work on that takes time by the variable's accesses, however far apart they are.

use std::rc::Rc;

use dxil_analysis::{Dominators, Frontiers, FunctionUnit};
use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Block, Body};

use super::Landmarks;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Role {
    #[default]
    LeftOut,
    Kept,
    Join,
}

/// Serves one variable after another, in a function whose blocks are all reachable and stay put.
pub(crate) struct Skeleton {
    dominators: Rc<Dominators>,
    frontiers: Rc<Frontiers>,
    roles: SecondaryMap<Block, Role>,
    blocks: Vec<Block>,
    landmarks: Landmarks,
}

impl Skeleton {
    pub fn new(unit: &mut FunctionUnit<'_>) -> Self {
        let (dominators, frontiers) = (unit.analyses.dominators(unit.body), unit.analyses.frontiers(unit.body));
        Self { dominators, frontiers, roles: SecondaryMap::new(), blocks: Vec::new(), landmarks: Landmarks::default() }
    }

    /// Turns to the variable that these blocks touch.
    pub fn focus(&mut self, body: &Body, touching: impl Iterator<Item = Block>) {
        let Self { dominators, frontiers, roles, blocks, landmarks } = self;
        blocks.drain(..).for_each(|block| roles[block] = Role::LeftOut);
        let mut is_new = |block, role| std::mem::replace(&mut roles[block], role) == Role::LeftOut;
        blocks.extend(std::iter::once(body.entry()).chain(touching).filter(|&block| is_new(block, Role::Kept)));
        let mut next = 0;
        while let Some(&block) = blocks.get(next) {
            blocks.extend(frontiers.of(block).iter().filter(|&&join| is_new(join, Role::Join)));
            next += 1;
        }
        landmarks.reset(dominators, blocks);
    }

    /// The blocks that are kept.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// Whether paths from different kept blocks meet at this one.
    #[inline]
    pub fn is_join(&self, block: Block) -> bool {
        self.roles[block] == Role::Join
    }

    /// The kept block that control has passed last when it enters `block`, which is no join. The entry has none.
    #[inline]
    pub fn before(&self, block: Block) -> Option<Block> {
        self.landmarks.above(&self.dominators, self.dominators.parent(block)?)
    }

    /// Each way from one kept block to the next, by the reverse post-order of the second.
    pub fn edges(&self, body: &Body) -> Vec<(Block, Block)> {
        let mut edges = Vec::new();
        for &target in &self.blocks {
            if self.is_join(target) {
                let sources = body.predecessors(target).filter_map(|it| self.landmarks.above(&self.dominators, it));
                edges.extend(sources.map(|source| (source, target)));
            } else {
                edges.extend(self.before(target).map(|source| (source, target)));
            }
        }
        edges.dedup();
        edges.sort_by_key(|&(_, target)| self.dominators.rank(target));
        edges
    }
}
