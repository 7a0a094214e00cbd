//! Induction, or scalar evolution: how integers change from round to round, and how many rounds a loop has.
//!
//! ```text
//! %i = phi i32 [ 2, %entry ], [ %next, %loop ]      ; 2 + round
//! %next = add i32 %i, 1                             ; 3 + round
//! %at = mul i32 %i, %width                          ; 2 * %width + %width * round
//! ```
//!
//! Like a range, an evolution is found on demand by looking a few instructions back, so none is ever out of date.
//! Arithmetic wraps, whatever its flags claim.

mod evolution;
#[cfg(test)]
pub(crate) mod tests;

use dxil_ir::{BinaryOp, Block, Body, Context, Inst, Op, Predicate, Scalar, Value};

pub use evolution::{Evolution, Term};

use crate::{Dominators, Loop, Loops};

/// How many instructions back an evolution is looked for.
const DEPTH: u32 = 8;

/// Finds evolutions in one loop and those inside it. The counters of other loops are values like any other.
#[derive(Clone, Copy, Debug)]
pub struct Induction<'a> {
    /// The module's tables.
    pub cx: &'a Context,
    /// The function.
    pub body: &'a Body,
    /// Its dominator tree.
    pub dominators: &'a Dominators,
    /// Its loops.
    pub loops: &'a Loops,
    /// The loop.
    pub nest: Loop,
}

/// A phi of a loop's header that starts somewhere and has the same added in every round.
#[derive(Clone, Debug)]
pub struct Counter {
    /// The phi.
    pub phi: Inst,
    /// Its value in the first round.
    pub start: Value,
    /// Its value in the round after this one.
    pub next: Value,
    /// The difference.
    pub step: Evolution,
}

/// A branch that goes to `target` exactly if `value predicate limit`, where only the value changes in the loop.
#[derive(Clone, Debug)]
pub struct Test {
    /// The block that it ends.
    pub block: Block,
    /// Where it goes if the comparison holds.
    pub target: Block,
    /// Where it goes if not.
    pub otherwise: Block,
    /// The comparison.
    pub predicate: Predicate,
    /// Its left side.
    pub value: Value,
    /// What that is in the first round.
    pub start: Evolution,
    /// What each round adds to it; never zero.
    pub step: i64,
    /// The right side.
    pub limit: Evolution,
}

