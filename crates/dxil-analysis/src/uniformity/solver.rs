//! Narrows uniformity until it holds. Everything can narrow three times at most.

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::rc::Rc;

use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Block, Global, Inst, Op, Value};
use dxil_shader::{DxCall, spaces};

use super::joins::Joins;
use super::operations::Operations;
use super::{Extent, Subject, Uniformity};
use crate::{Analyses, ControlDependence, Dominators, Loop, Loops, pointer_roots};

pub(super) fn solve(subject: Subject<'_>, analyses: &mut Analyses, unknown: Extent) -> Uniformity {
    let Subject { facts, func, body, .. } = subject;
    let (dominators, loops) = (analyses.dominators(body), analyses.loops(body));
    let entry = facts.entry_points.iter().find(|entry| entry.function == Some(func));
    let start = if loops.is_reducible() { Extent::Group } else { Extent::Lane };
    let mut result = Uniformity {
        values: SecondaryMap::with_default(start),
        // Those of an entry point are a ray's payload and attributes.
        arguments: if entry.is_some() { Extent::Lane } else { unknown },
        blocks: SecondaryMap::with_default(start),
        exits: SecondaryMap::with_default(start),
        loops: Rc::clone(&loops),
    };
    if !loops.is_reducible() {
        return result;
    }
    result.values.resize(body.inst_bound());
    let mut solver = Solver {
        subject,
        operations: Operations { subject, entry, unknown },
        dominators: &dominators,
        loops: &loops,
        control: &ControlDependence::new(body, &analyses.post_dominators(body)),
        joins: &OnceCell::new(),
        joined: SecondaryMap::new(),
        statics: SecondaryMap::new(),
        all_statics: if entry.is_some() { Extent::Group } else { unknown },
        pending: VecDeque::with_capacity(body.instruction_count()),
        is_done: vec![false; body.inst_bound()],
        result,
    };
    dominators.pre_order().iter().flat_map(|&block| body.insts(block)).for_each(|inst| solver.prepare(inst));
    while let Some(inst) = solver.pending.pop_front() {
        solver.is_done[inst.index()] = true;
        solver.visit(inst);
    }
    solver.result
}

/// A variable that each thread has its own of.
#[derive(Clone, Default)]
struct Static {
    content: Extent,
    loads: Vec<Inst>,
}

struct Solver<'a> {
    subject: Subject<'a>,
    operations: Operations<'a>,
    dominators: &'a Dominators,
    loops: &'a Loops,
    control: &'a ControlDependence,
    joins: &'a OnceCell<Joins<'a>>,
    /// The threads that come to each block by the same edge.
    joined: SecondaryMap<Block, Extent>,
    statics: SecondaryMap<Global, Static>,
    /// What other functions leave of the uniformity of static variables.
    all_statics: Extent,
    pending: VecDeque<Inst>,
    /// Whether an instruction has been visited and is not pending again. Unreachable ones never are.
    is_done: Vec<bool>,
    result: Uniformity,
}

