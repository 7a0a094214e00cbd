//! Where threads that parted meet again.
//!
//! Each way out of a fork gets a label, and labels flow forwards in topological order; a block that two reach is a
//! join, and starts a label of its own. Nothing that a block dominates can be such a join, so a label skips straight
//! to the dominance frontier, and the search ends when one label is left. It stays within one loop. If a way leads
//! out before that, the threads leave the loop apart, and its exits are the fork to search from next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Block, Body};

use crate::{Dominators, Frontiers, Loop, Loops};

/// What is known of a function's graph beforehand.
pub(super) struct Joins<'a> {
    dominators: &'a Dominators,
    loops: &'a Loops,
    frontiers: Frontiers,
    /// For each block, the fewest loops that hold both ends of an edge from a block that it dominates.
    shallowest: SecondaryMap<Block, usize>,
}

/// The way that threads came by: an edge of the fork, or a join.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Label {
    Edge(Block, Block),
    Join(Block),
}

impl<'a> Joins<'a> {
    pub fn new(body: &Body, dominators: &'a Dominators, loops: &'a Loops) -> Self {
        let mut shallowest = SecondaryMap::with_default(usize::MAX);
        for &target in dominators.pre_order() {
            let depth = loops.around(target).count();
            for source in body.predecessors(target).filter(|&source| dominators.is_reachable(source)) {
                let enters_loop = loops.headed_by(target).is_some() && !dominators.dominates(target, source);
                shallowest[source] = shallowest[source].min(depth - usize::from(enters_loop));
            }
        }
        for &block in dominators.pre_order().iter().rev() {
            if let Some(parent) = dominators.parent(block) {
                shallowest[parent] = shallowest[parent].min(shallowest[block]);
            }
        }
        Self { dominators, loops, frontiers: Frontiers::new(body, dominators), shallowest }
    }

    /// Reports the joins, `within` one loop or the whole function, of threads that took different ones of `edges`.
    /// Answers whether some can leave that loop without the others.
    pub fn search(
        &self,
        edges: impl Iterator<Item = (Block, Block)>,
        within: Option<Loop>,
        mut report: impl FnMut(Block),
    ) -> bool {
        let header = within.map(|within| self.loops.header(within));
        let depth = header.map_or(0, |header| self.loops.around(header).count());
        let is_inside = |block| within.is_none_or(|within| self.loops.contains(within, block));
        // The header stands for the next round, which comes after all else.
        let arrival = |block, label| {
            Reverse((if Some(block) == header { usize::MAX } else { self.dominators.rank(block) }, block, label))
        };

        let (mut arrivals, mut escapes) = (BinaryHeap::new(), false);
        for (source, target) in edges {
            escapes |= !is_inside(target);
            arrivals.extend(is_inside(target).then(|| arrival(target, Label::Edge(source, target))));
        }
        while let Some(Reverse((_, block, mut label))) = arrivals.pop() {
            while let Some(&Reverse((_, _, other))) = arrivals.peek().filter(|Reverse((_, next, _))| *next == block) {
                label = if other == label { label } else { Label::Join(block) };
                arrivals.pop();
            }
            if label == Label::Join(block) {
                report(block);
            }
            if !arrivals.is_empty() {
                escapes |= self.shallowest[block] < depth;
                let onward = self.frontiers.of(block).iter().filter(|&&next| next != block && is_inside(next));
                arrivals.extend(onward.map(|&next| arrival(next, label)));
            }
        }
        escapes
    }
}
