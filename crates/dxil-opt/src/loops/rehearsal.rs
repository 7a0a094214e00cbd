//! Running a loop on its constants alone, to learn how many rounds it takes and how much code they come to.
//!
//! This needs no model of induction variables: it works for any loop whose exits constants decide, be it by
//! counting, halving or a table.

use dxil_analysis::{FunctionUnit, Loop, Loops, Ranges, is_break_guard};
use dxil_ir::handle::SecondaryMap;
use dxil_ir::{BinaryOp, Block, Body, Context, Inst, Op, Value, taken_target};
use smallvec::SmallVec;

use crate::floats::FloatMode;
use crate::fold::fold;

/// How many instructions deep a condition is looked into.
const CONDITION_DEPTH: u32 = 4;

/// The most that a loop may come to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    pub rounds: u32,
    /// The weight of the instructions that do not fold away.
    pub size: i64,
}

/// The first round that may leave the loop, and the last that may start, counted from one.
struct Rounds {
    first_exit: Option<u32>,
    last: u32,
}

/// What the rehearsal knows in the current round. It is kept between loops only to spare the allocations.
#[derive(Default)]
pub(super) struct Rehearsal {
    /// Whether a branch also counts as decided when one side of `&&`, or a value's range, decides it.
    pub is_thorough: bool,
    /// Whether it is then also known that the guard of a `break` holds. Copies of the loop would not know that.
    pub trusts_guards: bool,
    values: SecondaryMap<Inst, Option<Value>>,
    /// The sources of the edges that can be taken into each block.
    sources: SecondaryMap<Block, SmallVec<[Block; 2]>>,
}

impl Rehearsal {
    /// How many rounds start, if the loop certainly ends within the budget.
    pub fn rounds(&mut self, unit: &mut FunctionUnit<'_>, loops: &Loops, of: Loop, budget: Budget) -> Option<u32> {
        let rounds = self.play(unit, loops, of, budget);
        self.clear(unit, loops, of);
        rounds.map(|rounds| rounds.last)
    }

    /// What these values of the loop are when it ends: constants, if constants decide when that is.
    pub fn final_values(
        &mut self,
        unit: &mut FunctionUnit<'_>,
        loops: &Loops,
        of: Loop,
        budget: Budget,
        values: &[Value],
    ) -> Vec<Value> {
        let is_certain =
            self.play(unit, loops, of, budget).is_some_and(|rounds| rounds.first_exit == Some(rounds.last));
        let last = values.iter().map(|&value| if is_certain { self.known(value) } else { value }).collect();
        self.clear(unit, loops, of);
        last
    }

    fn clear(&mut self, unit: &FunctionUnit<'_>, loops: &Loops, of: Loop) {
        for &block in loops.blocks(of) {
            self.sources[block].clear();
            unit.body.insts(block).for_each(|inst| self.values[inst] = None);
        }
    }

    #[inline]
    fn known(&self, value: Value) -> Value {
        value.as_inst().and_then(|inst| self.values[inst]).unwrap_or(value)
    }

    /// What a condition is in this round, although not all that it depends on is known.
    fn truth(&self, cx: &Context, body: &Body, condition: Value, depth: u32) -> Option<bool> {
        if let Some(bits) = cx.bits(self.known(condition)) {
            return Some(bits != 0);
        }
        if self.trusts_guards && is_break_guard(cx, body, condition) {
            return Some(true);
        }
        let truth = |part| self.truth(cx, body, part, depth.checked_sub(1)?);
        match body.definition(condition)? {
            (Op::Binary(op @ (BinaryOp::And | BinaryOp::Or)), &[a, b]) => {
                let decisive = op == BinaryOp::Or;
                [a, b].into_iter().any(|part| truth(part) == Some(decisive)).then_some(decisive)
            }
            (Op::Select, &[choice, a, b]) => match truth(choice) {
                Some(is_first) => truth(if is_first { a } else { b }),
                None => truth(a).filter(|&first| truth(b) == Some(first)),
            },
            (Op::Compare(predicate), &[a, b]) if !predicate.is_float() => {
                let (ranges, ty) = (Ranges { cx, body, threads: None }, cx.types.scalar(cx.type_of(body, a))?);
                ranges.of(self.known(a), ty).decide(predicate, ranges.of(self.known(b), ty))
            }
            _ => None,
        }
    }

