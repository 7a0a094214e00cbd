//! Replacing, moving and removing instructions.

use dxil_analysis::{Effects, FunctionUnit};
use dxil_ir::{Block, Body, Context, Cursor, Inst, Op, Use, Value};
use dxil_shader::{DxCall, DxOp, Facts, Param};

use super::{is_selectable, operand_insts};

/// Replaces `inst` by `value` and removes it.
#[inline]
pub(crate) fn replace(cx: &mut Context, body: &mut Body, inst: Inst, value: Value) {
    replace_uses(cx, body, inst, value);
    body.remove(inst);
}

/// Makes the users of `inst` use `value`.
///
/// DXIL forbids `undef` in arithmetic and in much else, so only those that pass it on get to see it: others get zero.
pub fn replace_uses(cx: &mut Context, body: &mut Body, inst: Inst, value: Value) {
    if cx.is_undef(value) && cx.types.scalar(cx.types.lane(body[inst].ty)).is_some() {
        let zero = cx.zero(body[inst].ty);
        let is_strict = |body: &Body, Use { user, index }| match body[user].op {
            Op::Phi | Op::InsertElement | Op::ShuffleVector | Op::Store(_) => false,
            _ => !DxCall::of(cx, body, user).is_some_and(|call| {
                call.op == DxOp::StoreOutput && call.op.position(Param::Value) == index.checked_sub(1)
            }),
        };
        replace_some_uses(body, inst.into(), zero.into(), is_strict);
    }
    body.replace_uses(inst.into(), value);
}

/// Makes the uses of `old` that are `chosen` uses of `new`.
pub(crate) fn replace_some_uses(body: &mut Body, old: Value, new: Value, chosen: impl Fn(&Body, Use) -> bool) {
    for Use { user, index } in body.uses(old).filter(|&site| chosen(body, site)).collect::<Vec<_>>() {
        body.set_operand(user, index, new);
    }
}

/// `value`, or zero for an `undef` that is about to take the place of a phi or parameter.
pub(crate) fn defined(cx: &mut Context, value: Value) -> Value {
    let ty = value.as_const().filter(|_| cx.is_undef(value)).map(|undef| cx.constants.ty(undef));
    ty.filter(|&ty| is_selectable(cx, ty)).map_or(value, |ty| cx.zero(ty).into())
}

/// Moves `inst` to the end of a block that dominates its own.
pub(crate) fn hoist(body: &mut Body, inst: Inst, to: Block) {
    body.move_inst(inst, Cursor::Before(body.terminator(to)));
}

/// Whether `inst` is unused and does nothing.
#[inline]
pub(crate) fn is_dead(cx: &Context, facts: &Facts, body: &Body, inst: Inst) -> bool {
    !body.is_used(inst) && !body[inst].op.is_terminator() && Effects::of(cx, facts, body, inst).can_drop()
}

/// Removes the dead among these instructions, and then the operands that only they used.
pub(crate) fn remove_dead(cx: &Context, facts: &Facts, body: &mut Body, pending: &mut Vec<Inst>) {
    while let Some(inst) = pending.pop() {
        if body.contains(inst) && is_dead(cx, facts, body, inst) {
            pending.extend(operand_insts(body, inst));
            body.remove(inst);
        }
    }
}

/// Removes the dead among the instructions that were added since the body had this [bound](Body::inst_bound).
pub(crate) fn remove_dead_since(FunctionUnit { cx, body, facts, .. }: &mut FunctionUnit<'_>, bound: usize) {
    let added = (bound..body.inst_bound()).map(Inst::from_index).filter(|&inst| !body[inst].op.is_debug());
    let mut suspects = added.collect();
    remove_dead(cx, facts, body, &mut suspects);
}

/// Removes the instructions that are `chosen`. Nothing else may use them.
pub(crate) fn remove_where(body: &mut Body, chosen: impl Fn(&Body, Inst) -> bool) {
    for inst in body.all_insts().filter(|&inst| chosen(body, inst)).collect::<Vec<_>>() {
        body.remove(inst);
    }
}
