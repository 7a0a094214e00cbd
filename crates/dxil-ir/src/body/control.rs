//! Edges between blocks, and the phis that depend on them.

use smallvec::SmallVec;

use super::{Body, Cursor};
use crate::{Block, Inst, InstData, Op, Type, Value};

/// Asking about edges.
impl Body {
    /// The instruction that ends a block, once it has one.
    #[inline]
    pub fn try_terminator(&self, block: Block) -> Option<Inst> {
        self.last_inst(block).filter(|&inst| self[inst].op.is_terminator())
    }

    /// The instruction that ends a finished block.
    #[inline]
    pub fn terminator(&self, block: Block) -> Inst {
        self.try_terminator(block).expect("a finished block has a terminator")
    }

    /// The target of each edge out of a block: true before false, a switch's default before its cases.
    #[inline]
    pub fn successors(&self, block: Block) -> impl DoubleEndedIterator<Item = Block> + Clone + '_ {
        let operands = self.try_terminator(block).map_or(&[][..], |terminator| self.operands(terminator));
        operands.iter().filter_map(|operand| operand.as_block())
    }

    /// The source of each edge into a block.
    #[inline]
    pub fn predecessors(&self, block: Block) -> impl Iterator<Item = Block> + '_ {
        self.users(block).map(|terminator| self.block_of(terminator))
    }

    /// The source of the edge into a block, if there is exactly one.
    #[inline]
    pub fn sole_predecessor(&self, block: Block) -> Option<Block> {
        self.sole_user(block).map(|terminator| self.block_of(terminator))
    }

    /// Where a block goes, if it ends in an unconditional branch.
    #[inline]
    pub fn jump_target(&self, block: Block) -> Option<Block> {
        let terminator = self.try_terminator(block).filter(|&terminator| matches!(self[terminator].op, Op::Br))?;
        self.operands(terminator)[0].as_block()
    }

    /// The constant and target of each case of a switch.
    pub fn switch_cases(&self, switch: Inst) -> impl Iterator<Item = (Value, Block)> + Clone + '_ {
        pairs(&self.operands(switch)[2..])
    }

    /// The phis at the start of a block.
    #[inline]
    pub fn phis(&self, block: Block) -> impl Iterator<Item = Inst> + '_ {
        self.insts_with_debug(block).take_while(|&inst| matches!(self[inst].op, Op::Phi))
    }

    /// The value and source of each edge that a phi lists.
    #[inline]
    pub fn incoming(&self, phi: Inst) -> impl Iterator<Item = (Value, Block)> + Clone + '_ {
        pairs(self.operands(phi))
    }

    /// The value that a phi takes when control comes from `source`.
    #[inline]
    pub fn incoming_from(&self, phi: Inst, source: Block) -> Option<Value> {
        if self.is_wide(phi) {
            return self.wide_edges(phi, source).next().map(|position| self.operands(phi)[position]);
        }
        self.incoming(phi).find(|&(_, block)| block == source).map(|(value, _)| value)
    }

    /// Where a wide phi has the value of each edge from `source`.
    fn wide_edges(&self, phi: Inst, source: Block) -> impl Iterator<Item = usize> + '_ {
        self.positions_of(phi, source).filter(|position| position % 2 == 1).map(|position| position - 1)
    }
}

#[inline]
fn pairs(operands: &[Value]) -> impl Iterator<Item = (Value, Block)> + Clone + '_ {
    operands.as_chunks().0.iter().filter_map(|&[value, block]| Some((value, block.as_block()?)))
}

/// Changing edges.
impl Body {
    /// Lists one more edge in a phi.
    pub fn add_incoming(&mut self, phi: Inst, value: Value, source: Block) {
        self.push_operands(phi, &[value, source.into()]);
    }

    /// Drops the edges of a phi that `keep` refuses.
    pub fn retain_incoming(&mut self, phi: Inst, mut keep: impl FnMut(Value, Block) -> bool) {
        let mut kept = 0;
        for position in (0..self.operands(phi).len()).step_by(2) {
            let (value, source) = (self.operands(phi)[position], self.operands(phi)[position + 1]);
            if source.as_block().is_some_and(|source| keep(value, source)) {
                if kept != position {
                    self.set_operand(phi, kept, value);
                    self.set_operand(phi, kept + 1, source);
                }
                kept += 2;
            }
        }
        if kept != self.operands(phi).len() {
            self.truncate_operands(phi, kept);
        }
    }

    /// Drops the edges of a phi that come from `source`.
    pub fn remove_edges(&mut self, phi: Inst, source: Block) {
        self.remove_some_edges(phi, source, usize::MAX);
    }

    /// A wide phi fills each gap with its last edge, since closing up would take a step for each of the others.
    fn remove_some_edges(&mut self, phi: Inst, source: Block, most: usize) {
        if !self.is_wide(phi) {
            let mut quota = 0..most;
            return self.retain_incoming(phi, |_, block| block != source || quota.next().is_none());
        }
        let mut gaps: SmallVec<[usize; 4]> = self.wide_edges(phi, source).take(most).collect();
        gaps.sort_unstable();
        for gap in gaps.into_iter().rev() {
            let last = self.operands(phi).len() - 2;
            (0..2).for_each(|part| self.set_operand(phi, gap + part, self.operands(phi)[last + part]));
            self.truncate_operands(phi, last);
        }
    }

