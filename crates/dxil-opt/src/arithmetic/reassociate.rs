//! Regrouping sums and products so that they share their parts.
//!
//! HLSL scales a vector one factor at a time, and each component pays for each factor:
//!
//! ```text
//! x = (v.x * a) * b                 k = a * b
//! y = (v.y * a) * b         =>      x = k * v.x
//! z = (v.z * a) / c * b             y = k * v.y
//!                                   z = k * v.z / c
//! ```
//!
//! Each small expression is read as a list of terms. Pairs of terms are counted over the whole function, and an
//! expression is rebuilt, most common pair first, only if it shares one or its terms cancel. Others keep their
//! grouping, and with it their rounding and the lives of their registers.

use dxil_analysis::{Dominators, FunctionUnit, Group, Pass, PassOption, Run};
use dxil_ir::handle::EntitySet;
use dxil_ir::{BinaryOp, Body, Builder, Context, Emit, Flags, Inst, InstData, Op, Value};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::edit::{insts_backwards, remove_dead};
use crate::floats::FloatMode;
use crate::fold::fold;

pub(crate) static REASSOCIATE: Pass = Pass {
    name: "reassociate",
    group: Group::Optimize,
    summary: "Regroups sums and products so that they share their parts",
    options: &[PassOption::ignored("EnableAggressiveReassociation")],
    run: Run::Function(reassociate),
};

/// A longer expression is cut into several, since rebuilding keeps all its terms alive at once.
const MOST_TERMS: usize = 8;

/// A commutative, associative operation and its inverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Family {
    op: BinaryOp,
    inverse: Option<BinaryOp>,
}

impl Family {
    fn of(op: BinaryOp) -> Option<Self> {
        use BinaryOp::*;
        let (op, inverse) = match op {
            Add | Sub => (Add, Some(Sub)),
            FAdd | FSub => (FAdd, Some(FSub)),
            FMul | FDiv => (FMul, Some(FDiv)),
            Mul | And | Or | Xor => (op, None),
            _ => return None,
        };
        Some(Self { op, inverse })
    }
}

/// An operand of a sum or product.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Term {
    value: Value,
    /// Whether it is subtracted, or divides.
    inverted: bool,
}

/// Two terms in either order, and whether one works against the other.
type Pair = (BinaryOp, Value, Value, bool);

fn pair(family: Family, a: Term, b: Term) -> Pair {
    (family.op, a.value.min(b.value), a.value.max(b.value), a.inverted != b.inverted)
}

struct Expression {
    root: Inst,
    family: Family,
    terms: SmallVec<[Term; MOST_TERMS]>,
}

impl Expression {
    /// The positions of the pairs that another expression could have too.
    fn shareable_pairs<'a>(&'a self, body: &'a Body) -> impl Iterator<Item = (usize, usize)> + 'a {
        let shared = (0..self.terms.len()).filter(|&position| body.sole_user(self.terms[position].value).is_none());
        shared.clone().flat_map(move |second| {
            shared.clone().take_while(move |&first| first < second).map(move |first| (first, second))
        })
    }
}

fn reassociate(unit: &mut FunctionUnit<'_>) {
    let (mode, dominators) = (FloatMode::of(unit), unit.analyses.dominators(unit.body));
    let FunctionUnit { cx, body, facts, .. } = unit;
    let expressions = read_expressions(cx, body, mode, &dominators);
    let mut regrouper =
        Regrouper { mode, dominators: &dominators, counts: FxHashMap::default(), made: FxHashMap::default() };
    for expression in &expressions {
        for (first, second) in expression.shareable_pairs(body) {
            *regrouper
                .counts
                .entry(pair(expression.family, expression.terms[first], expression.terms[second]))
                .or_default() += 1;
        }
    }
    // Roots are terms of later expressions, so they stay what they are until all have been rebuilt.
    let mut replacements = Vec::new();
    for expression in expressions.into_iter().rev() {
        let root = expression.root;
        replacements
            .extend(regrouper.rebuild(&mut Builder::before(cx, body, root), expression).map(|value| (root, value)));
    }
    replacements.iter().rev().for_each(|&(root, value)| body.replace_uses(root.into(), value));
    remove_dead(cx, facts, body, &mut replacements.into_iter().map(|(root, _)| root).collect());
}

