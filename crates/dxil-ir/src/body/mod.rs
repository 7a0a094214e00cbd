//! The code of one function.
//!
//! Instructions and blocks live in arenas and are linked into order by handle, so inserting, moving and removing
//! take constant time. A handle is never reused; after removal, only [`Body::contains`] may be asked about it.

mod args;
mod control;
mod debug;
mod names;
mod order;
mod uses;

use std::ops::Index;

pub use debug::{DebugRecord, Location};
pub use order::Cursor;
pub use uses::Use;

use crate::handle::{PrimaryMap, SecondaryMap, Span};
use crate::{Arg, Block, Inst, InstData, Op, Type, Value};

#[derive(Clone, Debug)]
struct InstNode {
    data: InstData,
    operands: Span,
    /// `None` once removed.
    block: Option<Block>,
    prev: Option<Inst>,
    next: Option<Inst>,
    first_use: Option<uses::Slot>,
}

#[derive(Clone, Debug, Default)]
struct BlockNode {
    first: Option<Inst>,
    last: Option<Inst>,
    prev: Option<Block>,
    next: Option<Block>,
    first_use: Option<uses::Slot>,
    first_mention: Option<uses::Slot>,
    removed: bool,
}

#[derive(Clone, Debug)]
struct ArgNode {
    ty: Type,
    first_use: Option<uses::Slot>,
}

/// Counts the changes to a body, so that a cached analysis can tell whether it still holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision {
    /// Changes to blocks and the edges between them.
    pub graph: u64,
    /// All changes.
    pub any: u64,
}

/// The code of one function. Indexing gives an instruction's [`InstData`].
#[derive(Clone, Debug, Default)]
pub struct Body {
    insts: PrimaryMap<Inst, InstNode>,
    blocks: PrimaryMap<Block, BlockNode>,
    args: PrimaryMap<Arg, ArgNode>,
    first_block: Option<Block>,
    last_block: Option<Block>,
    operands: Vec<Value>,
    /// Parallel to `operands`.
    links: Vec<uses::Link>,
    /// The room that an instruction has for operands, once it has grown.
    capacities: SecondaryMap<Inst, u32>,
    first_debug_use: SecondaryMap<Inst, Option<uses::Slot>>,
    first_debug_use_of_arg: SecondaryMap<Arg, Option<uses::Slot>>,
    locations: SecondaryMap<Inst, Option<Location>>,
    names: names::Names,
    instruction_count: usize,
    debug_record_count: usize,
    revision: Revision,
}

impl Index<Inst> for Body {
    type Output = InstData;

    #[inline]
    fn index(&self, inst: Inst) -> &InstData {
        &self.insts[inst].data
    }
}

impl Body {
    /// A body without blocks, for a function with these parameters.
    pub fn new(params: &[Type]) -> Self {
        Self { args: params.iter().map(|&ty| ArgNode { ty, first_use: None }).collect(), ..Self::default() }
    }

    /// Makes room for this many more instructions and operands.
    pub fn reserve(&mut self, insts: usize, operands: usize) {
        self.insts.reserve(insts);
        self.operands.reserve(operands);
        self.links.reserve(operands);
    }

    /// The arguments, in order.
    pub fn args(&self) -> impl ExactSizeIterator<Item = Arg> + use<> {
        self.args.keys()
    }

    /// The argument at `position`.
    pub fn arg(&self, position: usize) -> Value {
        assert!(position < self.args.len(), "the function has no parameter {position}");
        Arg::from_index(position).into()
    }

    /// The type of an argument.
    #[inline]
    pub fn arg_type(&self, arg: Arg) -> Type {
        self.args[arg].ty
    }

    /// How many instructions there are, without debug records.
    pub fn instruction_count(&self) -> usize {
        self.instruction_count
    }

    /// Above the index of every instruction, removed ones too: the size of a dense table.
    #[inline]
    pub fn inst_bound(&self) -> usize {
        self.insts.len()
    }

    /// Above the index of every block, removed ones too.
    #[inline]
    pub fn block_bound(&self) -> usize {
        self.blocks.len()
    }

    /// How often the body has changed.
    #[inline]
    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// Whether `inst` has not been removed.
    #[inline]
    pub fn contains(&self, inst: Inst) -> bool {
        self.insts[inst].block.is_some()
    }

    /// The operands of `inst`, as its [`Op`] lists them.
    #[inline]
    pub fn operands(&self, inst: Inst) -> &[Value] {
        &self.operands[self.insts[inst].operands.range()]
    }

    /// The operation and operands that compute `value`, if an instruction does. Made for slice patterns:
    /// `if let Some((Op::Binary(BinaryOp::Add), &[a, b])) = body.definition(value)`.
    #[inline]
    pub fn definition(&self, value: Value) -> Option<(Op, &[Value])> {
        let node = &self.insts[value.as_inst()?];
        Some((node.data.op, &self.operands[node.operands.range()]))
    }

    /// Adds an instruction, exactly as given.
    #[inline(always)]
    pub fn insert(&mut self, at: Cursor, data: InstData, operands: &[Value]) -> Inst {
        let inst = self.insts.next_key();
        let operands = self.append_operands(inst, data.op, operands);
        let (block, prev, next) = self.link_neighbours(inst, at);
        self.insts.push(InstNode { data, operands, block: Some(block), prev, next, first_use: None });
        *self.count_of(data.op) += 1;
        self.touch(data.op);
        inst
    }

    /// Changes what `inst` does, keeping its operands.
    pub fn set_data(&mut self, inst: Inst, data: InstData) {
        let old = std::mem::replace(&mut self.insts[inst].data, data).op;
        debug_assert!((old == Op::Phi, old.is_debug()) == (data.op == Op::Phi, data.op.is_debug()));
        self.revision.any += 1;
    }

    /// Turns `inst` into another instruction, keeping its uses, name, source location and place.
    pub fn rewrite(&mut self, inst: Inst, data: InstData, operands: &[Value]) {
        self.truncate_operands(inst, 0);
        let old = std::mem::replace(&mut self.insts[inst].data, data).op;
        debug_assert!(old.is_debug() == data.op.is_debug());
        self.push_operands(inst, operands);
    }

    /// Removes an instruction. Whatever still uses it has to be removed too; debug records lose their value.
    pub fn remove(&mut self, inst: Inst) {
        self.release_debug_uses(inst);
        self.truncate_operands(inst, 0);
        self.unlink_inst(inst);
        *self.count_of(self[inst].op) -= 1;
    }

    /// Makes every use of `inst` a use of `value`, and removes `inst`.
    pub fn replace(&mut self, inst: Inst, value: Value) {
        self.replace_uses(inst.into(), value);
        self.remove(inst);
    }

    #[inline]
    fn count_of(&mut self, op: Op) -> &mut usize {
        if op.is_debug() { &mut self.debug_record_count } else { &mut self.instruction_count }
    }

    #[inline]
    fn touch(&mut self, op: Op) {
        self.revision.any += 1;
        self.revision.graph += u64::from(op.is_terminator());
    }
}

const _: () = assert!(size_of::<InstNode>() <= 44);
