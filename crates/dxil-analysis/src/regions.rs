//! Regions: parts of a function that are entered at one block and left for one block.
//!
//! ```text
//! a;  if (c) { b; if (d) e; f; }  g;          ; a => g, and inside it b => f
//! ```
//!
//! Each branch gets the smallest region that starts at it, if there is any, and each loop the smallest that starts at
//! its header and holds it. Such regions nest.

use std::iter::successors;

use dxil_ir::handle::{EntitySet, PrimaryMap, SecondaryMap};
use dxil_ir::{Block, Body, handle};

use crate::{Dominators, Loops};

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
        let mut forest = Self::default();
        for &entry in dominators.pre_order() {
            let candidates = || {
                let exits = successors(post_dominators.parent(entry), |&exit| post_dominators.parent(exit));
                let walks = exits.map_while(move |exit| Some((exit, blocks_between(body, dominators, entry, exit)?)));
                walks.filter(|(_, blocks)| has_one_entry(body, dominators, blocks))
            };
            let of_loop =
                loops.headed_by(entry).and_then(|headed| candidates().find(|(exit, _)| !loops.contains(headed, *exit)));
            let is_branch = body.successors(entry).nth(1).is_some();
            let of_branch = is_branch.then(|| candidates().next()).flatten().filter(|it| Some(it) != of_loop.as_ref());
            for (exit, blocks) in of_loop.into_iter().chain(of_branch) {
                let region = forest.regions.push(RegionData { entry, exit, parent: forest.innermost[entry] });
                blocks.into_iter().for_each(|block| forest.innermost[block] = Some(region));
            }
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

/// `entry`, and then the blocks that it leads to before `exit`. `None` if it does not dominate them all.
fn blocks_between(body: &Body, dominators: &Dominators, entry: Block, exit: Block) -> Option<Vec<Block>> {
    let (mut blocks, mut seen, mut next) = (vec![entry], EntitySet::new(), 0);
    seen.extend([entry, exit]);
    while let Some(&block) = blocks.get(next) {
        dominators.dominates(entry, block).then_some(())?;
        blocks.extend(body.successors(block).filter(|&target| seen.insert(target)));
        next += 1;
    }
    Some(blocks)
}

fn has_one_entry(body: &Body, dominators: &Dominators, blocks: &[Block]) -> bool {
    let mut inside = EntitySet::new();
    inside.extend(blocks.iter().copied());
    let mut sources = blocks[1..].iter().flat_map(|&block| body.predecessors(block));
    sources.all(|source| inside.contains(source) || !dominators.is_reachable(source))
}
