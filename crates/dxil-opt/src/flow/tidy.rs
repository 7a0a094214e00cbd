//! Simplifying control flow: fewer blocks, and fewer branches between them.
//!
//! ```text
//!   br i1 %c, label %then, label %join
//! then:
//!   %y = add i32 %x, 1                                  %y = add i32 %x, 1
//!   br label %join                               =>     %z = select i1 %c, i32 %y, i32 %x
//! join:
//!   %z = phi i32 [ %y, %then ], [ %x, %entry ]
//! ```
//!
//! No step copies a block or takes one out of its loop, so the same lanes meet at every operation as before.

use dxil_analysis::{FunctionUnit, Group, Loops, OptionKind, Pass, PassOption, Run};
use dxil_ir::{Block, Body, Context, Op, taken_target};

use super::{LaneGuard, flatten, forward};
use crate::edit::{operand_insts, remove_blocks, remove_dead};
use crate::hints::{loop_node, set_loop_node};

const THRESHOLD: PassOption = PassOption {
    name: "Threshold",
    kind: OptionKind::Int(flatten::DEFAULT_BUDGET),
    summary: "How much work a branch without a hint may guard and still be flattened",
};

pub(crate) static SIMPLIFYCFG: Pass = Pass {
    name: "simplifycfg",
    group: Group::Core,
    summary: "Merges and removes blocks, and turns small branches into selects",
    options: &[THRESHOLD, PassOption::ignored("Ftor"), PassOption::ignored("bonus-inst-threshold")],
    run: Run::Function(|unit| simplify_flow(unit, unit.options.int(&THRESHOLD))),
};

/// Simplifies control flow with the default budget for flattening.
pub(crate) fn tidy(unit: &mut FunctionUnit<'_>) {
    simplify_flow(unit, flatten::DEFAULT_BUDGET);
}

fn simplify_flow(unit: &mut FunctionUnit<'_>, budget: i64) {
    let mut lanes = LaneGuard::default();
    remove_unreachable(unit);
    let (mut dominators, mut loops) = (unit.analyses.dominators(unit.body), unit.analyses.loops(unit.body));
    let mut has_lost_edges = false;
    for &block in dominators.reverse_post_order() {
        has_lost_edges |= fold_branch(unit, &loops, &mut lanes, block);
    }
    if has_lost_edges {
        remove_unreachable(unit);
        (dominators, loops) = (unit.analyses.dominators(unit.body), unit.analyses.loops(unit.body));
    }
    let order = dominators.reverse_post_order();
    order.iter().for_each(|&block| drop_stray_loop_hint(unit, &loops, block));
    // Front to back, so that each instruction moves at most once.
    order.iter().for_each(|&block| absorb_successors(unit.cx, unit.body, block));
    // Back to front, so that inner branches are gone by the time that those around them are looked at.
    let mut flattened = Vec::new();
    for &block in order.iter().rev() {
        if unit.body.contains_block(block) && flatten::flatten(unit, &loops, block, budget) {
            flattened.push(block);
        }
    }
    flattened.iter().rev().for_each(|&block| absorb_successors(unit.cx, unit.body, block));
    // Back to front, so that each edge moves at most once.
    for &block in order.iter().rev() {
        if unit.body.contains_block(block) {
            forward::bypass_if_empty(unit, &loops, block);
        }
    }
    for &block in order {
        if unit.body.contains_block(block)
            && has_one_target(unit.body, block)
            && fold_branch(unit, &loops, &mut lanes, block)
        {
            absorb_successors(unit.cx, unit.body, block);
        }
    }
}

/// Makes jumps of the branches in `blocks` that can go only one way, and removes what that cuts off.
pub(crate) fn fold_branches(unit: &mut FunctionUnit<'_>, blocks: &[Block]) {
    let (loops, mut lanes) = (unit.analyses.loops(unit.body), LaneGuard::default());
    blocks.iter().for_each(|&block| _ = fold_branch(unit, &loops, &mut lanes, block));
    remove_unreachable(unit);
}

/// Removes the blocks that no path from the entry leads to.
pub(crate) fn remove_unreachable(unit: &mut FunctionUnit<'_>) {
    let dominators = unit.analyses.dominators(unit.body);
    let unreachable: Vec<Block> = unit.body.blocks().filter(|&block| !dominators.is_reachable(block)).collect();
    remove_blocks(unit.body, &unreachable);
}

/// DXC's unroller leaves a loop's hint on each copy, where it could come to rest on another loop's back edge.
fn drop_stray_loop_hint(FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>, loops: &Loops, block: Block) {
    let terminator = body.terminator(block);
    let goes_back = |target| loops.headed_by(target).is_some_and(|headed| loops.contains(headed, block));
    if loop_node(cx, body, terminator).is_some() && !body.successors(block).any(goes_back) {
        set_loop_node(cx, body, terminator, None);
    }
}

pub(super) fn has_one_target(body: &Body, block: Block) -> bool {
    let mut targets = body.successors(block);
    targets.next().is_some_and(|first| targets.all(|other| other == first))
}

/// Makes a jump of a branch that can go only one way. Answers whether it did.
fn fold_branch(
    FunctionUnit { cx, body, facts, .. }: &mut FunctionUnit<'_>,
    loops: &Loops,
    lanes: &mut LaneGuard,
    block: Block,
) -> bool {
    let terminator = body.terminator(block);
    let target = match body[terminator].op {
        Op::CondBr | Op::Switch if has_one_target(body, block) => body.successors(block).next(),
        op => taken_target(cx, op, body.operands(terminator))
            .filter(|&target| lanes.can_commit(cx, facts, body, loops, block, target)),
    };
    let Some(target) = target else { return false };
    let mut condition = operand_insts(body, terminator).collect();
    commit(cx, body, block, target);
    remove_dead(cx, facts, body, &mut condition);
    true
}

/// Makes `block` go only to `target`. If that is the way back, the loop keeps its hint.
pub(crate) fn commit(cx: &mut Context, body: &mut Body, block: Block, target: Block) {
    let terminator = body.terminator(block);
    let hint = loop_node(cx, body, terminator);
    body.keep_only_edge(block, target);
    set_loop_node(cx, body, terminator, hint);
}

/// The block that `block` always leads to, if nothing else does.
pub(super) fn continuation(body: &Body, block: Block) -> Option<Block> {
    body.jump_target(block).filter(|&next| next != block && body.sole_predecessor(next).is_some())
}

/// Makes one block of those that always run one after another.
pub(crate) fn join_straight_runs(FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>) {
    body.blocks().collect::<Vec<_>>().into_iter().for_each(|block| absorb_successors(cx, body, block));
}

pub(super) fn absorb_successors(cx: &mut Context, body: &mut Body, block: Block) {
    while let Some(next) = body.contains_block(block).then(|| continuation(body, block)).flatten() {
        while let Some(phi) = body.first_inst(next).filter(|&first| body[first].op == Op::Phi) {
            crate::edit::replace(cx, body, phi, body.operands(phi)[0]);
        }
        body.merge_blocks(block, next);
    }
}
