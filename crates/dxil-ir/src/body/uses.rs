//! Operands, and the lists that lead from a value back to its uses.
//!
//! Instructions, arguments and blocks have such lists; constants have none. Two kinds of operand count as no use, and
//! have lists of their own: a phi's blocks, so that a block's uses are its incoming edges, and a debug record's value.

use std::iter::successors;

use smallvec::SmallVec;

use super::Body;
use crate::handle::Span;
use crate::{Block, Inst, Op, Value, ValueKind, handle};

handle! {
    /// A position in the pool of operands.
    pub(super) struct Slot;
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    user: Inst,
    prev: Option<Slot>,
    next: Option<Slot>,
}

/// One operand of one instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use {
    /// The instruction.
    pub user: Inst,
    /// The position among its operands.
    pub index: usize,
}

/// Asking about uses.
impl Body {
    /// The uses of an instruction, argument or block, most recent first.
    #[inline]
    pub fn uses(&self, value: impl Into<Value>) -> impl Iterator<Item = Use> + '_ {
        self.walk(self.first_use(value.into())).map(|slot| {
            let user = self.links[slot.index()].user;
            Use { user, index: slot.index() - self.insts[user].operands.start as usize }
        })
    }

    /// The instruction of each use.
    #[inline]
    pub fn users(&self, value: impl Into<Value>) -> impl Iterator<Item = Inst> + '_ {
        self.walk(self.first_use(value.into())).map(|slot| self.links[slot.index()].user)
    }

    /// Whether anything uses an instruction, argument or block.
    #[inline]
    pub fn is_used(&self, value: impl Into<Value>) -> bool {
        self.first_use(value.into()).is_some()
    }

    /// The instruction that uses `value`, if there is exactly one use.
    #[inline]
    pub fn sole_user(&self, value: impl Into<Value>) -> Option<Inst> {
        let link = &self.links[self.first_use(value.into())?.index()];
        link.next.is_none().then_some(link.user)
    }

    /// The debug records that describe the result of `inst`.
    #[inline]
    pub fn debug_users(&self, inst: Inst) -> impl Iterator<Item = Inst> + '_ {
        self.walk(self.first_debug_use[inst]).map(|slot| self.links[slot.index()].user)
    }

    /// Whether `inst` has so many operands, as a large switch and its phis do, that it is quicker to find a block among
    /// them by [`positions_of`](Self::positions_of).
    #[inline]
    pub(super) fn is_wide(&self, inst: Inst) -> bool {
        self.insts[inst].operands.len > 64
    }

    /// Where `block` is among the operands of `inst`, in no order.
    pub(super) fn positions_of(&self, inst: Inst, block: Block) -> impl Iterator<Item = usize> + '_ {
        let (InstShape { op, operands }, node) = (self.shape(inst), &self.blocks[block]);
        let slots = self.walk(if op == Op::Phi { node.first_mention } else { node.first_use }).map(Slot::index);
        slots.filter(move |slot| operands.range().contains(slot)).map(move |slot| slot - operands.start as usize)
    }

    #[inline]
    fn walk(&self, first: Option<Slot>) -> impl Iterator<Item = Slot> + '_ {
        successors(first, |slot| self.links[slot.index()].next)
    }

    #[inline]
    fn first_use(&self, value: Value) -> Option<Slot> {
        match value.kind() {
            ValueKind::Inst(inst) => self.insts[inst].first_use,
            ValueKind::Arg(arg) => self.args[arg].first_use,
            ValueKind::Block(block) => self.blocks[block].first_use,
            ValueKind::Const(_) | ValueKind::Meta(_) => None,
        }
    }
}

/// Changing operands.
impl Body {
    /// Sets one operand.
    #[inline]
    pub fn set_operand(&mut self, inst: Inst, index: usize, value: Value) {
        let node = &self.insts[inst];
        assert!(index < node.operands.len as usize, "{inst:?} has no operand {index}");
        self.set_slot(Slot::from_index(node.operands.start as usize + index), value);
    }

    /// Makes every use of an instruction, argument or block a use of `new`. Debug records follow; phis keep the
    /// blocks that they name.
    pub fn replace_uses(&mut self, old: Value, new: Value) {
        if old == new {
            return;
        }
        while let Some(slot) = self.first_use(old) {
            self.set_slot(slot, new);
        }
        while let Some(slot) = self.first_debug_use_of(old) {
            self.set_slot(slot, new);
        }
    }

    /// Changes every operand of `inst` that is `old`.
    pub fn replace_operand(&mut self, inst: Inst, old: Value, new: Value) {
        let mut positions: SmallVec<[usize; 4]> = match old.as_block().filter(|_| self.is_wide(inst)) {
            Some(block) => self.positions_of(inst, block).collect(),
            None => (0..self.operands(inst).len()).filter(|&position| self.operands(inst)[position] == old).collect(),
        };
        positions.sort_unstable();
        positions.into_iter().for_each(|position| self.set_operand(inst, position, new));
    }