/// The expressions that could gain, last first.
fn read_expressions(cx: &Context, body: &Body, mode: FloatMode, dominators: &Dominators) -> Vec<Expression> {
    let family_of = |inst: Inst| match body[inst].op {
        Op::Binary(op)
            if cx.types.scalar(body[inst].ty).is_some() && (!op.is_float() || mode.is_relaxed(cx, &body[inst])) =>
        {
            Family::of(op)
        }
        _ => None,
    };
    let (mut expressions, mut inner) = (Vec::new(), EntitySet::with_capacity(body.inst_bound()));
    for &block in dominators.pre_order().iter().rev() {
        for root in insts_backwards(body, block) {
            let Some(family) = family_of(root).filter(|_| !inner.contains(root)) else { continue };
            let mut terms: SmallVec<[Term; MOST_TERMS]> = smallvec![Term { value: root.into(), inverted: false }];
            let mut position = 0;
            while position < terms.len() && terms.len() < MOST_TERMS {
                let Term { value, inverted } = terms[position];
                let is_part = |&inst: &Inst| {
                    inst == root
                        || (body.sole_user(inst).is_some()
                            && body.block_of(inst) == block
                            && family_of(inst) == Some(family))
                };
                let Some(part) = value.as_inst().filter(is_part) else {
                    position += 1;
                    continue;
                };
                inner.insert(part);
                terms[position].value = body.operands(part)[0];
                let inverts = body[part].op != Op::Binary(family.op);
                terms.insert(position + 1, Term { value: body.operands(part)[1], inverted: inverted != inverts });
            }
            if terms.iter().filter(|term| body.sole_user(term.value).is_none()).nth(1).is_some() {
                expressions.push(Expression { root, family, terms });
            }
        }
    }
    expressions
}

struct Regrouper<'a> {
    mode: FloatMode,
    dominators: &'a Dominators,
    /// How many expressions have each pair.
    counts: FxHashMap<Pair, u32>,
    /// The instruction that last computed a pair, and its left operand.
    made: FxHashMap<Pair, (Inst, Value)>,
}

