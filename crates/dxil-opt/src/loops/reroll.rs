//! Rerolling: a loop that was unrolled by hand gets its one short round back.
//!
//! ```text
//! for (i = 0; i < 64; i += 2) {
//!   sum += a[i];                        =>      for (i = 0; i != 64; i++) sum += a[i];
//!   sum += a[i + 1];
//! }
//! ```
//!
//! The loop has to be one block. Its effects are cut into equal parts, and so is the way from each phi to its next
//! value. It is rerolled if each part is what the first would be that many short rounds later.

use dxil_analysis::{
    Counter, Evolution, FunctionUnit, Group, Induction, OptionKind, Pass, PassOption, Ranges, Run, Term, Test,
};

use dxil_ir::{BinaryOp, Block, Body, Builder, Emit, Flags, Inst, Op, Predicate, Use, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::agenda::{Needs, reshape_loops};
use super::formulas::compute;
use super::shape::entry_and_latch;
use super::slice::keep_slice;
use crate::edit::{at_end, operand_insts, replace_some_uses};
use crate::hints::{LoopHint, loop_hint};

const MAX_INCREMENT: PassOption = PassOption {
    name: "max-reroll-increment",
    kind: OptionKind::Int(2048),
    summary: "The largest step that a loop's counter may have",
};

pub(crate) static REROLL: Pass = Pass {
    name: "loop-reroll",
    group: Group::Catalogue,
    summary: "Rolls the repeated parts of a partly unrolled loop back into one",
    options: &[MAX_INCREMENT, PassOption::ignored("reroll-num-tolerated-failed-matches")],
    run: Run::Function(|unit| {
        reshape_loops(unit, Needs::empty(), cut, |unit, _, site, plan| reroll(unit, site.header(), plan))
    }),
};

/// Bounds how deep the comparison of two parts goes.
const LARGEST_LOOP: usize = 1000;

/// A loop, cut into parts.
struct Cut {
    parts: usize,
    /// Each with its step in one part.
    counters: Vec<(Counter, i64)>,
    /// Each other phi, then its value after each part.
    carried: Vec<Vec<Value>>,
    /// The instructions that have to keep their order.
    effects: Vec<Inst>,
}

/// Compares the first part with a later one.
struct Comparison<'a> {
    induction: Induction<'a>,
    cut: &'a Cut,
    part: usize,
    verdicts: FxHashMap<(Value, Value), bool>,
}

impl Comparison<'_> {
    fn holds(&mut self) -> bool {
        let (Cut { parts, carried, effects, .. }, part) = (self.cut, self.part);
        let length = effects.len() / parts;
        effects[..length].iter().zip(&effects[part * length..]).all(|(&a, &b)| self.matches(a.into(), b.into()))
            && carried.iter().all(|values| self.matches(values[1], values[part + 1]))
    }

    /// Whether `later` is what `first` would be in that part's round.
    fn matches(&mut self, first: Value, later: Value) -> bool {
        if let Some(&verdict) = self.verdicts.get(&(first, later)) {
            return verdict;
        }
        let verdict = match self.cut.carried.iter().find(|values| values[0] == first) {
            _ if self.induction.is_outside(first) => first == later,
            Some(values) => values[self.part] == later,
            None if let Some(expected) = self.advanced(first) => self.induction.sum(later) == Some(expected),
            None => first.as_inst().zip(later.as_inst()).is_some_and(|(first, later)| self.are_twins(first, later)),
        };
        self.verdicts.insert((first, later), verdict);
        verdict
    }

    /// What a sum of counters and invariants is in that part's round.
    fn advanced(&self, value: Value) -> Option<Evolution> {
        let sum = self.induction.sum(value)?;
        let growth = |(Term { factor, .. }, coefficient): (Term, i64)| {
            let Some(factor) = factor.filter(|&factor| !self.induction.is_outside(factor)) else { return Some(0) };
            let (_, step) = self.cut.counters.iter().find(|(counter, _)| factor == counter.phi)?;
            Some(coefficient.wrapping_mul(*step))
        };
        let growth = sum.terms().try_fold(0, |total: i64, term| Some(total.wrapping_add(growth(term)?)))?;
        Some(sum.plus(self.part as i64, &Evolution::number(sum.ty(), growth)))
    }

    fn are_twins(&mut self, first: Inst, later: Inst) -> bool {
        let (body, Cut { parts, effects, .. }) = (self.induction.body, self.cut);
        let (ours, theirs, length) = (body.operands(first), body.operands(later), effects.len() / parts);
        let position = |inst| effects.iter().position(|&effect| effect == inst);
        let is_in_turn =
            position(first).is_none_or(|at| at < length && position(later) == Some(at + self.part * length));
        let commutes = matches!(body[first].op, Op::Binary(op) if op.is_commutative());
        body[first] == body[later]
            && body[first].op != Op::Phi
            && ours.len() == theirs.len()
            && is_in_turn
            && (ours.iter().zip(theirs).all(|(&a, &b)| self.matches(a, b))
                || (commutes && self.matches(ours[0], theirs[1]) && self.matches(ours[1], theirs[0])))
    }
}

