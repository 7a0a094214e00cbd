//! Small edits that many passes make.

use dxil_analysis::{Dominators, Effects, FunctionUnit};
use dxil_ir::handle::EntitySet;
use dxil_ir::{Block, Body, Cloner, Context, Cursor, DebugKind, Edge, Inst, Op, Type, Use, Value};
use dxil_shader::{DxCall, DxOp, Facts, Param};
use smallvec::SmallVec;

/// Replaces `inst` by `value` and removes it.
#[inline]
pub(crate) fn replace(cx: &mut Context, body: &mut Body, inst: Inst, value: Value) {
    replace_uses(cx, body, inst, value);
    body.remove(inst);
}

/// Makes the users of `inst` use `value`.
///
/// DXIL forbids `undef` in arithmetic and in much else, so only those that pass it on get to see it: others get zero.
pub(crate) fn replace_uses(cx: &mut Context, body: &mut Body, inst: Inst, value: Value) {
    if cx.is_undef(value) && cx.types.scalar(cx.types.lane(body[inst].ty)).is_some() {
        let zero = cx.zero(body[inst].ty);
        let is_strict = |&Use { user, index }: &Use| match body[user].op {
            Op::Phi | Op::InsertElement | Op::ShuffleVector | Op::Store(_) => false,
            _ => !DxCall::of(cx, body, user).is_some_and(|call| {
                call.op == DxOp::StoreOutput && call.op.position(Param::Value) == index.checked_sub(1)
            }),
        };
        for Use { user, index } in body.uses(inst).filter(is_strict).collect::<Vec<_>>() {
            body.set_operand(user, index, zero.into());
        }
    }
    body.replace_uses(inst.into(), value);
}

/// `value`, or zero for an `undef` that is about to take the place of a phi or parameter.
pub(crate) fn defined(cx: &mut Context, value: Value) -> Value {
    let ty = value.as_const().filter(|_| cx.is_undef(value)).map(|undef| cx.constants.ty(undef));
    ty.filter(|&ty| is_selectable(cx, ty)).map_or(value, |ty| cx.zero(ty).into())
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

/// The operands of `inst` that are instructions.
#[inline]
pub(crate) fn operand_insts(body: &Body, inst: Inst) -> impl Iterator<Item = Inst> + '_ {
    body.operands(inst).iter().filter_map(|operand| operand.as_inst())
}

/// Removes blocks that nothing else branches to, and their edges into the rest.
pub(crate) fn remove_blocks(body: &mut Body, blocks: &[Block]) {
    let successors = |block| body.successors(block);
    let mut targets: Vec<Block> = blocks.iter().copied().flat_map(successors).collect();
    targets.sort_unstable();
    targets.dedup();
    blocks.iter().for_each(|&block| body.remove_block(block));
    targets.retain(|&target| body.contains_block(target));
    for target in targets {
        for phi in body.phis(target).collect::<Vec<_>>() {
            let gone: SmallVec<[bool; 8]> =
                body.incoming(phi).map(|(_, source)| !body.contains_block(source)).collect();
            let mut gone = gone.into_iter();
            body.retain_incoming(phi, |_, _| gone.next() == Some(false));
        }
    }
}

/// Moves the debug records of a block that will no longer run on its own. Its variables may or may not have been
/// assigned at the new place, so they show as optimized away there.
pub(crate) fn evict_debug_records(body: &mut Body, block: Block, to: Cursor) {
    if !body.has_debug_records() {
        return;
    }
    for record in body.insts_with_debug(block).filter(|&inst| body[inst].op.is_debug()).collect::<Vec<_>>() {
        if matches!(body[record].op, Op::Debug(DebugKind::Value, _)) {
            body.lose_debug_value(record);
        }
        body.move_inst(record, to);
    }
}

/// Removes the dead among the instructions that were added since the body had this [bound](Body::inst_bound).
pub(crate) fn remove_dead_since(FunctionUnit { cx, body, facts, .. }: &mut FunctionUnit<'_>, bound: usize) {
    let added = (bound..body.inst_bound()).map(Inst::from_index).filter(|&inst| !body[inst].op.is_debug());
    let mut suspects = added.collect();
    remove_dead(cx, facts, body, &mut suspects);
}

/// After code has moved or edges have been added: a record whose value is no longer computed before it says so.
pub(crate) fn lose_unavailable_values(FunctionUnit { body, analyses, .. }: &mut FunctionUnit<'_>) {
    if !body.has_debug_records() {
        return;
    }
    let (dominators, mut seen) = (analyses.dominators(body), EntitySet::new());
    let in_order = dominators.reverse_post_order().iter().flat_map(|&block| body.insts_with_debug(block));
    let is_stale = |&inst: &Inst| {
        seen.insert(inst);
        let is_there =
            |value: Inst| seen.contains(value) && dominators.dominates(body.block_of(value), body.block_of(inst));
        matches!(body[inst].op, Op::Debug(DebugKind::Value, _)) && !operand_insts(body, inst).all(is_there)
    };
    in_order.filter(is_stale).collect::<Vec<_>>().into_iter().for_each(|record| body.lose_debug_value(record));
}

/// Tells the phis at the end of a copied edge what it brings.
pub(crate) fn list_copied_edge(body: &mut Body, cloner: &Cloner, Edge { original, source, target }: Edge) {
    for phi in body.phis(target).collect::<Vec<_>>() {
        let value = body.incoming_from(phi, original).expect("a phi lists every edge");
        body.add_incoming(phi, cloner.get(value), source);
    }
}

/// Moves `inst` to the end of a block that dominates its own.
pub(crate) fn hoist(body: &mut Body, inst: Inst, to: Block) {
    body.move_inst(inst, Cursor::Before(body.terminator(to)));
}

/// Says that `kept` now stands for `other` too, on paths where only that ran. Neither's line is right for both.
pub(crate) fn merge_locations(body: &mut Body, kept: Inst, other: Inst) {
    if body.location(kept) != body.location(other) {
        body.set_location(kept, None);
    }
}

/// Whether `value` is there at the end of `block`, and so in all that it strictly dominates.
pub(crate) fn is_available(body: &Body, dominators: &Dominators, value: Value, block: Block) -> bool {
    value.as_inst().is_none_or(|inst| dominators.dominates(body.block_of(inst), block))
}

/// Whether DXIL lets a phi or select choose between values of this type. It must see where each handle, pointer and
/// operation's result struct comes from.
pub(crate) fn is_selectable(cx: &Context, ty: Type) -> bool {
    cx.types.scalar(cx.types.lane(ty)).is_some() && ty != Type::I8
}

/// The one value that a phi takes, apart from itself and `undef`.
pub(crate) fn only_incoming(cx: &Context, body: &Body, dominators: &Dominators, phi: Inst) -> Option<Value> {
    let others = body.incoming(phi).map(|(value, _)| value).filter(|&value| value != phi);
    let mut defined = others.clone().filter(|&value| !cx.is_undef(value));
    let Some(value) = defined.next() else { return others.clone().next() };
    // An edge that brings `undef` need not have passed the value's definition.
    let reaches =
        || dominators.parent(body.block_of(phi)).is_some_and(|above| is_available(body, dominators, value, above));
    (defined.all(|other| other == value) && (others.clone().all(|other| other == value) || reaches())).then_some(value)
}

/// The block where a use takes place; for a phi, the one that the value comes from.
#[inline]
pub(crate) fn place_of(body: &Body, site: Use) -> Block {
    let source = (body[site.user].op == Op::Phi).then(|| body.operands(site.user)[site.index + 1].as_block());
    source.flatten().unwrap_or(body.block_of(site.user))
}
