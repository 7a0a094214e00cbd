//! Cutting a function into runs of straight code, each with the steps and values of its record.
//!
//! A record is written whole, at the end of its run. So a run also ends before whatever may not come back, such as
//! `discard`, and before a call whose own records have to follow it.

use std::cell::LazyCell;

use dxil_ir::{Body, Context, Func, Inst, Op, Type, Value};
use dxil_shader::{DxCall, DxOp};
use foldhash::HashSet;

use super::annotate::{Annotations, Index, Registers};
use super::memory::Route;
use super::{Action, Block, Source, Step, ValueType};
use crate::markers;
use crate::tool::Tool;

/// A run of straight code.
pub(super) struct Segment {
    pub block: Block,
    /// What its record holds: scalars, or lanes of vectors.
    pub values: Vec<(Value, Option<u16>)>,
    /// The instruction before which the record is written.
    pub end: Inst,
}

/// The segments of a function, in layout order, none with more than `max_values`.
pub(super) fn of(tool: &mut Tool<'_>, func: Func, max_values: usize) -> Vec<Segment> {
    let annotations = Annotations::new(&mut tool.shader.module.cx);
    let (cx, bodies) = (&tool.shader.module.cx, &tool.shader.module.bodies);
    let (body, number_of) = (&bodies[func], |inst| tool.numbering.get(func, inst));
    let mut cutter = Cutter {
        cx,
        body,
        annotations,
        ray_queries: ray_queries(cx, body),
        max_values,
        first: None,
        steps: Vec::new(),
        values: Vec::new(),
        segments: Vec::new(),
    };
    // Only a store with a computed index names another instruction.
    let by_number = LazyCell::new(|| {
        let mut all: Vec<_> = body.all_insts().filter_map(|inst| Some((number_of(inst)?, inst))).collect();
        all.sort_unstable();
        all
    });
    let find = |number| by_number.binary_search_by_key(&number, |&(own, _)| own).ok().map(|at| by_number[at].1);
    for block in body.blocks() {
        for inst in body.insts_with_debug(block) {
            let Some(number) = number_of(inst) else { continue };
            let operation = DxCall::of(cx, body, inst).map(|call| call.op);
            let ends_invocation = matches!(operation, Some(DxOp::IgnoreHit | DxOp::AcceptHitAndEndSearch));
            let is_local_call = matches!(body[inst].op, Op::Call(callee) if bodies.get(callee).is_some());
            cutter.start_at(inst, number);
            if ends_invocation || is_local_call || matches!(operation, Some(DxOp::Discard | DxOp::ReportHit)) {
                cutter.steps.push(Step { instruction: number, action: Action::Visit });
                cutter.cut_before(inst);
                if ends_invocation {
                    break;
                }
                cutter.assign(inst, number);
            } else if !cutter.assign(inst, number) {
                cutter.other(inst, number, find);
            }
        }
        cutter.cut_before(body.terminator(block));
    }
    cutter.segments
}

struct Cutter<'a> {
    cx: &'a Context,
    body: &'a Body,
    annotations: Annotations,
    ray_queries: HashSet<Inst>,
    max_values: usize,
    /// What there is of the present segment.
    first: Option<u32>,
    steps: Vec<Step>,
    values: Vec<(Value, Option<u16>)>,
    segments: Vec<Segment>,
}

