//! The order of blocks in a body, and of instructions in a block.

use std::iter::successors;

use super::{BlockNode, Body};
use crate::{Block, Inst, Op};

/// A place to put an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cursor {
    /// Just before this instruction.
    Before(Inst),
    /// At the end of this block.
    End(Block),
}

/// Walking. Only the methods that say so see debug records.
impl Body {
    /// The block where the function starts.
    #[inline]
    pub fn entry(&self) -> Block {
        self.first_block.expect("a finished body has a block")
    }

    /// The blocks, in order.
    #[inline]
    pub fn blocks(&self) -> impl Iterator<Item = Block> + '_ {
        successors(self.first_block, |&block| self.next_block(block))
    }

    /// The block listed after this one.
    #[inline]
    pub fn next_block(&self, block: Block) -> Option<Block> {
        self.blocks[block].next
    }

    /// Whether `block` has not been removed.
    #[inline]
    pub fn contains_block(&self, block: Block) -> bool {
        !self.blocks[block].removed
    }

    /// The block that holds `inst`.
    #[inline]
    pub fn block_of(&self, inst: Inst) -> Block {
        self.insts[inst].block.expect("the instruction has not been removed")
    }

    /// The instructions of a block, in order.
    #[inline]
    pub fn insts(&self, block: Block) -> impl Iterator<Item = Inst> + '_ {
        self.insts_with_debug(block).filter(|&inst| !self[inst].op.is_debug())
    }

    /// The instructions and debug records of a block, in order.
    #[inline]
    pub fn insts_with_debug(&self, block: Block) -> impl Iterator<Item = Inst> + '_ {
        successors(self.blocks[block].first, |&inst| self.insts[inst].next)
    }

    /// The instructions of all blocks, in order.
    #[inline]
    pub fn all_insts(&self) -> impl Iterator<Item = Inst> + '_ {
        self.all_insts_with_debug().filter(|&inst| !self[inst].op.is_debug())
    }

    /// The instructions and debug records of all blocks, in order.
    #[inline]
    pub fn all_insts_with_debug(&self) -> impl Iterator<Item = Inst> + '_ {
        // One flat loop compiles to less than a loop over blocks around another.
        let (mut next_block, mut next) = (self.first_block, None);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while next.is_none() {
                    let block = &self.blocks[next_block?];
                    (next_block, next) = (block.next, block.first);
                }
                let inst = next?;
                next = self.insts[inst].next;
                Some(inst)
            },
        )
    }

    /// The first instruction of a block.
    #[inline]
    pub fn first_inst(&self, block: Block) -> Option<Inst> {
        self.insts(block).next()
    }

    /// The instruction after `inst` in its block.
    #[inline]
    pub fn next_inst(&self, inst: Inst) -> Option<Inst> {
        successors(self.insts[inst].next, |&inst| self.insts[inst].next).find(|&inst| !self[inst].op.is_debug())
    }

    /// The instruction before `inst` in its block.
    #[inline]
    pub fn prev_inst(&self, inst: Inst) -> Option<Inst> {
        successors(self.insts[inst].prev, |&inst| self.insts[inst].prev).find(|&inst| !self[inst].op.is_debug())
    }

    /// The place before everything in a block, where a phi can go.
    pub fn start_of(&self, block: Block) -> Cursor {
        self.blocks[block].first.map_or(Cursor::End(block), Cursor::Before)
    }

    /// The first place in a block where anything but a phi can go.
    pub fn after_phis(&self, block: Block) -> Cursor {
        self.insts_with_debug(block).find(|&inst| self[inst].op != Op::Phi).map_or(Cursor::End(block), Cursor::Before)
    }

    /// The first place in the function that is past its variables.
    pub fn after_allocas(&self) -> Cursor {
        let first = self.insts(self.entry()).find(|&inst| !matches!(self[inst].op, Op::Alloca(_)));
        first.map_or(Cursor::End(self.entry()), Cursor::Before)
    }

    /// The place just after `inst`.
    pub fn after(&self, inst: Inst) -> Cursor {
        self.insts[inst].next.map_or(Cursor::End(self.block_of(inst)), Cursor::Before)
    }

    /// The block that a place is in.
    #[inline]
    pub fn block_at(&self, at: Cursor) -> Block {
        match at {
            Cursor::Before(inst) => self.block_of(inst),
            Cursor::End(block) => block,
        }
    }
}