/// The instructions that lead from a phi to its next value, both included.
fn chain(induction: Induction<'_>, phi: Inst) -> Option<Vec<Value>> {
    let (body, block, mut tainted) = (induction.body, induction.body.block_of(phi), FxHashSet::from_iter([phi]));
    for inst in body.insts(block).filter(|&inst| body[inst].op != Op::Phi) {
        if operand_insts(body, inst).any(|operand| tainted.contains(&operand)) {
            tainted.insert(inst);
        }
    }
    let next = body.incoming_from(phi, block)?.as_inst().filter(|next| tainted.contains(next))?;
    let back = |&inst: &Inst| operand_insts(body, inst).find(|&operand| inst != phi && tainted.contains(&operand));
    let mut chain: Vec<Value> = std::iter::successors(Some(next), back).map(Value::from).collect();
    chain.reverse();
    Some(chain)
}

/// Whether the counter's last value can be worked out before the loop, because it does not wrap.
fn has_known_end(induction: Induction<'_>, test: &Test) -> bool {
    let Induction { cx, body, .. } = induction;
    let promises = |flag| test.value.as_inst().is_some_and(|next| body[next].flags.contains(flag));
    let has_room = || {
        let (ty, ranges) = (test.limit.ty(), Ranges { cx, body, threads: None });
        let condition = body.definition(body.operands(body.terminator(test.block))[0]);
        let limit = condition.and_then(|(_, sides)| sides.iter().find(|&&side| side != test.value));
        limit
            .map(|&limit| ranges.of(limit, ty))
            .is_some_and(|range| range.is_natural() && range.max <= (ty.mask() >> 1) as i64 - test.step)
    };
    test.successes().is_some()
        || match test.predicate {
            Predicate::Ult => test.step > 0 && (promises(Flags::NO_UNSIGNED_WRAP) || has_room()),
            Predicate::Slt => test.step > 0 && (promises(Flags::NO_SIGNED_WRAP) || has_room()),
            predicate => predicate == Predicate::Ne,
        }
}