impl Regrouper<'_> {
    fn count(&self, family: Family, a: Term, b: Term) -> u32 {
        self.counts.get(&pair(family, a, b)).copied().unwrap_or(0)
    }

    /// A new value for an expression, if regrouping may save anything.
    fn rebuild(&mut self, build: &mut Builder<'_>, mut expression: Expression) -> Option<Value> {
        let (root, family) = (expression.root, expression.family);
        if let [a, b] = expression.terms[..] {
            if self.count(family, a, b) > 1 {
                self.made.insert(pair(family, a, b), (root, a.value));
            }
            return None;
        }
        let has_shrunk = self.shrink(build, &mut expression);
        let count =
            |&(first, second): &(usize, usize)| self.count(family, expression.terms[first], expression.terms[second]);
        let by_count = |choice: &(usize, usize)| {
            (count(choice), std::cmp::Reverse(pair(family, expression.terms[choice.0], expression.terms[choice.1])))
        };
        let best = expression.shareable_pairs(build.body).filter(|choice| count(choice) > 1).max_by_key(by_count);
        let (first, second) = best.or(has_shrunk.then_some((0, 1)))?;

        let mut rest = expression.terms;
        let mut joined: SmallVec<[Term; MOST_TERMS]> = smallvec![rest.remove(second), rest.remove(first)];
        let mut total = self.join(build, family, joined[1], joined[0]);
        while !rest.is_empty() {
            let sharing = |term: Term| {
                joined.iter().map(|&other| self.count(family, term, other)).min().filter(|&count| count > 1)
            };
            let shared = (0..rest.len())
                .filter(|&at| sharing(rest[at]).is_some())
                .max_by_key(|&at| (sharing(rest[at]), std::cmp::Reverse(rest[at].value)));
            joined.push(rest.remove(shared.unwrap_or(0)));
            total = self.join(build, family, total, joined[joined.len() - 1]);
        }
        // The first operand of the expression is not inverted, and nor is anything that it is joined to.
        debug_assert!(!total.inverted);
        Some(total.value)
    }

    /// Folds constants together and drops terms that cancel, keeping at least two. Answers whether any went.
    fn shrink(&mut self, build: &mut Builder<'_>, Expression { family, terms, .. }: &mut Expression) -> bool {
        let before = terms.len();
        let mut second = 1;
        while second < terms.len() && terms.len() > 2 {
            let b = terms[second];
            let opposite = terms[..second].iter().position(|a| a.value == b.value && a.inverted != b.inverted);
            let keeps_a_start = terms.len() > 3 && terms.iter().filter(|term| !term.inverted).count() > 1;
            let constant = terms[..second].iter().position(|a| a.value.is_const() && b.value.is_const());
            if let Some(first) = opposite.filter(|_| keeps_a_start && family.op != BinaryOp::FMul) {
                terms.remove(second);
                terms.remove(first);
                second = (second - 1).max(1);
            } else if let Some((first, folded)) =
                constant.and_then(|first| Some((first, self.folded(build, *family, terms[first], b)?)))
            {
                terms[first] = folded;
                terms.remove(second);
            } else {
                second += 1;
            }
        }
        terms.len() < before
    }

    /// Two constants as one, unless that overflows or underflows.
    fn folded(&self, build: &mut Builder<'_>, family: Family, a: Term, b: Term) -> Option<Term> {
        let (data, operands, inverted) = instruction(build, family, a, b);
        let value = fold(build.cx, build.body, self.mode, &data, &operands)?;
        let scalar = build.cx.types.scalar(data.ty)?;
        let is_lost = |number: f64| !number.is_finite() || (number == 0.0 && family.op == BinaryOp::FMul);
        let is_faithful =
            !build.cx.float_value(value).is_some_and(is_lost) && !scalar.is_subnormal(build.cx.bits(value)?);
        is_faithful.then_some(Term { value: value.into(), inverted })
    }

    /// Both terms as one, by an instruction that is there already if possible.
    fn join(&mut self, build: &mut Builder<'_>, family: Family, a: Term, b: Term) -> Term {
        let (data, operands, inverted) = instruction(build, family, a, b);
        let (key, here) = (pair(family, a, b), build.body.block_at(build.cursor));
        let is_usable = |&&(inst, left): &&(Inst, Value)| {
            let same_way = a.inverted == b.inverted || left == operands[0];
            same_way && build.body[inst] == data && self.dominators.dominates(build.body.block_of(inst), here)
        };
        let inst = self
            .made
            .get(&key)
            .filter(is_usable)
            .map(|&(inst, _)| inst)
            .unwrap_or_else(|| build.insert(data, &operands));
        self.made.insert(key, (inst, operands[0]));
        Term { value: inst.into(), inverted }
    }
}

/// The instruction that joins two terms, and whether its result is inverted.
fn instruction(build: &mut Builder<'_>, family: Family, a: Term, b: Term) -> (InstData, [Value; 2], bool) {
    let swaps = if a.inverted == b.inverted { a.value.is_const() } else { a.inverted };
    let (left, right) = if swaps { (b, a) } else { (a, b) };
    let op = family.inverse.filter(|_| a.inverted != b.inverted).unwrap_or(family.op);
    let data = InstData::new(Op::Binary(op), build.type_of(a.value)).with_flags(op.possible_flags() & Flags::FAST);
    (data, [left.value, right.value], left.inverted)
}
