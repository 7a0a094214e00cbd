//! Natural loops. Valid DXIL has no other cycles.

use std::iter::successors;
use std::ops::Range;

use dxil_ir::handle::{PrimaryMap, SecondaryMap};
use dxil_ir::{Block, Body, handle};

use crate::Dominators;

handle! {
    /// A loop of [`Loops`].
    pub struct Loop;
}

#[derive(Clone, Debug)]
struct LoopData {
    header: Block,
    parent: Option<Loop>,
    blocks: Vec<Block>,
    /// The positions of this loop, first, and of those inside it, in the forest's pre-order.
    nest: Range<usize>,
}

/// The loops of a function, as a forest.
#[derive(Clone, Debug)]
pub struct Loops {
    loops: PrimaryMap<Loop, LoopData>,
    innermost: SecondaryMap<Block, Option<Loop>>,
    reducible: bool,
}

impl Loops {
    /// Finds the loops by walking back from each back edge to its header, inner loops first.
    pub fn new(body: &Body, dominators: &Dominators) -> Self {
        let mut forest = Self { loops: PrimaryMap::new(), innermost: SecondaryMap::new(), reducible: true };
        let mut pending = Vec::new();
        for &header in dominators.reverse_post_order().iter().rev() {
            for source in body.predecessors(header).filter(|&source| dominators.is_reachable(source)) {
                if dominators.dominates(header, source) {
                    pending.push(source);
                } else if dominators.rank(source) >= dominators.rank(header) {
                    forest.reducible = false;
                }
            }
            if !pending.is_empty() {
                forest.claim_blocks(body, dominators, header, &mut pending);
            }
        }
        for &block in dominators.reverse_post_order() {
            let mut around = forest.innermost[block];
            while let Some(enclosing) = around {
                forest.loops[enclosing].blocks.push(block);
                around = forest.parent(enclosing);
            }
        }
        forest.number_nests();
        forest
    }

    fn number_nests(&mut self) {
        let mut roots = 0;
        for inner in self.all() {
            let size = self.loops[inner].nest.len();
            let end = self.parent(inner).map_or(&mut roots, |parent| &mut self.loops[parent].nest.end);
            *end += size;
            self.loops[inner].nest = *end - size..*end;
        }
        // So far each counts from its parent.
        for inner in self.all().rev() {
            let base = self.parent(inner).map_or(0, |parent| self.loops[parent].nest.start);
            let nest = &mut self.loops[inner].nest;
            *nest = base + nest.start..base + nest.end;
        }
    }

    fn claim_blocks(&mut self, body: &Body, dominators: &Dominators, header: Block, pending: &mut Vec<Block>) {
        let this = self.loops.push(LoopData { header, parent: None, blocks: Vec::new(), nest: 0..1 });
        self.innermost[header] = Some(this);
        while let Some(block) = pending.pop() {
            let entered_at = match self.around(block).last() {
                Some(outermost) if outermost == this => continue,
                Some(inner) => {
                    self.loops[inner].parent = Some(this);
                    self.header(inner)
                }
                None => {
                    self.innermost[block] = Some(this);
                    block
                }
            };
            pending.extend(body.predecessors(entered_at).filter(|&source| dominators.is_reachable(source)));
        }
    }

    /// Whether every cycle is a natural loop.
    pub fn is_reducible(&self) -> bool {
        self.reducible
    }

    /// All loops, each before those around it, and later ones before earlier ones.
    pub fn all(&self) -> impl ExactSizeIterator<Item = Loop> + DoubleEndedIterator + use<> {
        self.loops.keys()
    }

    /// The innermost loop that holds `block`.
    #[inline]
    pub fn of(&self, block: Block) -> Option<Loop> {
        self.innermost[block]
    }

    /// The loops that hold `block`, from the inside out.
    #[inline]
    pub fn around(&self, block: Block) -> impl Iterator<Item = Loop> + '_ {
        successors(self.of(block), |&inner| self.parent(inner))
    }

    /// The loop whose header this is.
    pub fn headed_by(&self, block: Block) -> Option<Loop> {
        self.of(block).filter(|&innermost| self.header(innermost) == block)
    }

    /// The block through which control enters a loop.
    #[inline]
    pub fn header(&self, of: Loop) -> Block {
        self.loops[of].header
    }

    /// The loop directly around this one.
    #[inline]
    pub fn parent(&self, of: Loop) -> Option<Loop> {
        self.loops[of].parent
    }

    /// The blocks of a loop and of those inside it, in reverse post-order.
    pub fn blocks(&self, of: Loop) -> &[Block] {
        &self.loops[of].blocks
    }

    /// Whether `block` is in this loop or in one inside it.
    #[inline]
    pub fn contains(&self, of: Loop, block: Block) -> bool {
        self.of(block).is_some_and(|inner| self.loops[of].nest.contains(&self.loops[inner].nest.start))
    }

    /// The source of each back edge.
    pub fn latches<'a>(&'a self, body: &'a Body, of: Loop) -> impl Iterator<Item = Block> + 'a {
        body.predecessors(self.header(of)).filter(move |&source| self.contains(of, source))
    }

    /// The source of each edge into the loop.
    pub fn entries<'a>(&'a self, body: &'a Body, of: Loop) -> impl Iterator<Item = Block> + 'a {
        body.predecessors(self.header(of)).filter(move |&source| !self.contains(of, source))
    }

    /// The source and target of each edge out of the loop.
    pub fn exits<'a>(&'a self, body: &'a Body, of: Loop) -> impl Iterator<Item = (Block, Block)> + 'a {
        let edges =
            self.blocks(of).iter().flat_map(|&source| body.successors(source).map(move |target| (source, target)));
        edges.filter(move |&(_, target)| !self.contains(of, target))
    }
}