impl Solver<'_> {
    fn prepare(&mut self, inst: Inst) {
        let Subject { cx, body, .. } = self.subject;
        self.pending.push_back(inst);
        match body[inst].op {
            Op::Load(_) => pointer_roots(cx, body, body.operands(inst)[0], |root| {
                self.as_static(root).inspect(|&variable| self.statics[variable].loads.push(inst));
            }),
            Op::Call(callee) if !["dx.op.", "llvm."].iter().any(|it| cx.globals[callee].name().starts_with(it)) => {
                self.all_statics = self.all_statics.min(self.operations.unknown);
            }
            _ => {}
        }
    }

    fn as_static(&self, root: Value) -> Option<Global> {
        let cx = self.subject.cx;
        cx.as_global(root).filter(|&it| !cx.globals[it].constant && cx.globals[it].space() == spaces::THREAD)
    }

    fn visit(&mut self, inst: Inst) {
        let Subject { cx, body, .. } = self.subject;
        let (op, operands, block) = (body[inst].op, body.operands(inst), body.block_of(inst));
        let of = |value| self.result.at(body, value, block);
        let call = DxCall::from_parts(cx, op, operands);
        let mut extent = match call {
            Some(call) => self.operations.result(inst, call, of),
            None => operands.iter().map(|&operand| of(operand)).min().unwrap_or_default(),
        };
        match op {
            Op::Binary(binary) if extent == Extent::Lane => extent = self.operations.of_pixel_block(binary, operands),
            Op::Load(_) => pointer_roots(cx, body, operands[0], |root| {
                if let Some(variable) = self.as_static(root) {
                    extent = extent.min(self.statics[variable].content).min(self.all_statics);
                }
            }),
            Op::Store(_) => {
                self.write(operands[0], extent.min(self.result.blocks[block]));
                self.write(operands[1], Extent::Lane);
            }
            Op::AtomicRmw(..) | Op::CmpXchg { .. } => {
                extent = Extent::Lane;
                self.write(operands[0], extent);
            }
            Op::Call(callee) if call.is_some() || !cx.globals[callee].name().starts_with("llvm.lifetime.") => {
                extent = if call.is_some() { extent } else { extent.min(self.operations.unknown) };
                operands.iter().for_each(|&operand| self.write(operand, extent.min(self.result.blocks[block])));
            }
            Op::CondBr | Op::Switch => {
                let reaching = extent.min(self.result.blocks[block]);
                self.control.decided_by(block).iter().for_each(|&decided| self.narrow_block(decided, reaching));
                if extent < self.result.values[inst] {
                    self.fork(block, extent);
                }
            }
            _ => {}
        }
        self.narrow(inst, extent);
    }

    /// Notes a write through `target`, if that is a pointer to a thread's own memory.
    #[inline]
    fn write(&mut self, target: Value, extent: Extent) {
        let Subject { cx, body, .. } = self.subject;
        if extent == Extent::Group || cx.types.address_space(cx.type_of(body, target)) != Some(spaces::THREAD) {
            return;
        }
        pointer_roots(cx, body, target, |root| match (root.as_inst(), self.as_static(root)) {
            (Some(local), _) => self.narrow(local, extent),
            (_, Some(variable)) if extent < self.statics[variable].content => {
                self.statics[variable].content = extent;
                self.statics[variable].loads.clone().into_iter().for_each(|load| self.revisit(load));
            }
            _ => {}
        });
    }

    /// Follows threads that part at the end of `block` to where they meet, through each loop that they leave apart.
    fn fork(&mut self, block: Block, extent: Extent) {
        let (body, loops) = (self.subject.body, self.loops);
        let joins = self.joins.get_or_init(|| Joins::new(body, self.dominators, loops));
        let mut within = loops.of(block);
        let edges = body.successors(block).map(|target| (block, target));
        let mut escapes = joins.search(edges, within, |join| self.join(join, extent));
        while let Some(left) = within.filter(|&left| escapes && extent < self.result.exits[left]) {
            self.leave_apart(left, extent);
            within = loops.parent(left);
            escapes = joins.search(loops.exits(body, left), within, |join| self.join(join, extent));
        }
    }

    fn join(&mut self, block: Block, extent: Extent) {
        let body = self.subject.body;
        let chooses = |&phi: &Inst| body.incoming(phi).any(|(value, _)| value != body.operands(phi)[0]);
        if extent < self.joined[block] {
            self.joined[block] = extent;
            body.phis(block).filter(chooses).for_each(|phi| self.narrow(phi, extent));
        }
    }

    fn leave_apart(&mut self, left: Loop, extent: Extent) {
        let body = self.subject.body;
        self.result.exits[left] = extent;
        for &block in self.loops.blocks(left) {
            self.narrow_block(block, extent);
            for user in body.insts(block).flat_map(|inst| body.users(inst)) {
                if body.block_of(user) != block && !self.loops.contains(left, body.block_of(user)) {
                    self.revisit(user);
                }
            }
        }
    }

    #[inline]
    fn narrow(&mut self, inst: Inst, extent: Extent) {
        if extent < self.result.values[inst] {
            self.result.values[inst] = extent;
            self.subject.body.users(inst).for_each(|user| self.revisit(user));
        }
    }

    fn narrow_block(&mut self, block: Block, extent: Extent) {
        let body = self.subject.body;
        if extent < self.result.blocks[block] {
            self.result.blocks[block] = extent;
            let cares = |&inst: &Inst| matches!(body[inst].op, Op::Store(_) | Op::Call(_) | Op::CondBr | Op::Switch);
            body.insts(block).filter(cares).for_each(|inst| self.revisit(inst));
        }
    }

    #[inline]
    fn revisit(&mut self, inst: Inst) {
        if std::mem::take(&mut self.is_done[inst.index()]) {
            self.pending.push_back(inst);
        }
    }
}