    /// Adds operands at the end, in amortized constant time for each.
    pub fn push_operands(&mut self, inst: Inst, values: &[Value]) {
        let InstShape { op, operands } = self.shape(inst);
        let needed = operands.len as usize + values.len();
        if needed > self.room(inst) {
            self.relocate_operands(inst, if operands.len == 0 { needed } else { needed * 2 });
        }
        for &value in values {
            let span = &mut self.insts[inst].operands;
            let slot = Slot::from_index(span.range().end);
            span.len += 1;
            self.operands[slot.index()] = value;
            self.link(slot, op);
        }
        self.touch(op);
    }

    /// Drops the operands from position `len` on.
    pub fn truncate_operands(&mut self, inst: Inst, len: usize) {
        let InstShape { op, operands } = self.shape(inst);
        for position in operands.range().skip(len) {
            if !self.operands[position].is_const() {
                self.unlink(Slot::from_index(position), op);
            }
        }
        self.insts[inst].operands.len = operands.len.min(len as u32);
        self.touch(op);
    }

    /// Gives a new instruction its operands, at the end of the pool.
    #[inline(always)]
    pub(super) fn append_operands(&mut self, user: Inst, op: Op, values: &[Value]) -> Span {
        let (start, is_debug) = (self.operands.len(), op.is_debug());
        for (position, &value) in (start..).zip(values) {
            let slot = Slot::from_index(position);
            let next = match value.as_inst() {
                Some(inst) if !is_debug => self.insts[inst].first_use.replace(slot),
                _ if value.is_const() => None,
                _ => self.list(value, op).and_then(|head| head.replace(slot)),
            };
            if let Some(next) = next {
                self.links[next.index()].prev = Some(slot);
            }
            self.operands.push(value);
            self.links.push(Link { user, prev: None, next });
        }
        Span { start: start as u32, len: values.len() as u32 }
    }

    /// How many operands fit where those of `inst` are: its own slots, which name it as their user.
    fn room(&self, inst: Inst) -> usize {
        let start = self.insts[inst].operands.start as usize;
        match self.capacities[inst] {
            0 => self.links[start..].iter().take_while(|link| link.user == inst).count(),
            known => known as usize,
        }
    }

    fn relocate_operands(&mut self, inst: Inst, capacity: usize) {
        let InstShape { op, operands: old } = self.shape(inst);
        let start = self.operands.len();
        old.range().for_each(|position| self.unlink(Slot::from_index(position), op));
        self.operands.extend_from_within(old.range());
        self.operands.resize(start + capacity, inst.into());
        self.links.resize(start + capacity, Link { user: inst, prev: None, next: None });
        self.insts[inst].operands.start = start as u32;
        self.capacities[inst] = capacity as u32;
        (start..start + old.len as usize).for_each(|position| self.link(Slot::from_index(position), op));
    }

    #[inline]
    fn shape(&self, inst: Inst) -> InstShape {
        let node = &self.insts[inst];
        InstShape { op: node.data.op, operands: node.operands }
    }

    #[inline]
    fn set_slot(&mut self, slot: Slot, value: Value) {
        let op = self[self.links[slot.index()].user].op;
        self.unlink(slot, op);
        self.operands[slot.index()] = value;
        self.link(slot, op);
        self.revision.any += 1;
        self.revision.graph += u64::from(value.as_block().is_some() && op != Op::Phi);
    }

    #[inline]
    fn first_debug_use_of(&self, value: Value) -> Option<Slot> {
        match value.kind() {
            ValueKind::Inst(inst) => self.first_debug_use[inst],
            ValueKind::Arg(arg) => self.first_debug_use_of_arg[arg],
            _ => None,
        }
    }

    /// The head of the list that a use of `value` by such an operation is on.
    #[inline(always)]
    fn list(&mut self, value: Value, user: Op) -> Option<&mut Option<Slot>> {
        match value.kind() {
            ValueKind::Inst(inst) if user.is_debug() => Some(&mut self.first_debug_use[inst]),
            ValueKind::Inst(inst) => Some(&mut self.insts[inst].first_use),
            ValueKind::Arg(arg) if user.is_debug() => Some(&mut self.first_debug_use_of_arg[arg]),
            ValueKind::Arg(arg) => Some(&mut self.args[arg].first_use),
            ValueKind::Block(block) if matches!(user, Op::Phi) => Some(&mut self.blocks[block].first_mention),
            ValueKind::Block(block) => Some(&mut self.blocks[block].first_use),
            ValueKind::Const(_) | ValueKind::Meta(_) => None,
        }
    }

    #[inline(always)]
    fn link(&mut self, slot: Slot, user: Op) {
        let Some(head) = self.list(self.operands[slot.index()], user) else { return };
        let next = head.replace(slot);
        let link = &mut self.links[slot.index()];
        (link.prev, link.next) = (None, next);
        if let Some(next) = next {
            self.links[next.index()].prev = Some(slot);
        }
    }

    #[inline(always)]
    fn unlink(&mut self, slot: Slot, user: Op) {
        let Link { prev, next, .. } = self.links[slot.index()];
        let Some(head) = self.list(self.operands[slot.index()], user) else { return };
        match prev {
            Some(prev) => self.links[prev.index()].next = next,
            None => *head = next,
        }
        if let Some(next) = next {
            self.links[next.index()].prev = prev;
        }
    }
}

#[derive(Clone, Copy)]
struct InstShape {
    op: Op,
    operands: Span,
}
