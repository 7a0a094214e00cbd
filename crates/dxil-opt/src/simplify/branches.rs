//! Branches in the sweep: following constant ones, and learning from the others.

use dxil_analysis::{Dominators, Loops, is_break_guard};
use dxil_ir::{BinaryOp, Block, Body, Const, Inst, InstData, Op, Predicate, Type, Use, Value, taken_target};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::sweep::Sweep;
use super::{Powers, Simplifier};
use crate::edit::{operand_insts, place_of};
use crate::flow::commit;

/// The values that are known to be constant in a block and all that it dominates.
#[derive(Default)]
pub(super) struct Conditions(FxHashMap<Value, (Block, Const)>);

impl Conditions {
    /// The constant that `value` is in `block`, or else `value`.
    #[inline]
    pub fn resolve(&self, dominators: &Dominators, body: &Body, value: Value, block: Block) -> Value {
        let is_condition = value.as_inst().is_some_and(|inst| body[inst].ty == Type::I1);
        match is_condition.then(|| self.0.get(&value)).flatten() {
            Some(&(from, constant)) if dominators.dominates(from, block) => constant.into(),
            _ => value,
        }
    }
}

/// A value with more uses is not searched for those that a branch decides; that would be quadratic.
const MOST_USES: usize = 200;

impl Sweep<'_> {
    pub(super) fn visit_terminator(&mut self, terminator: Inst) {
        if !self.can(Powers::BRANCHES) {
            return;
        }
        let Simplifier { build, facts, suspects, .. } = &mut self.simplifier;
        let (cx, body) = (&mut *build.cx, &mut *build.body);
        let block = body.block_of(terminator);
        suspects.extend(operand_insts(body, terminator));
        if let Some((Op::CondBr, &[negation, if_true, if_false])) = body.definition(terminator.into())
            && let Some((Op::Binary(BinaryOp::Xor), &[condition, ones])) = body.definition(negation)
            && ones == Const::TRUE
        {
            body.rewrite(terminator, body[terminator], &[condition, if_false, if_true]);
        }
        if let Some(target) = taken_target(cx, body[terminator].op, body.operands(terminator))
            && self.lanes.can_commit(cx, facts, body, &self.loops, block, target)
        {
            commit(cx, body, block, target);
        }
        self.bury();
    }

    /// Uses what it takes to get to `block`, if only one edge leads there.
    pub(super) fn learn_from_edge(&mut self, block: Block) {
        let body = self.simplifier.body();
        let Some(terminator) = body.sole_user(block) else { return };
        match (body[terminator].op, body.operands(terminator)) {
            (Op::CondBr, &[condition, if_true, _]) => self.assume(condition, Const::bool(if_true == block), block, 4),
            (Op::Switch, &[selector, ..]) => {
                let case = body.uses(block).next().map(|edge| body.operands(terminator)[edge.index - 1]);
                if let Some(constant) = case.and_then(Value::as_const) {
                    self.assume(selector, constant, block, 0);
                }
            }
            _ => {}
        }
    }

    /// Makes `value` this constant in all that `block` dominates, and likewise the values that it then implies.
    fn assume(&mut self, value: Value, constant: Const, block: Block, depth: u32) {
        if value.is_const() || is_break_guard(self.simplifier.cx(), self.simplifier.body(), value) {
            return;
        }
        self.conditions.0.insert(value, (block, constant));
        let body = &mut *self.simplifier.build.body;
        let is_decided = |&site: &Use| self.dominators.dominates(block, place_of(body, site));
        for Use { user, index } in body.uses(value).take(MOST_USES).filter(is_decided).collect::<SmallVec<[_; 8]>>() {
            body.set_operand(user, index, constant.into());
        }
        let (Some((op, &[a, b])), Some(depth)) = (body.definition(value), depth.checked_sub(1)) else { return };
        match (op, constant, b.as_const()) {
            (Op::Binary(BinaryOp::And), Const::TRUE, _) | (Op::Binary(BinaryOp::Or), Const::FALSE, _) => {
                self.assume(a, constant, block, depth);
                self.assume(b, constant, block, depth);
            }
            (Op::Compare(Predicate::Eq), Const::TRUE, Some(equal))
            | (Op::Compare(Predicate::Ne), Const::FALSE, Some(equal))
                if self.simplifier.cx().bits(equal).is_some() =>
            {
                self.assume(a, equal, block, 0);
            }
            _ => {}
        }
        if let Op::Compare(predicate) = op
            && let Some(inverse) =
                self.simplifier.existing(&InstData::new(Op::Compare(predicate.inverse()), Type::I1), &[a, b])
        {
            self.assume(inverse.into(), Const::bool(constant == Const::FALSE), block, 0);
        }
    }
}

/// The block where one instruction can stand for equal ones in `first` and `second`, if every path from there runs
/// at least one of them anyway.
pub(super) fn common_ancestor(
    body: &Body,
    (dominators, post): (&Dominators, &Dominators),
    loops: &Loops,
    first: Block,
    second: Block,
) -> Option<Block> {
    /// Further apart, the register that the value would occupy costs more than computing it again.
    const FARTHEST: usize = 4;
    let mut above = std::iter::successors(dominators.parent(first), |&block| dominators.parent(block)).take(FARTHEST);
    let ancestor = above.find(|&block| dominators.dominates(block, second))?;
    let is_covered = |next: Block| post.dominates(first, next) || post.dominates(second, next);
    let is_in_same_loop = |block: Block| loops.of(ancestor).is_none_or(|around| loops.contains(around, block));
    (is_in_same_loop(first) && is_in_same_loop(second) && body.successors(ancestor).all(is_covered)).then_some(ancestor)
}