impl Cutter<'_> {
    /// Makes sure that a segment is open, and has room for the result of `inst`.
    fn start_at(&mut self, inst: Inst, number: u32) {
        let lanes = self.cx.types.vector_len(self.body[inst].ty).unwrap_or(1) as usize;
        if self.first.is_some()
            && self.values.len() + lanes > self.max_values
            && !matches!(self.body[inst].op, Op::Phi | Op::Debug(..))
        {
            self.cut_before(inst);
        }
        self.first.get_or_insert(number);
    }

    fn cut_before(&mut self, end: Inst) {
        if let Some(first) = self.first.take() {
            let block = Block { first, steps: std::mem::take(&mut self.steps) };
            self.segments.push(Segment { block, values: std::mem::take(&mut self.values), end });
        }
        // A call's result has no record to go in if only other instrumentation follows it.
        self.steps.clear();
        self.values.clear();
    }

    fn value_type(&self, value: Value) -> Option<ValueType> {
        ValueType::of(self.cx.types.scalar(self.cx.types.lane(self.cx.type_of(self.body, value)))?)
    }

    /// Adds the steps that record the result of `inst`, and answers whether it has one to record.
    fn assign(&mut self, inst: Inst, instruction: u32) -> bool {
        let (cx, body, value) = (self.cx, self.body, Value::from(inst));
        let (Some(ty), Some(base)) = (self.value_type(value), self.annotations.register(cx, body[inst])) else {
            return false;
        };
        if markers::is_stop(cx, body, inst) || self.ray_queries.contains(&inst) {
            self.steps.push(Step { instruction, action: Action::Visit });
            return true;
        }
        let lanes = cx.types.vector_len(body[inst].ty);
        for lane in 0..lanes.unwrap_or(1) {
            self.steps.push(Step { instruction, action: Action::Assign { ty, register: base.wrapping_add(lane) } });
            self.values.push((value, lanes.map(|_| lane as u16)));
        }
        true
    }

    fn other(&mut self, inst: Inst, instruction: u32, find: impl Fn(u32) -> Option<Inst>) {
        let (cx, body) = (self.cx, self.body);
        let action = match body[inst].op {
            Op::Ret => Some(Action::Return),
            Op::Store(_) => self.store(inst, find).or_else(|| {
                let is_to_parameter = Route::to(cx, body, body.operands(inst)[0]).base.as_arg().is_some();
                is_to_parameter.then_some(Action::Visit)
            }),
            Op::Call(_) if body[inst].ty == Type::VOID => Some(Action::Visit),
            op => op.is_terminator().then_some(Action::Visit),
        };
        self.steps.extend(action.map(|action| Step { instruction, action }));
    }

    fn store(&mut self, store: Inst, find: impl Fn(u32) -> Option<Inst>) -> Option<Action> {
        let (cx, body) = (self.cx, self.body);
        let (Registers { base, count }, index) = self.annotations.write(cx, body[store])?;
        let value = body.operands(store)[1];
        let register = value.as_inst().and_then(|inst| self.annotations.register(cx, body[inst]));
        let source = register.map(Source::Register).or(cx.bits(value).map(Source::Constant));
        let (ty, source) = (self.value_type(value)?, source.unwrap_or(Source::Undefined));
        match index {
            Index::Constant(index) => (index < count).then_some(Action::Store { ty, source, base, index }),
            Index::ResultOf(number) => {
                self.values.push((find(number).filter(|&it| body[it].ty == Type::I32)?.into(), None));
                Some(Action::StoreIndexed { ty, source, base, count })
            }
        }
    }
}

/// The handles of ray queries. They are integers, but a shader may not look at them.
pub(super) fn ray_queries(cx: &Context, body: &Body) -> HashSet<Inst> {
    const ALLOCATIONS: [DxOp; 2] = [DxOp::AllocateRayQuery, DxOp::AllocateRayQuery2];
    if ALLOCATIONS.iter().all(|op| cx.globals.function_named(&op.function_name(&cx.types, &[])).is_none()) {
        return HashSet::default();
    }
    let allocates = |&inst: &Inst| DxCall::of(cx, body, inst).is_some_and(|call| ALLOCATIONS.contains(&call.op));
    let (mut pending, mut handles) = (body.all_insts().filter(allocates).collect::<Vec<_>>(), HashSet::default());
    while let Some(handle) = pending.pop() {
        if handles.insert(handle) {
            pending.extend(body.users(handle).filter(|&user| matches!(body[user].op, Op::Phi | Op::Select)));
        }
    }
    handles
}
