//! Which instructions show where in the source a shader is.
//!
//! Most do not: even at `-Od` the compiler moves what has no effect, and leaves its line on it. What stays in the
//! source's order is effects, branches, stepping markers, and an assignment whose value is computed right before it.
//!
//! ```text
//! %id = threadId()          line 30    moved up from its first use: no stop
//! %y = fmul %x, 2.0         line 7
//! store %y, %home_of_y                 line 7 assigns `y`: a stop, and one of the `assignments`
//! ```

use dxil_analysis::{Effects, Places};
use dxil_ir::{Body, Func, Inst, Op, Value};
use dxil_source::StatementKind;
use foldhash::HashSet;

use super::frames::Frames;
use super::{Place, Stop, StopKind, Symbols, Variable};
use crate::markers;
use crate::tool::Tool;
use crate::trace::annotate::{Annotations, Index};
use crate::trace::history::{Chain, Program};

/// How many conversions, none with a location, may stand between a value and its store.
const MAX_CONVERSIONS: usize = 4;

/// An instruction that has a place in the source.
#[derive(Clone)]
struct Located {
    inst: Inst,
    number: u32,
    place: Place,
    chain: Chain,
}

struct Finder<'a> {
    tool: &'a Tool<'a>,
    func: Func,
    body: &'a Body,
    annotations: Annotations,
    frames: &'a Frames,
    program: &'a Program,
    registers: &'a [Variable],
    symbols: &'a mut Symbols,
    /// Of the present block so far: what has a place, the stops, their stores, and the registers assigned since the
    /// last stop.
    located: Vec<Located>,
    stops: Vec<(Stop, Chain)>,
    assignments: Vec<u32>,
    assigned: HashSet<u32>,
    /// The first of the stores to one variable that have come in a row, and that variable.
    burst: Option<(u32, usize)>,
    /// A value that is stored to a register once more is only copied, as by `x = old`.
    stored: HashSet<(Inst, u32)>,
}

/// Adds the stops, assignments and merges of an annotated shader.
pub(super) fn add(
    tool: &Tool<'_>,
    annotations: Annotations,
    frames: &Frames,
    program: &Program,
    registers: &[Variable],
    symbols: &mut Symbols,
) {
    for (func, body) in tool.shader.module.bodies.iter() {
        let (located, stops, assignments, assigned, burst, stored) = Default::default();
        let mut finder = Finder {
            tool,
            func,
            body,
            annotations,
            frames,
            program,
            registers,
            symbols,
            located,
            stops,
            assignments,
            assigned,
            burst,
            stored,
        };
        for block in body.blocks() {
            body.insts(block).for_each(|inst| finder.visit(inst));
            finder.end_block();
        }
    }
}

