//! The code of a function, in one walk: blocks, operands, dominance and phis.

use smallvec::SmallVec;

use super::constants::ConstantTypes;
use super::locations::Scopes;
use super::metadata::Graph;
use super::{Check, Errors, attachments, attributes, ensure, loops, operations};
use crate::graph::Dominators;
use crate::{Block, Body, Context, Extras, Func, Inst, InstData, Op, Type, Value, ValueKind, limits};

pub fn check_body<'a>(
    func: Func,
    body: &'a Body,
    constants: &'a ConstantTypes<'a>,
    graph: &mut Graph<'a>,
    errors: &mut Errors<'a>,
) {
    let cx = errors.cx;
    let mut fail = |inst: Option<Inst>, problem: &str| match inst {
        Some(inst) => errors.push(Some(func), Some(inst), format_args!("{}: {problem}", body[inst].op.name())),
        None => errors.push(Some(func), None, problem),
    };
    for &(_, node) in &cx.extras[cx.globals[func].extras].attachments {
        graph.check_attached(node).unwrap_or_else(|problem| fail(None, problem));
    }
    let Some(entry) = body.blocks().next() else { return fail(None, "a definition must have a block") };
    if let Some(jump) = body.users(entry).next() {
        fail(Some(jump), "it leads to the entry block");
    }

    let mut walk = Walk {
        cx,
        body,
        constants,
        scopes: Scopes::new(func),
        graph,
        returns: cx.signature(func).0,
        dominators: body.next_block(entry).map(|_| Dominators::new(body)),
        passed: vec![None; body.inst_bound()],
        types: Vec::new(),
        sources: Vec::new(),
    };
    for block in body.blocks() {
        walk.sources.clear();
        let mut previous: Option<Inst> = None;
        for inst in body.insts_with_debug(block) {
            let checked = walk.check_place(previous, inst).and_then(|()| walk.check_inst(block, inst));
            checked.unwrap_or_else(|problem| fail(Some(inst), problem));
            walk.passed[inst.index()] = Some((block, body[inst].ty));
            previous = Some(inst);
        }
        if body.try_terminator(block).is_none() {
            fail(previous, "the block has no terminator");
        }
    }
    if walk.dominators.is_some_and(|dominators| loops::nest_too_deeply(body, &dominators)) {
        fail(None, &format!("its loops are nested more than {} levels deep", limits::LOOP_NESTING));
    }
}

struct Walk<'a, 'g> {
    cx: &'a Context,
    body: &'a Body,
    constants: &'a ConstantTypes<'a>,
    graph: &'g mut Graph<'a>,
    scopes: Scopes,
    returns: Type,
    /// A single block needs none.
    dominators: Option<Dominators>,
    /// The block and type of each instruction that the walk has passed.
    passed: Vec<Option<(Block, Type)>>,
    /// The operand types of the present instruction.
    types: Vec<Type>,
    /// The sorted predecessors of the present block, once a phi has asked.
    sources: Vec<Block>,
}

impl Walk<'_, '_> {
    #[inline]
    fn check_place(&self, previous: Option<Inst>, inst: Inst) -> Check {
        let Some(previous) = previous.map(|previous| self.body[previous].op) else { return Ok(()) };
        ensure(!previous.is_terminator(), "it follows a terminator")?;
        ensure(!matches!(self.body[inst].op, Op::Phi) || matches!(previous, Op::Phi), "phis must start their block")
    }

    #[inline]
    fn check_inst(&mut self, block: Block, inst: Inst) -> Check {
        let (cx, data, operands) = (self.cx, &self.body[inst], self.body.operands(inst));
        ensure(data.ty.index() < cx.types.all().len(), "its type belongs to another module")?;
        // A phi reads its operands elsewhere, and a debug record may name a value that is not there yet.
        let reads_here = !matches!(data.op, Op::Phi | Op::Debug(..));
        if let (Op::Binary(op), &[left, right]) = (data.op, operands) {
            // Most instructions are these, and their types need no list.
            operations::binary(
                &cx.types,
                data,
                op,
                [self.type_in(block, left, reads_here)?, self.type_in(block, right, reads_here)?],
            )?;
        } else {
            self.types.clear();
            for &operand in operands {
                self.types.push(self.type_in(block, operand, reads_here)?);
            }
            operations::check(cx, data, operands, &self.types)?;
        }
        match data.op {
            Op::Phi => self.check_phi(block, inst)?,
            Op::Call(callee) => self.check_callee(callee, operands)?,
            Op::Debug(kind, callee) => {
                let is_intrinsic = cx.globals.contains_function(callee) && cx.globals[callee].name() == kind.name();
                ensure(is_intrinsic, "a debug record must call its intrinsic")?;
                self.graph.check_record(self.body, inst)?;
            }
            Op::Ret => {
                let fits = self.types[..] == [self.returns][..usize::from(self.returns != Type::VOID)];
                ensure(fits, "it does not return the function's result type")?;
            }
            _ => {}
        }
        if data.extras != Extras::NONE {
            self.check_extras(data)?;
        }
        self.body.location(inst).map_or(Ok(()), |location| self.scopes.check(self.graph, location))
    }

