//! Sparse conditional constant propagation (Wegman and Zadeck).
//!
//! Every value is assumed constant and every edge dead until shown otherwise, which finds what a sweep cannot:
//!
//! ```text
//! %x = phi i32 [ 1, %entry ], [ %y, %loop ]      ; always 1
//! %y = mul i32 %x, %x                            ; so always 1 as well
//! ```

use dxil_analysis::{FunctionUnit, Group, Pass, Run};
use dxil_ir::handle::{EntitySet, SecondaryMap};
use dxil_ir::{Block, Body, Const, Context, Inst, Op, Type, Use, Value, ValueKind, taken_target};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::edit::{brought_by, place_of, replace};
use crate::floats::FloatMode;
use crate::fold::fold;
use crate::simplify::{Powers, sweep};

pub(crate) static SCCP: Pass = Pass {
    name: "sccp",
    group: Group::Core,
    summary: "Finds the values that are constant on all paths that can run, through loops too",
    options: &[],
    run: Run::Function(sccp),
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Unreached,
    Constant(Const),
    Varying,
}

impl State {
    fn meet(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unreached, state) | (state, Self::Unreached) => state,
            _ if self == other => self,
            _ => Self::Varying,
        }
    }
}

pub(crate) fn sccp(unit: &mut FunctionUnit<'_>) {
    let mode = FloatMode::of(unit);
    let mut solver = Solver {
        cx: unit.cx,
        body: unit.body,
        mode,
        states: SecondaryMap::new(),
        reached: EntitySet::new(),
        edges: FxHashSet::default(),
        pending: Vec::new(),
    };
    solver.reach(unit.body.entry());
    while let Some(task) = solver.pending.pop() {
        match task {
            Task::Evaluate(inst) => solver.visit(inst),
            Task::Meet(phi, value) => solver.lower(phi, solver.state(value)),
        }
    }
    let states = solver.states;
    for (inst, &state) in states.iter() {
        if let State::Constant(constant) = state {
            replace(unit.cx, unit.body, inst, constant.into());
        }
    }
    sweep(unit, Powers::BRANCHES);
}

struct Solver<'a> {
    cx: &'a mut Context,
    body: &'a Body,
    mode: FloatMode,
    states: SecondaryMap<Inst, State>,
    reached: EntitySet<Block>,
    edges: FxHashSet<(Block, Block)>,
    pending: Vec<Task>,
}

enum Task {
    Evaluate(Inst),
    /// A phi takes this value by an edge that can run. Its other edges, of which it may have many, need no new look.
    Meet(Inst, Value),
}

impl Solver<'_> {
    fn state(&self, value: Value) -> State {
        match value.kind() {
            ValueKind::Inst(inst) => self.states[inst],
            ValueKind::Const(constant) => State::Constant(constant),
            _ => State::Varying,
        }
    }

    fn reach(&mut self, block: Block) {
        let (body, start) = (self.body, self.pending.len());
        if self.reached.insert(block) {
            self.pending.extend(body.insts(block).filter(|&inst| body[inst].op != Op::Phi).map(Task::Evaluate));
            self.pending[start..].reverse();
        }
    }

    fn follow(&mut self, source: Block, target: Block) {
        if self.edges.insert((source, target)) {
            self.reach(target);
            let open = self.body.phis(target).filter(|&phi| self.states[phi] != State::Varying);
            self.pending.extend(open.map(|phi| Task::Meet(phi, brought_by(self.body, phi, source))));
        }
    }

    fn visit(&mut self, inst: Inst) {
        let (body, block) = (self.body, self.body.block_of(inst));
        let operands = body.operands(inst);
        if self.states[inst] == State::Varying || operands.iter().any(|&it| self.state(it) == State::Unreached) {
            return;
        }
        let known = |&operand: &Value| {
            if let State::Constant(constant) = self.state(operand) { constant.into() } else { operand }
        };
        let known: SmallVec<[Value; 8]> = operands.iter().map(known).collect();
        let state = match (body[inst].op, &known[..]) {
            (op, _) if op.is_terminator() => {
                let taken = taken_target(self.cx, op, &known);
                let open = body.successors(block).filter(|&target| taken.is_none_or(|taken| taken == target));
                return open.for_each(|target| self.follow(block, target));
            }
            (Op::Select, &[condition, a, b]) if self.cx.bits(condition).is_some() => {
                self.state(if condition == Const::TRUE { a } else { b })
            }
            _ if body[inst].ty == Type::VOID => State::Varying,
            _ => fold(self.cx, body, self.mode, &body[inst], &known).map_or(State::Varying, State::Constant),
        };
        self.lower(inst, state);
    }

    /// Meets what is known of `inst` with `state`, and tells its users if that is news.
    fn lower(&mut self, inst: Inst, state: State) {
        let (body, state) = (self.body, self.states[inst].meet(state));
        if state == std::mem::replace(&mut self.states[inst], state) {
            return;
        }
        let task = |site @ Use { user, .. }| match (body[user].op, body.block_of(user)) {
            (Op::Phi, join) => {
                self.edges.contains(&(place_of(body, site), join)).then_some(Task::Meet(user, inst.into()))
            }
            (_, block) => self.reached.contains(block).then_some(Task::Evaluate(user)),
        };
        self.pending.extend(body.uses(inst).filter_map(task));
    }
}
