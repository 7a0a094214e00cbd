//! Copying blocks, within a function or into another.
//!
//! The copy goes through an [`Emit`]. If that folds, so does the copy: a branch whose condition becomes constant is
//! copied as a jump, and the blocks that no copied edge reaches are left out.

use smallvec::SmallVec;

use crate::handle::SecondaryMap;
use crate::{Block, Body, Const, Context, Cursor, Emit, Inst, InstData, Op, Type, Value, ValueKind};

/// Copies a region of code and remembers what each original became. Values from outside the region stay as they are.
#[derive(Debug, Default)]
pub struct Cloner {
    args: Vec<Value>,
    values: SecondaryMap<Inst, Option<Value>>,
    copies: SecondaryMap<Block, BlockCopy>,
    /// The phis whose edges wait for the rest of the region, with their copies.
    open_phis: Vec<(Inst, Inst)>,
    edges: Vec<Edge>,
    keeps_branches: bool,
    /// Those of the instruction at hand.
    operands: Vec<Value>,
}

#[derive(Clone, Debug, Default)]
struct BlockCopy {
    /// The position in the region, if the block is in it.
    position: Option<usize>,
    block: Option<Block>,
    /// The original source of each copied edge into the block.
    sources: SmallVec<[Block; 2]>,
}

/// A copied edge that leaves the region or returns to its first block.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// The block that it leaves in the original.
    pub original: Block,
    /// The copy of that block.
    pub source: Block,
    /// Where both go. Its phis do not list the copied edge yet.
    pub target: Block,
}

impl Cloner {
    /// Says what the source function's arguments become.
    pub fn set_arguments(&mut self, values: &[Value]) {
        self.args = values.to_vec();
    }

    /// Says whether a branch on a constant is copied as it is.
    pub fn keep_branches(&mut self, keep: bool) {
        self.keeps_branches = keep;
    }

    /// Says what an instruction becomes. The phis of a region's first block need this.
    #[inline]
    pub fn set(&mut self, original: Inst, value: Value) {
        self.values[original] = Some(value);
    }

    /// What `original` became.
    #[inline]
    pub fn get(&self, original: Value) -> Value {
        match original.kind() {
            ValueKind::Inst(inst) => self.values[inst].unwrap_or(original),
            ValueKind::Arg(arg) => self.args.get(arg.index()).copied().unwrap_or(original),
            _ => original,
        }
    }

    /// Forgets what the instructions of these blocks became, so that they count as outside the next region.
    pub fn forget(&mut self, source: &Body, blocks: &[Block]) {
        blocks.iter().flat_map(|&block| source.insts(block)).for_each(|inst| self.values[inst] = None);
    }

    /// The copy of a block of the last region, if any edge reached it.
    pub fn block(&self, original: Block) -> Option<Block> {
        self.copies[original].block
    }

