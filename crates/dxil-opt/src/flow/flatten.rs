//! Running both arms of a branch and selecting, where that is cheaper than branching or `[flatten]` asks for it.

use dxil_analysis::{FunctionUnit, Loops, cost};
use dxil_ir::{Block, Body, Context, Cursor, Emit, Inst, InstData, Op, Type, Value};
use smallvec::SmallVec;

use super::tidy::{absorb_successors, continuation};
use crate::edit::{at_end, brought_by, end_of_arm, evict_debug_records, hoist, is_selectable, two_way_branch};
use crate::hints::{BranchHint, branch_hint};

/// About what a divergent branch costs a GPU, in plain instructions.
pub(super) const DEFAULT_BUDGET: i64 = 6;

/// A two-way branch whose arms are single blocks, or nothing, and meet again at once.
struct Diamond {
    condition: Value,
    /// The block from which each way enters `join`: the arm, or the branch's own.
    sources: [Block; 2],
    join: Block,
}

fn diamond(cx: &mut Context, body: &mut Body, loops: &Loops, head: Block) -> Option<Diamond> {
    let (condition, [if_true, if_false]) = two_way_branch(body, head)?;
    // An arm that has just been flattened itself is still in pieces.
    for arm in [if_true, if_false] {
        if body.sole_predecessor(arm).is_some() && continuation(body, arm).is_some() {
            absorb_successors(cx, body, arm);
        }
    }
    let (sources, join) = match (end_of_arm(body, if_true), end_of_arm(body, if_false)) {
        (Some(join), Some(other)) if join == other => ([if_true, if_false], join),
        (Some(join), _) if join == if_false => ([if_true, head], join),
        (_, Some(join)) if join == if_true => ([head, if_false], join),
        _ => return None,
    };
    loops.headed_by(join).is_none().then_some(Diamond { condition, sources, join })
}

/// Flattens the branch at the end of `head`, if it should be. Answers whether it did.
pub(super) fn flatten(unit: &mut FunctionUnit<'_>, loops: &Loops, head: Block, budget: i64) -> bool {
    let Some(Diamond { condition, sources, join }) = diamond(unit.cx, unit.body, loops, head) else { return false };
    let (cx, body, branch) = (&*unit.cx, &*unit.body, unit.body.terminator(head));
    let mut budget = match branch_hint(cx, body, branch) {
        Some(BranchHint::Keep) => return false,
        Some(BranchHint::Flatten) => i64::MAX,
        None => budget,
    };
    let arms: SmallVec<[Block; 2]> = sources.into_iter().filter(|&source| source != head).collect();
    let mut work = Vec::new();
    for inst in arms.iter().flat_map(|&arm| body.insts(arm)).filter(|&inst| body[inst].op != Op::Br) {
        budget -= i64::from(cost(cx, body, inst));
        if budget < 0 || body[inst].op == Op::Phi || !unit.effects(inst).can_speculate() {
            return false;
        }
        work.push(inst);
    }
    let mut choices: SmallVec<[(Inst, [Value; 2]); 8]> = SmallVec::new();
    for phi in body.phis(join) {
        let values = sources.map(|source| brought_by(body, phi, source));
        budget -= i64::from(values[0] != values[1]);
        if budget < 0 || (values[0] != values[1] && !is_selectable(cx, body[phi].ty)) {
            return false;
        }
        choices.push((phi, values));
    }

    work.into_iter().for_each(|inst| hoist(unit.body, inst, head));
    arms.iter().for_each(|&arm| evict_debug_records(unit.body, arm, Cursor::Before(branch)));
    let mut out = at_end(unit, head);
    for (phi, [if_true, if_false]) in choices {
        let chosen = if if_true == if_false { if_true } else { out.select(condition, if_true, if_false) };
        sources.iter().for_each(|&source| out.builder().body.remove_edges(phi, source));
        out.builder().body.add_incoming(phi, chosen, head);
    }
    unit.body.rewrite(branch, InstData::new(Op::Br, Type::VOID), &[join.into()]);
    arms.into_iter().for_each(|arm| unit.body.remove_block(arm));
    true
}
