//! Keeping debug records and source locations true when code moves.

use dxil_analysis::FunctionUnit;
use dxil_ir::handle::EntitySet;
use dxil_ir::{Block, Body, Cursor, DebugKind, Inst, Op};

use super::operand_insts;

/// Makes the records that show the result of `inst` say that it is optimized away.
pub(crate) fn lose_debug_values(body: &mut Body, inst: Inst) {
    body.debug_users(inst).collect::<Vec<_>>().into_iter().for_each(|record| body.lose_debug_value(record));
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

/// Says that `kept` now stands for `other` too, on paths where only that ran. Neither's line is right for both.
pub(crate) fn merge_locations(body: &mut Body, kept: Inst, other: Inst) {
    if body.location(kept) != body.location(other) {
        body.set_location(kept, None);
    }
}