fn cut(unit: &FunctionUnit<'_>, induction: Induction<'_>) -> Option<(Cut, Test, Block)> {
    let Induction { cx, body, loops, nest, .. } = induction;
    let (&[block], [entry, _]) = (loops.blocks(nest), entry_and_latch(induction)?) else { return None };
    let test =
        induction.exit_test().filter(|test| i128::from(test.step).abs() <= unit.options.int(&MAX_INCREMENT).into())?;
    let (mut counters, mut chains) = (Vec::new(), Vec::new());
    for phi in body.phis(block).filter(|_| body.insts(block).nth(LARGEST_LOOP).is_none()) {
        match induction.counter(phi).and_then(|counter| Some((counter.step.as_number()?, counter))) {
            Some((step, counter)) => counters.push((counter, step)),
            None => chains.push(chain(induction, phi)?),
        }
    }
    let is_next = |value: Value| body.phis(block).any(|phi| body.incoming_from(phi, block) == Some(value));
    let is_simple = |inst: Inst| {
        !unit.effects(inst).depends_on_lanes()
            && (is_next(inst.into()) || body.users(inst).all(|user| body.block_of(user) == block))
    };
    let fits = counters.iter().any(|(counter, _)| counter.next == test.value)
        && has_known_end(induction, &test)
        && loop_hint(cx, body, loops, nest) != Some(LoopHint::Unroll)
        && body.insts(block).all(is_simple);
    let has_turn = |&inst: &Inst| !unit.effects(inst).can_move() || matches!(body[inst].op, Op::Alloca(_));
    let effects: Vec<Inst> = body.insts(block).filter(has_turn).collect();
    let lengths = || chains.iter().map(|chain| chain.len() - 1).chain([effects.len()]);
    let divides = |&parts: &usize| {
        lengths().all(|length| length % parts == 0) && counters.iter().all(|(_, step)| step % parts as i64 == 0)
    };
    let mut cuts = (2..=lengths().max().filter(|_| fits)?).rev().filter(divides).map(|parts| Cut {
        parts,
        counters: counters.iter().map(|(counter, step)| (counter.clone(), step / parts as i64)).collect(),
        carried: chains
            .iter()
            .map(|chain| (0..=parts).map(|part| chain[part * (chain.len() - 1) / parts]).collect())
            .collect(),
        effects: effects.clone(),
    });
    let cut = cuts.find(|cut| {
        (1..cut.parts).all(|part| Comparison { induction, cut, part, verdicts: FxHashMap::default() }.holds())
    })?;
    Some((cut, test, entry))
}

/// The tested value in the last round.
fn last_value<'a>(out: &mut impl Emit<'a>, test: &Test) -> Value {
    let number = |number| Evolution::number(test.start.ty(), number);
    match test.successes() {
        Some(count) => compute(out, &test.start.plus(count as i64, &number(test.step))),
        None if test.predicate == Predicate::Ne => compute(out, &test.limit),
        None => {
            let rounded_up = test.limit.plus(-1, &test.start).plus(1, &number(test.step - 1));
            let [start, limit, step, distance] =
                [&test.start, &test.limit, &number(test.step), &rounded_up].map(|sum| compute(out, sum));
            let repeats = out.binary(BinaryOp::UDiv, distance, step);
            let growth = out.binary(BinaryOp::Mul, repeats, step);
            let (last, goes_on) = (out.binary(BinaryOp::Add, start, growth), out.compare(test.predicate, start, limit));
            out.select(goes_on, last, start)
        }
    }
}

fn reroll(unit: &mut FunctionUnit<'_>, block: Block, (cut, test, entry): (Cut, Test, Block)) {
    let Cut { parts, counters, carried, effects } = cut;
    let last = last_value(&mut at_end(unit, entry), &test);
    let FunctionUnit { cx, body, .. } = unit;
    let branch = body.terminator(block);
    let mut nexts: Vec<(Value, Value)> = carried.iter().map(|values| (values[parts], values[1])).collect();
    for (counter, step) in counters {
        let step = cx.scalar(body[counter.phi].ty, step as u64).into();
        nexts.push((counter.next, Builder::before(cx, body, branch).binary(BinaryOp::Add, counter.phi.into(), step)));
    }
    let &(_, tested) = nexts.iter().find(|&&(old, _)| old == test.value).expect("a counter is tested");
    let goes_on = Builder::before(cx, body, branch).compare(Predicate::Ne, tested, last);
    body.rewrite(branch, body[branch], &[goes_on, test.target.into(), test.otherwise.into()]);
    let is_handed_on = |body: &Body, Use { user, .. }| body[user].op == Op::Phi || body.block_of(user) != block;
    nexts.iter().for_each(|&(old, new)| replace_some_uses(body, old, new, is_handed_on));
    let results = nexts.iter().filter_map(|&(_, new)| new.as_inst());
    keep_slice(body, &[block], results.chain(effects[..effects.len() / parts].iter().copied()));
}