    /// The edges out of the last copy.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// Copies one instruction, not a phi or terminator, of `source` or else of the emitter's own function.
    #[inline]
    pub fn clone_inst<'a>(&mut self, source: Option<&Body>, inst: Inst, out: &mut impl Emit<'a>) -> Value {
        let builder = out.builder();
        let from = source.unwrap_or(builder.body);
        let mut operands = std::mem::take(&mut self.operands);
        operands.clear();
        operands.extend(from.operands(inst).iter().map(|&operand| self.get(operand)));
        let data = from[inst];
        builder.location = from.location(inst);
        let copy = if data.op.is_debug() { builder.emit(data, &operands) } else { out.emit(data, &operands) };
        self.operands = operands;
        self.set(inst, copy);
        copy
    }

    /// Copies `region`, blocks in reverse post-order that control enters only through the first.
    ///
    /// That one is copied, without its phis, to the end of the emitter's current block, which must be unfinished.
    /// The others are listed after it. Returns the last.
    pub fn clone_region<'a>(&mut self, source: Option<&Body>, region: &[Block], out: &mut impl Emit<'a>) -> Block {
        let mut last = {
            let builder = out.builder();
            builder.body.block_at(builder.cursor)
        };
        self.edges.clear();
        for (position, &block) in region.iter().enumerate() {
            self.copies[block] =
                BlockCopy { position: Some(position), block: (position == 0).then_some(last), ..BlockCopy::default() };
        }
        let mut insts = Vec::new();
        for (position, &block) in region.iter().enumerate() {
            let Some(copy) = self.block(block) else { continue };
            out.builder().body.move_block_after(copy, last);
            out.move_to_end(copy);
            last = copy;
            insts.clear();
            insts.extend(source.unwrap_or(out.builder().body).insts_with_debug(block));
            for &inst in &insts {
                match source.unwrap_or(out.builder().body)[inst].op {
                    Op::Phi if position == 0 => {}
                    Op::Phi => self.clone_phi(source, inst, position, out),
                    op if op.is_terminator() => self.clone_terminator(source, inst, out),
                    _ => _ = self.clone_inst(source, inst, out),
                }
            }
        }
        self.close_phis(source, out.builder().body);
        region.iter().for_each(|&block| self.copies[block].position = None);
        last
    }

    fn clone_phi<'a>(&mut self, source: Option<&Body>, phi: Inst, position: usize, out: &mut impl Emit<'a>) {
        let builder = out.builder();
        let from = source.unwrap_or(builder.body);
        let awaits_back_edge = from.incoming(phi).any(|(_, block)| self.copies[block].position >= Some(position));
        let sources = &self.copies[from.block_of(phi)].sources;
        let mut values = sources.iter().map(|&block| from.incoming_from(phi, block).map(|value| self.get(value)));
        let first = values.next().flatten();
        let value = first.filter(|_| !awaits_back_edge && values.all(|value| value == first)).unwrap_or_else(|| {
            let from = source.unwrap_or(builder.body);
            let (data, location) = (from[phi], from.location(phi));
            builder.location = location;
            let copy = builder.insert(data, &[]);
            self.open_phis.push((phi, copy));
            copy.into()
        });
        self.set(phi, value);
    }

    fn close_phis(&mut self, source: Option<&Body>, body: &mut Body) {
        for (phi, copy) in std::mem::take(&mut self.open_phis) {
            let from = source.unwrap_or(body);
            let edge = |&block: &Block| Some([self.get(from.incoming_from(phi, block)?), self.block(block)?.into()]);
            let operands: SmallVec<[Value; 8]> =
                self.copies[from.block_of(phi)].sources.iter().filter_map(edge).flatten().collect();
            body.push_operands(copy, &operands);
        }
    }

    fn clone_terminator<'a>(&mut self, source: Option<&Body>, terminator: Inst, out: &mut impl Emit<'a>) {
        let builder = out.builder();
        let from = source.unwrap_or(builder.body);
        let (original, mut data) = (from.block_of(terminator), from[terminator]);
        let mut operands: SmallVec<[Value; 4]> =
            from.operands(terminator).iter().map(|&operand| self.get(operand)).collect();
        builder.location = from.location(terminator);
        if let Some(target) = taken_target(builder.cx, data.op, &operands).filter(|_| !self.keeps_branches) {
            (data, operands) = (InstData::new(Op::Br, Type::VOID), SmallVec::from_slice(&[target.into()]));
        }
        let Cursor::End(here) = builder.cursor else { unreachable!("a region is copied to the ends of blocks") };
        for operand in &mut operands {
            let Some(target) = operand.as_block() else { continue };
            let copy = &mut self.copies[target];
            if copy.position > Some(0) {
                copy.sources.push(original);
                *operand = (*copy.block.get_or_insert_with(|| builder.body.insert_block_after(here))).into();
            } else {
                self.edges.push(Edge { original, source: here, target });
            }
        }
        builder.insert(data, &operands);
    }
}

/// Where a conditional branch or switch goes, if its first operand is a known constant.
#[inline]
pub fn taken_target(cx: &Context, op: Op, operands: &[Value]) -> Option<Block> {
    match (op, operands) {
        (Op::CondBr, &[condition, if_true, _]) if condition == Const::TRUE => if_true.as_block(),
        (Op::CondBr, &[condition, _, if_false]) if condition == Const::FALSE => if_false.as_block(),
        (Op::Switch, [selector, default, cases @ ..]) if cx.bits(*selector).is_some() => {
            let case = cases.as_chunks().0.iter().find(|[constant, _]| constant == selector);
            case.map_or(default, |[_, target]| target).as_block()
        }
        _ => None,
    }
}