    /// The type of an operand of an instruction in `block`.
    #[inline(always)]
    fn type_in(&self, block: Block, operand: Value, reads_here: bool) -> Result<Type, &'static str> {
        match (operand.as_inst().and_then(|source| self.passed[source.index()]), operand.as_const()) {
            (Some((home, ty)), _) if home == block => Ok(ty),
            (_, Some(constant)) => self.constants.get(constant),
            _ => self.operand_type(operand, reads_here.then_some(block)),
        }
    }

    /// The type of an operand that is not from earlier in the block of its `reader`.
    fn operand_type(&self, operand: Value, reader: Option<Block>) -> Result<Type, &'static str> {
        let body = self.body;
        match operand.kind() {
            ValueKind::Const(constant) => self.constants.get(constant),
            ValueKind::Inst(source) => {
                ensure(body.contains(source), "it uses a removed instruction")?;
                let home = body.block_of(source);
                let is_there = |reader| home != reader && self.dominates(home, reader) || !self.is_reachable(reader);
                ensure(reader.is_none_or(is_there), "an operand's definition does not dominate it")?;
                let ty = body[source].ty;
                ensure(ty.index() < self.cx.types.all().len() && ty != Type::VOID, "an operand has no value")
                    .map(|()| ty)
            }
            ValueKind::Arg(arg) => Ok(body.arg_type(arg)),
            ValueKind::Block(block) => {
                let exists = block.index() < body.block_bound() && body.contains_block(block);
                ensure(exists, "it names a removed block").map(|()| Type::LABEL)
            }
            ValueKind::Meta(_) => Ok(Type::METADATA),
        }
    }

    #[inline]
    fn dominates(&self, dominator: Block, block: Block) -> bool {
        self.dominators.as_ref().is_none_or(|tree| tree.dominates(dominator, block))
    }

    fn is_reachable(&self, block: Block) -> bool {
        self.dominators.as_ref().is_none_or(|tree| tree.is_reachable(block))
    }

    fn check_phi(&mut self, block: Block, phi: Inst) -> Check {
        if self.sources.is_empty() {
            self.sources.extend(self.body.predecessors(block));
            self.sources.sort_unstable();
        }
        let mut edges: SmallVec<[(Block, Value); 8]> = SmallVec::new();
        for (value, source) in self.body.incoming(phi) {
            let is_there = |inst| self.dominates(self.body.block_of(inst), source) || !self.is_reachable(source);
            ensure(value.as_inst().is_none_or(is_there), "a value's definition does not dominate its edge")?;
            edges.push((source, value));
        }
        edges.sort_unstable();
        let listed = edges.iter().map(|(source, _)| source);
        ensure(listed.eq(&self.sources), "it must list each edge into its block once")?;
        let agree = edges.windows(2).all(|pair| pair[0].0 != pair[1].0 || pair[0].1 == pair[1].1);
        ensure(agree, "it has two values for one predecessor")
    }

    #[inline]
    fn check_callee(&self, callee: Func, args: &[Value]) -> Check {
        let cx = self.cx;
        ensure(cx.globals.contains_function(callee), "it calls a removed function")?;
        let Some(intrinsic) = cx.globals[callee].name().strip_prefix("llvm.") else { return Ok(()) };
        ensure(args.iter().all(|arg| arg.as_meta().is_none()), "only debug records take metadata")?;
        let fits = match (intrinsic.split('.').next(), args) {
            (Some("lifetime"), &[size, _]) => cx.bits(size).is_some(),
            (Some("ctlz" | "cttz"), &[_, zero_is_undef]) => cx.bits(zero_is_undef).is_some(),
            (Some("memcpy" | "memmove" | "memset"), &[.., align, volatile]) => {
                cx.bits(align).is_some_and(|align| align.count_ones() <= 1) && cx.bits(volatile).is_some()
            }
            _ => true,
        };
        ensure(fits, "the intrinsic's size, alignment or flag must be a fitting constant")
    }

    fn check_extras(&mut self, data: &InstData) -> Check {
        let (cx, extras) = (self.cx, &self.cx.extras[data.extras]);
        match data.op {
            Op::Call(_) => attributes::check(cx, extras.call_attributes, data.ty, &self.types)?,
            Op::Debug(_, callee) => attributes::check(cx, extras.call_attributes, data.ty, cx.signature(callee).1)?,
            _ => ensure(cx.attributes[extras.call_attributes].is_empty(), "only calls have attributes")?,
        }
        extras.attachments.iter().try_for_each(|&(kind, node)| {
            ensure(kind.index() < cx.metadata.attachment_kinds().len(), "an attachment's kind is not registered")?;
            self.graph.check_attached(node)?;
            attachments::check(cx, data, cx.metadata.attachment_name(kind), node)
        })
    }
}
