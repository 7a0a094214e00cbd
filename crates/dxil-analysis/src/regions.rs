//! Regions: parts of a function that are entered at one block and left for one block.
//!
//! ```text
//! a;  if (c) { b; if (d) e; f; }  g;          ; a => g, and inside it b => f
//! ```
//!
//! Each branch gets the smallest region that starts at it, if there is any, and each loop the smallest that starts at
//! its header and holds it. Such regions nest.

use std::iter::successors;

use dxil_ir::handle::{PrimaryMap, SecondaryMap};
use dxil_ir::{Block, Body, handle};

use crate::{Dominators, Frontiers, Loops};

handle! {
    /// A region of [`Regions`].
    pub struct Region;
}

#[derive(Clone, Copy, Debug)]
struct RegionData {
    entry: Block,
    exit: Block,
    parent: Option<Region>,
}

/// The regions of a function, as a forest.
#[derive(Clone, Debug, Default)]
pub struct Regions {
    regions: PrimaryMap<Region, RegionData>,
    innermost: SecondaryMap<Block, Option<Region>>,
}

impl Regions {
    /// Tries each post-dominator of an entry as its exit, nearest first.
    pub fn new(body: &Body, dominators: &Dominators, post_dominators: &Dominators, loops: &Loops) -> Self {
        let (mut forest, frontiers) = (Self::default(), Frontiers::new(body, dominators));
        for &entry in dominators.pre_order() {
            let mut around = dominators.parent(entry).and_then(|above| forest.innermost[above]);
            while let Some(left) = around.filter(|&region| forest.exit(region) == entry) {
                around = forest.parent(left);
            }
            let exits = || {
                let next = |&exit: &Block| post_dominators.parent(exit).filter(|_| dominators.dominates(entry, exit));
                successors(next(&entry), next).filter(|&exit| is_region(body, dominators, &frontiers, [entry, exit]))
            };
            let of_loop = loops.headed_by(entry).and_then(|headed| exits().find(|&exit| !loops.contains(headed, exit)));
            let is_branch = body.successors(entry).nth(1).is_some();
            let of_branch = is_branch.then(|| exits().next()).flatten().filter(|&exit| Some(exit) != of_loop);
            for exit in of_loop.into_iter().chain(of_branch) {
                around = Some(forest.regions.push(RegionData { entry, exit, parent: around }));
            }
            forest.innermost[entry] = around;
        }
        forest
    }

    /// All regions, each after the one around it.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = Region> + use<> {
        self.regions.keys()
    }

    /// The innermost region that holds `block`.
    pub fn of(&self, block: Block) -> Option<Region> {
        self.innermost[block]
    }

    /// The block through which control enters a region.
    pub fn entry(&self, of: Region) -> Block {
        self.regions[of].entry
    }

    /// The block that control leaves it for. It is no part of the region.
    pub fn exit(&self, of: Region) -> Block {
        self.regions[of].exit
    }

    /// The region directly around this one.
    pub fn parent(&self, of: Region) -> Option<Region> {
        self.regions[of].parent
    }
}

/// Whether the blocks that `entry` dominates, less those that `exit` then does, have no other way out or in.
fn is_region(body: &Body, dominators: &Dominators, frontiers: &Frontiers, [entry, exit]: [Block; 2]) -> bool {
    let beyond = |block| frontiers.of(block).iter().copied().filter(|&other| other != entry && other != exit);
    if !dominators.dominates(entry, exit) {
        return beyond(entry).next().is_none();
    }
    let is_inside = |block| dominators.dominates(entry, block) && !dominators.dominates(exit, block);
    !beyond(exit).any(is_inside) && !beyond(entry).any(|outside| body.predecessors(outside).any(is_inside))
}