    /// What an instruction that does not fold adds to this round's code.
    fn weight(&self, body: &Body, inst: Inst) -> i64 {
        let names_local_element = |address: Value| match body.definition(address) {
            Some((Op::Gep, [base, indices @ ..])) => {
                matches!(body.definition(*base), Some((Op::Alloca(_), _)))
                    && indices.iter().all(|&index| self.known(index).is_const())
            }
            _ => false,
        };
        match (body[inst].op, body.operands(inst)) {
            // Such accesses mostly turn into plain values.
            (Op::Gep, _) if names_local_element(inst.into()) => 0,
            (Op::Load(_) | Op::Store(_), &[address, ..]) if names_local_element(address) => 0,
            // A call stands for several machine instructions, which set up its arguments.
            (Op::Call(_), arguments) => arguments.len() as i64 + 1,
            _ => 1,
        }
    }

    fn play(&mut self, unit: &mut FunctionUnit<'_>, loops: &Loops, of: Loop, mut budget: Budget) -> Option<Rounds> {
        let (mode, header) = (FloatMode::of(unit), loops.header(of));
        let (cx, body) = (&mut *unit.cx, &*unit.body);
        self.sources[header] = loops.entries(body, of).collect();
        let (mut first_exit, mut operands) = (None, Vec::new());
        for round in 1..=budget.rounds {
            let mut has_decided = false;
            for &block in loops.blocks(of) {
                let sources = std::mem::take(&mut self.sources[block]);
                if sources.is_empty() {
                    continue;
                }
                let is_inner_header = block != header && loops.headed_by(block).is_some();
                let entering = |phi| {
                    let mut values =
                        sources.iter().map(|&source| body.incoming_from(phi, source).map(|value| self.known(value)));
                    let first = values.next().flatten().filter(|value| value.is_const() && !is_inner_header);
                    (phi, first.filter(|_| values.all(|value| value == first)))
                };
                for (phi, value) in body.phis(block).map(entering).collect::<SmallVec<[_; 16]>>() {
                    self.values[phi] = value;
                }
                for inst in body.insts(block).filter(|&inst| body[inst].op != Op::Phi) {
                    let (op, known) = (body[inst].op, body.operands(inst).iter().map(|&it| self.known(it)));
                    let may_fold = op.is_terminator() || known.clone().all(Value::is_const);
                    if may_fold {
                        operands.clear();
                        operands.extend(known);
                    }
                    if !op.is_terminator() {
                        let folded = may_fold.then(|| fold(cx, body, mode, &body[inst], &operands));
                        self.values[inst] = folded.flatten().map(Value::from);
                        budget.size -= if self.values[inst].is_none() { self.weight(body, inst) } else { 0 };
                        continue;
                    }
                    let taken = taken_target(cx, op, &operands).or_else(|| {
                        let (true, Op::CondBr) = (self.is_thorough, op) else { return None };
                        operands[2 - usize::from(self.truth(cx, body, operands[0], CONDITION_DEPTH)?)].as_block()
                    });
                    has_decided |= taken.is_some();
                    budget.size -= i64::from(taken.is_none() && op != Op::Br);
                    for target in body.successors(block).filter(|&target| taken.is_none_or(|taken| taken == target)) {
                        let is_inner_back_edge = target != header
                            && loops.headed_by(target).is_some_and(|inner| loops.contains(inner, block));
                        if !loops.contains(of, target) {
                            first_exit.get_or_insert(round);
                        } else if !is_inner_back_edge {
                            self.sources[target].push(block);
                        }
                    }
                }
                if budget.size < 0 {
                    return None;
                }
            }
            if self.sources[header].is_empty() {
                return Some(Rounds { first_exit, last: round });
            }
            // A test such as `i < n && i < 4` decides nothing before the last round.
            let is_counting = self.is_thorough && body.phis(header).any(|phi| self.values[phi].is_some());
            if !has_decided && !is_counting {
                return None;
            }
        }
        None
    }
}