impl Induction<'_> {
    /// The evolution of an integer. After a loop, its round is the last.
    pub fn of(&self, value: Value) -> Option<Evolution> {
        Some(self.search(value, self.integer_type(value)?, DEPTH, true))
    }

    /// The same, but with counters left as values.
    pub fn sum(&self, value: Value) -> Option<Evolution> {
        Some(self.search(value, self.integer_type(value)?, DEPTH, false))
    }

    /// The start and step of an integer, if neither changes in the loop.
    pub fn line(&self, value: Value) -> Option<[Evolution; 2]> {
        let evolution = self.of(value)?;
        Some([evolution.start(self.nest), evolution.step(self.nest)])
            .filter(|parts| parts.iter().all(|part| self.is_invariant(part)))
    }

    /// Whether `value` is computed before the loop.
    pub fn is_outside(&self, value: Value) -> bool {
        value.as_inst().is_none_or(|inst| !self.loops.contains(self.nest, self.body.block_of(inst)))
    }

    /// Whether the sum is the same throughout the loop.
    pub fn is_invariant(&self, sum: &Evolution) -> bool {
        sum.terms().all(|(term, _)| term.round.is_none() && term.factor.is_none_or(|value| self.is_outside(value)))
    }

    /// The counter that `phi` is, in the loop that it heads.
    pub fn counter(&self, phi: Inst) -> Option<Counter> {
        self.counter_within(phi, DEPTH)
    }

    /// What decides the branch at the end of `block`, if that compares a counting value with a fixed one.
    pub fn test(&self, block: Block) -> Option<Test> {
        let body = self.body;
        let (Op::CondBr, &[condition, target, otherwise]) = body.definition(body.terminator(block).into())? else {
            return None;
        };
        let (Op::Compare(predicate), &[left, right]) = body.definition(condition)? else { return None };
        let (target, otherwise) = (target.as_block()?, otherwise.as_block()?);
        [(predicate, left, right), (predicate.swapped(), right, left)].into_iter().find_map(
            |(predicate, value, limit)| {
                let ([start, step], limit) =
                    (self.line(value)?, self.of(limit).filter(|limit| self.is_invariant(limit))?);
                let step = step.as_number().filter(|&step| step != 0)?;
                Some(Test { block, target, otherwise, predicate, value, start, step, limit })
            },
        )
    }

    /// The test that holds while the loop goes on, if every round makes it and there is no other way out.
    pub fn exit_test(&self) -> Option<Test> {
        let mut exits = self.loops.exits(self.body, self.nest);
        let (block, exit) = exits.next().filter(|_| exits.next().is_none())?;
        let is_certain = self.loops.latches(self.body, self.nest).all(|latch| self.dominators.dominates(block, latch));
        let test = self.test(block).filter(|_| is_certain && self.loops.of(block) == Some(self.nest))?;
        Some(if test.target == exit { test.inverse() } else { test })
    }

    /// How often the loop goes back to its header, if that is a number.
    pub fn repeats(&self) -> Option<u64> {
        self.exit_test()?.successes()
    }

    fn integer_type(&self, value: Value) -> Option<Scalar> {
        self.cx.types.scalar(self.cx.type_of(self.body, value)).filter(|ty| !ty.is_float() && ty.bits() > 1)
    }

    fn search(&self, value: Value, ty: Scalar, depth: u32, counts: bool) -> Evolution {
        if let Some(number) = self.cx.signed(value) {
            return Evolution::number(ty, number);
        }
        let computed = || {
            let (inst, depth) = (value.as_inst()?, depth.checked_sub(1)?);
            let of = |operand| self.search(operand, ty, depth, counts);
            match (self.body[inst].op, self.body.operands(inst)) {
                (Op::Binary(BinaryOp::Add), &[a, b]) => Some(of(a).plus(1, &of(b))),
                (Op::Binary(BinaryOp::Sub), &[a, b]) => Some(of(a).plus(-1, &of(b))),
                (Op::Binary(BinaryOp::Mul), &[a, b]) => of(a).times(&of(b)),
                (Op::Binary(BinaryOp::Shl), &[a, count]) => {
                    let count = self.cx.bits(count).filter(|&count| count < ty.bits().into())?;
                    of(a).times(&Evolution::number(ty, 1 << count))
                }
                // Setting low bits that are clear is adding them.
                (Op::Binary(BinaryOp::Or), &[a, b]) => {
                    let (bits, sum) = (self.cx.bits(b)?, of(a));
                    let is_clear = sum.terms().all(|(_, coefficient)| bits >> coefficient.trailing_zeros() == 0);
                    is_clear.then(|| sum.plus(1, &of(b)))
                }
                (Op::Phi, _) if counts && !self.is_outside(value) => {
                    let Counter { start, step, .. } = self.counter_within(inst, depth)?;
                    let round = Term { round: self.loops.of(self.body.block_of(inst)), factor: None };
                    Some(of(start).plus(1, &step.times(&Evolution::new(ty, [(round, 1)]))?))
                }
                _ => None,
            }
        };
        computed().unwrap_or_else(|| Evolution::value(ty, value))
    }

    fn counter_within(&self, phi: Inst, depth: u32) -> Option<Counter> {
        let (nest, ty) = (self.loops.headed_by(self.body.block_of(phi))?, self.integer_type(phi.into())?);
        let side = |is_inside| {
            let edges = self.body.incoming(phi).filter(|&(_, source)| self.loops.contains(nest, source) == is_inside);
            let mut values = edges.map(|(value, _)| value);
            values.next().filter(|&first| !self.cx.is_undef(first) && values.all(|value| value == first))
        };
        let (start, next) = (side(false)?, side(true)?);
        let step = self.search(next, ty, depth, false).plus(-1, &Evolution::value(ty, phi.into()));
        Self { nest, ..*self }.is_invariant(&step).then_some(Counter { phi, start, next, step })
    }
}

impl Test {
    /// The same branch, seen from its other way.
    pub fn inverse(self) -> Self {
        Self { target: self.otherwise, otherwise: self.target, predicate: self.predicate.inverse(), ..self }
    }

    /// In how many rounds it holds before it first fails, if that is a number and the value does not wrap till then.
    pub fn successes(&self) -> Option<u64> {
        use Predicate::*;

        let (ty, step) = (self.start.ty(), i128::from(self.step));
        if let Eq | Ne = self.predicate {
            let distance = i128::from(self.limit.plus(-1, &self.start).as_number()?);
            return match self.predicate {
                Eq => Some((distance == 0).into()),
                _ => u64::try_from(distance / step).ok().filter(|_| distance % step == 0),
            };
        }
        // Counted from the least value of the type, signed and unsigned numbers compare alike.
        let bias = if self.predicate.is_signed() { ty.sign_bit() } else { 0 };
        let rank = |sum: &Evolution| Some(i128::from((sum.as_number()? as u64 ^ bias) & ty.mask()));
        let (start, limit) = (rank(&self.start)?, rank(&self.limit)?);
        let (room, pace) = match self.predicate {
            Ult | Slt => (limit - start, step),
            Ule | Sle => (limit - start + 1, step),
            Ugt | Sgt => (start - limit, -step),
            _ => (start - limit + 1, -step),
        };
        let count = if room <= 0 { 0 } else { (pace > 0).then(|| (room + pace - 1) / pace)? };
        (0..=ty.mask().into()).contains(&(start + count * step)).then_some(count as u64)
    }
}
