//! The table of instructions seen so far, by what they compute.
//!
//! It needs no scopes. The sweep finishes a block's subtree before it leaves, so an entry that does not dominate the
//! current block never will again, and is overwritten.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use dxil_analysis::Dominators;
use dxil_ir::{Block, Body, Flags, Inst, InstData, Op, Predicate, Value};
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxHasher;

use super::memory::Time;

/// An instruction, and when the sweep saw it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seen {
    pub inst: Inst,
    pub time: Time,
    hash: u32,
}

pub(super) struct Numbering {
    table: HashTable<Seen>,
    dominators: Rc<Dominators>,
}

fn is_commutative(op: Op) -> bool {
    match op {
        Op::Binary(op) => op.is_commutative(),
        Op::Compare(predicate) => matches!(predicate, Predicate::Eq | Predicate::Ne),
        _ => false,
    }
}

#[inline]
fn hash(data: &InstData, operands: &[Value]) -> u32 {
    let mut hasher = FxHasher::default();
    data.op.hash(&mut hasher);
    match *operands {
        [a, b] => (a.min(b), a.max(b)).hash(&mut hasher),
        _ => operands.iter().for_each(|operand| operand.hash(&mut hasher)),
    }
    hasher.finish() as u32
}

/// The table wants entropy in the top bits too.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

#[inline]
fn computes(body: &Body, inst: Inst, data: &InstData, operands: &[Value]) -> bool {
    let (other, others) = (&body[inst], body.operands(inst));
    (other.op, other.ty, other.extras) == (data.op, data.ty, data.extras)
        && body.contains(inst)
        && (others == operands || (is_commutative(data.op) && others == [operands[1], operands[0]]))
}

/// Drops the assumptions of `inst` that another instruction, for which it now stands, did not make.
#[inline]
pub(super) fn weaken(body: &mut Body, inst: Inst, flags: Flags) {
    if !flags.contains(body[inst].flags) {
        body.set_data(inst, body[inst].with_flags(body[inst].flags & flags));
    }
}

impl Numbering {
    pub fn new(body: &Body, dominators: Rc<Dominators>) -> Self {
        Self { table: HashTable::with_capacity(body.instruction_count()), dominators }
    }

    /// An instruction that computes this and dominates the current place, which is in `block`.
    pub fn available(&self, body: &Body, data: &InstData, operands: &[Value], block: Block) -> Option<Inst> {
        let seen = self.table.find(widen(hash(data, operands)), |seen| computes(body, seen.inst, data, operands))?;
        self.dominators.dominates(body.block_of(seen.inst), block).then_some(seen.inst)
    }

    /// Enters a pure instruction.
    pub fn record(&mut self, body: &Body, inst: Inst) {
        if let Some(earlier) = self.meet(body, inst, Time::default()) {
            earlier.inst = inst;
        }
    }

    /// The entry of an earlier instruction that equals `inst`, for the caller to use or to overwrite. If there is
    /// none, enters `inst`.
    #[inline]
    pub fn meet(&mut self, body: &Body, inst: Inst, time: Time) -> Option<&mut Seen> {
        let (data, operands) = (&body[inst], body.operands(inst));
        let hash = hash(data, operands);
        let is_equal = |seen: &Seen| seen.hash == hash && computes(body, seen.inst, data, operands);
        match self.table.entry(widen(hash), is_equal, |seen| widen(seen.hash)) {
            Entry::Occupied(earlier) => Some(earlier.into_mut()),
            Entry::Vacant(free) => {
                free.insert(Seen { inst, time, hash });
                None
            }
        }
    }
}