    /// Tells the phis of `target` that one edge from `source` has gone.
    pub fn remove_incoming(&mut self, target: Block, source: Block) {
        for phi in self.phis(target).collect::<SmallVec<[_; 16]>>() {
            self.remove_some_edges(phi, source, 1);
        }
    }

    /// Tells the phis of `target` that its edges from `old` now come from `new`.
    pub fn rename_incoming(&mut self, target: Block, old: Block, new: Block) {
        for phi in self.phis(target).collect::<SmallVec<[_; 16]>>() {
            self.replace_operand(phi, old.into(), new.into());
        }
    }

    /// Ends an unfinished block with a branch to `target`, whose phis are the caller's to update.
    pub fn append_jump(&mut self, block: Block, target: Block) -> Inst {
        self.insert(Cursor::End(block), InstData::new(Op::Br, Type::VOID), &[target.into()])
    }

    /// Makes a block go only to `target`, one of its successors, and updates the phis of the others.
    pub fn keep_only_edge(&mut self, block: Block, target: Block) {
        let mut kept = false;
        for successor in self.successors(block).collect::<SmallVec<[_; 4]>>() {
            if successor != target || std::mem::replace(&mut kept, true) {
                self.remove_incoming(successor, block);
            }
        }
        self.rewrite(self.terminator(block), InstData::new(Op::Br, Type::VOID), &[target.into()]);
    }

    /// Moves `first` and all after it into a new block, which the old one then branches to.
    pub fn split_block(&mut self, first: Inst) -> Block {
        let head = self.block_of(first);
        let tail = self.insert_block_after(head);
        self.move_tail(first, Cursor::End(tail));
        self.adopt_edges(head, tail);
        let jump = self.append_jump(head, tail);
        self.set_location(jump, self.location(first));
        tail
    }

    /// The same, but the old block is left unfinished, for the caller to end with a branch of its own.
    pub fn cut_block(&mut self, first: Inst) -> Block {
        let (head, tail) = (self.block_of(first), self.split_block(first));
        self.remove(self.terminator(head));
        tail
    }

    /// Moves the whole of `tail` to the end of `head`, whose unconditional branch is the only way into it.
    pub fn merge_blocks(&mut self, head: Block, tail: Block) {
        debug_assert!(self.jump_target(head) == Some(tail) && self.sole_predecessor(tail) == Some(head));
        while let Some(phi) = { self.phis(tail).next() } {
            self.replace(phi, self.operands(phi)[0]);
        }
        self.remove(self.terminator(head));
        if let Cursor::Before(first) = self.start_of(tail) {
            self.move_tail(first, Cursor::End(head));
        }
        self.adopt_edges(tail, head);
        self.remove_block(tail);
    }

    /// Puts a new block on the edges from `source` to `target`.
    pub fn split_edge(&mut self, source: Block, target: Block) -> Block {
        let (middle, terminator) = (self.insert_block_after(source), self.terminator(source));
        for _ in 1..self.successors(source).filter(|&successor| successor == target).count() {
            self.remove_incoming(target, source);
        }
        self.replace_operand(terminator, target.into(), middle.into());
        self.rename_incoming(target, source, middle);
        let jump = self.append_jump(middle, target);
        self.set_location(jump, self.location(terminator));
        middle
    }

    /// Updates the phis of the successors after the terminator of `old` has moved to `new`.
    fn adopt_edges(&mut self, old: Block, new: Block) {
        for successor in self.successors(new).collect::<SmallVec<[_; 4]>>() {
            self.rename_incoming(successor, old, new);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A phi that widens and narrows again, beside a plain list of its edges.
    #[test]
    fn a_phi_keeps_its_edges_at_any_width() {
        let (mut body, mut random) = (Body::new(&[Type::I32; 8]), fastrand::Rng::with_seed(1));
        let (blocks, values) = ([(); 40].map(|()| body.append_block()), Vec::from_iter(body.args().map(Value::from)));
        let phis = [(); 2].map(|()| body.insert(Cursor::End(blocks[0]), InstData::new(Op::Phi, Type::I32), &[]));
        let (mut edges, mut widest) = (Vec::<(Value, Block)>::new(), 0);
        for round in 0..2000 {
            let (source, other) = (blocks[random.usize(..40)], blocks[random.usize(..40)]);
            let known = edges.iter().position(|edge| edge.1 == source);
            assert_eq!(phis.map(|phi| body.incoming_from(phi, source)), [known.map(|at| edges[at].0); 2]);
            match random.usize(..if round < 1000 { 8 } else { 4 }) {
                0 => {
                    phis.into_iter().for_each(|phi| body.remove_edges(phi, source));
                    edges.retain(|edge| edge.1 != source);
                }
                1 => {
                    body.remove_incoming(blocks[0], source);
                    known.inspect(|&at| _ = edges.remove(at));
                }
                2 if edges.iter().all(|edge| edge.1 != other) => {
                    body.rename_incoming(blocks[0], source, other);
                    edges.iter_mut().filter(|edge| edge.1 == source).for_each(|edge| edge.1 = other);
                }
                _ => {
                    let value = known.map_or(values[random.usize(..8)], |at| edges[at].0);
                    phis.into_iter().for_each(|phi| body.add_incoming(phi, value, source));
                    edges.push((value, source));
                }
            }
            edges.sort_by_key(|edge| edge.1);
            for phi in phis {
                let mut found = Vec::from_iter(body.incoming(phi));
                found.sort_by_key(|edge| edge.1);
                assert_eq!(found, edges);
            }
            widest = widest.max(edges.len());
        }
        assert!(widest > 64);
    }
}