/// Arranging.
impl Body {
    /// Adds an empty block at the end.
    pub fn append_block(&mut self) -> Block {
        let block = self.blocks.push(BlockNode::default());
        self.link_block(block, self.last_block);
        block
    }

    /// Adds an empty block after another.
    pub fn insert_block_after(&mut self, prev: Block) -> Block {
        let block = self.blocks.push(BlockNode::default());
        self.link_block(block, Some(prev));
        block
    }

    /// Lists `block` right after `prev`.
    pub fn move_block_after(&mut self, block: Block, prev: Block) {
        if block != prev && self.blocks[block].prev != Some(prev) {
            self.unlink_block(block);
            self.link_block(block, Some(prev));
        }
    }

    /// Removes a block and all that is in it. The phis of its successors are the caller's to update.
    pub fn remove_block(&mut self, block: Block) {
        while let Some(inst) = self.blocks[block].last {
            self.remove(inst);
        }
        self.unlink_block(block);
        self.blocks[block].removed = true;
    }

    /// Moves an instruction or debug record.
    pub fn move_inst(&mut self, inst: Inst, to: Cursor) {
        if to != Cursor::Before(inst) {
            self.unlink_inst(inst);
            self.link_inst(inst, to);
            self.touch(self[inst].op);
        }
    }

    /// Moves everything from `first` to the end of its block, debug records included, into another block.
    pub fn move_tail(&mut self, first: Inst, to: Cursor) {
        let mut next = Some(first);
        while let Some(inst) = next {
            next = self.insts[inst].next;
            self.move_inst(inst, to);
        }
    }

    #[inline]
    pub(super) fn last_inst(&self, block: Block) -> Option<Inst> {
        self.blocks[block].last
    }

    #[inline]
    fn link_inst(&mut self, inst: Inst, at: Cursor) {
        let (block, prev, next) = self.link_neighbours(inst, at);
        let node = &mut self.insts[inst];
        (node.block, node.prev, node.next) = (Some(block), prev, next);
    }

    /// Makes what is around a place lead to `inst`, and returns the block and the neighbours there.
    #[inline(always)]
    pub(super) fn link_neighbours(&mut self, inst: Inst, at: Cursor) -> (Block, Option<Inst>, Option<Inst>) {
        let block = self.block_at(at);
        let (prev, next) = match at {
            Cursor::Before(next) => (self.insts[next].prev.replace(inst), Some(next)),
            Cursor::End(_) => (self.blocks[block].last.replace(inst), None),
        };
        match prev {
            Some(prev) => self.insts[prev].next = Some(inst),
            None => self.blocks[block].first = Some(inst),
        }
        (block, prev, next)
    }

    #[inline]
    pub(super) fn unlink_inst(&mut self, inst: Inst) {
        let block = self.block_of(inst);
        let node = &mut self.insts[inst];
        let (prev, next) = (node.prev, node.next);
        node.block = None;
        match prev {
            Some(prev) => self.insts[prev].next = next,
            None => self.blocks[block].first = next,
        }
        match next {
            Some(next) => self.insts[next].prev = prev,
            None => self.blocks[block].last = prev,
        }
    }

    fn link_block(&mut self, block: Block, prev: Option<Block>) {
        let next = match prev {
            Some(prev) => self.blocks[prev].next.replace(block),
            None => self.first_block.replace(block),
        };
        match next {
            Some(next) => self.blocks[next].prev = Some(block),
            None => self.last_block = Some(block),
        }
        (self.blocks[block].prev, self.blocks[block].next) = (prev, next);
        self.touch(Op::Br);
    }

    fn unlink_block(&mut self, block: Block) {
        let BlockNode { prev, next, .. } = self.blocks[block];
        match prev {
            Some(prev) => self.blocks[prev].next = next,
            None => self.first_block = next,
        }
        match next {
            Some(next) => self.blocks[next].prev = prev,
            None => self.last_block = prev,
        }
        self.touch(Op::Br);
    }
}