impl Finder<'_> {
    fn locate(&self, inst: Inst) -> Option<Located> {
        let place = self.frames.place(self.body.location(inst).filter(|location| location.line != 0)?)?;

        let (number, chain) = (self.tool.numbering.get(self.func, inst)?, self.program.chain(place)?);
        (!self.tool.is_handle(self.func, inst)).then_some(Located { inst, number, place, chain })
    }

    fn visit(&mut self, inst: Inst) {
        let here = self.locate(inst);
        self.located.extend(here.clone());
        self.burst = self.burst.filter(|_| here.is_none());
        self.assignment(inst, here.is_some());
        if let Some(here) = here
            && let Some(kind) = self.kind_of(&here)
        {
            self.stop(here.number, &here, here.chain.len(), kind);
        }
    }

    fn kind_of(&self, here: &Located) -> Option<StopKind> {
        let (shader, body, inst) = (&self.tool.shader, self.body, here.inst);
        let (cx, is_optimized) = (&shader.module.cx, self.symbols.optimized);
        let Some(statement) = here.chain.last().and_then(|&level| self.program.statement(level)) else {
            return Some(StopKind::Effect);
        };
        let is_effect = match body[inst].op {
            Op::Call(callee) if shader.module.bodies.get(callee).is_some() => return Some(StopKind::Call),
            // An optimizer merges returns, and the line of any of them may be left.
            Op::Ret => !is_optimized || statement.kind == StatementKind::Plain,
            op if op.is_terminator() && body.successors(body.block_of(inst)).count() > 1 => {
                return (statement.kind == StatementKind::Condition).then_some(StopKind::Branch);
            }
            op if op.is_terminator() => !is_optimized && matches!(statement.kind, StatementKind::Jump(_)),
            _ if markers::is_stop(cx, body, inst) => true,
            _ => !(Effects::of(cx, &shader.facts, body, inst).writes - Places::THREAD).is_empty(),
        };
        is_effect.then_some(StopKind::Effect)
    }

    /// Adds a stop at the first `depth` levels of `at`, unless the last one says the same.
    fn stop(&mut self, instruction: u32, at: &Located, depth: usize, kind: StopKind) {
        let chain = Chain::from_slice(&at.chain[..depth]);
        let is_known = self.stops.last().is_some_and(|(last, known)| {
            *known == chain && (kind == last.kind && kind == StopKind::Effect || kind == StopKind::Value)
        });
        if !is_known {
            let callers = std::iter::successors(Some(at.place), |place| self.symbols.frames[place.frame].caller);
            let place = callers.take(at.chain.len() - depth + 1).last().unwrap_or(at.place);
            self.stops.push((Stop { instruction, place, kind }, chain));
            self.assigned.clear();
        }
    }

    /// Finds out what a store to a variable is.
    fn assignment(&mut self, store: Inst, is_located: bool) -> Option<()> {
        let (memory, index) = self.annotations.write(&self.tool.shader.module.cx, self.body[store])?;
        let number = self.tool.numbering.get(self.func, store)?;
        let register = memory.base.wrapping_add(if let Index::Constant(index) = index { index } else { 0 });
        let first = self.registers.partition_point(|variable| variable.register < register);
        let scalars = self.registers[first..].iter().take_while(|variable| variable.register == register);
        let variables: Vec<usize> = scalars.filter_map(|variable| Some(variable.scalar?.0)).collect();
        let burst = self.burst.filter(|(_, variable)| variables.contains(variable));
        let (start, _) = *self.burst.insert(burst.unwrap_or((number, *variables.first()?)));
        let origin = if is_located { store } else { self.origin(self.body.operands(store)[1])? };
        let is_new = self.stored.insert((origin, register));
        let assigns = |level| variables.iter().any(|&variable| self.program.assigns(level, variable));

        if self.body[origin].op == Op::Phi {
            let is_at_join = self.body.block_of(origin) == self.body.block_of(store)
                && self.located.iter().all(|it| self.body[it.inst].op == Op::Phi);
            self.symbols.merges.extend(is_at_join.then_some(number));
            return None;
        }
        let source = self.locate(origin)?;
        let Some(level) = source.chain.iter().rposition(|&level| assigns(level)) else {
            // A `select` that stands for a branch has the place of its condition.
            let is_merge = self.program.statement(*source.chain.last()?)?.kind == StatementKind::Condition;
            self.symbols.merges.extend((is_merge && is_new).then_some(number));
            return None;
        };
        let mut run = self.located.iter().rev().take_while(|it| it.chain.starts_with(&source.chain[..=level]));
        let last = self.located.last().filter(|_| is_new && run.any(|it| it.inst == origin))?.clone();
        // A callee may build its result in the caller's variable, and go on. Unoptimized code has a stop after it.
        let is_return =
            |&level| self.program.statement(level).is_some_and(|it| matches!(it.kind, StatementKind::Jump(_)));
        if !last.chain[level + 1..].iter().all(|callee| self.symbols.optimized && is_return(callee)) {
            return None;
        }
        if self.symbols.optimized && self.stops.last().is_none_or(|(stop, _)| stop.instruction < last.number) {
            // What a callee computes last is its result.
            self.stop(last.number, &last, last.chain.len(), StopKind::Value);
        }
        let is_indexed = variables.iter().any(|&variable| self.program.is_indexed(source.chain[level], variable));
        let is_another_element = is_indexed && !is_located && burst.is_none() && !self.assigned.is_empty();
        let is_again = matches!(index, Index::Constant(_)) && self.assigned.contains(&register);
        let is_repeated = self.symbols.optimized && (is_again || is_another_element);
        self.stop(
            if is_repeated { number } else { start },
            &last,
            level + 1,
            if is_repeated { StopKind::Repeat } else { StopKind::Value },
        );
        self.assigned.insert(register);
        self.assignments.push(number);
        Some(())
    }

    /// The instruction that computed a value, before what was added to store it.
    fn origin(&self, value: Value) -> Option<Inst> {
        let converted = |&inst: &Inst| {
            let is_added = self.body.location(inst).is_none() && !matches!(self.body[inst].op, Op::Phi | Op::Select);
            self.body.operands(inst).first().filter(|_| is_added)?.as_inst()
        };
        std::iter::successors(value.as_inst(), converted).take(MAX_CONVERSIONS).last()
    }

    fn end_block(&mut self) {
        // What both sides of a branch start with may have been moved in front of it.
        let branch = self.stops.last().filter(|(stop, _)| stop.kind == StopKind::Branch).map(|(_, it)| it.clone());
        let mut stops = std::mem::take(&mut self.stops).into_iter().peekable();
        while let Some((stop, chain)) = stops.next() {
            if branch.as_ref().is_some_and(|branch| self.program.is_chosen_by(&chain, branch)) {
                let own = stop.instruction..stops.peek().map_or(u32::MAX, |(next, _)| next.instruction);
                self.assignments.retain(|store| !own.contains(store));
            } else {
                self.symbols.stops.push(stop);
            }
        }
        self.symbols.assignments.append(&mut self.assignments);
        self.burst = None;
        self.located.clear();
        self.assigned.clear();
    }
}
