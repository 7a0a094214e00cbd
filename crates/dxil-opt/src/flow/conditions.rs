//! Two branches in a row that share a way become one, on both conditions.
//!
//! ```text
//!   br i1 %a, label %second, label %skip               %b = icmp ult i32 %x, 8
//! second:                                      =>      %both = and i1 %a, %b
//!   %b = icmp ult i32 %x, 8                            br i1 %both, label %then, label %skip
//!   br i1 %b, label %then, label %skip
//! ```

use dxil_analysis::{FunctionUnit, Group, Pass, Run, cost};
use dxil_ir::{BinaryOp, Block, Const, Cursor, Emit, Inst, Op, Value};

use super::flatten::DEFAULT_BUDGET;
use crate::edit::{at_end, brought_by, evict_debug_records, hoist, is_selectable, two_way_branch};
use crate::hints::{BranchHint, branch_hint, loop_node};

pub(crate) static FLATTENCFG: Pass = Pass {
    name: "flattencfg",
    group: Group::Catalogue,
    summary: "Merges the branches of a short-circuit && or || into one",
    options: &[],
    run: Run::Function(|unit| {
        for &head in unit.analyses.dominators(unit.body).reverse_post_order() {
            while unit.body.contains_block(head) && (0..2).any(|side| merge(unit, head, side).is_some()) {}
        }
    }),
};

/// The condition and ways of the branch that ends `block`, unless it has to stay.
fn fork(unit: &FunctionUnit<'_>, block: Block) -> Option<(Value, [Block; 2])> {
    let may_go = branch_hint(unit.cx, unit.body, unit.body.terminator(block)) != Some(BranchHint::Keep);
    two_way_branch(unit.body, block).filter(|(_, [if_true, if_false])| may_go && if_true != if_false)
}

/// Merges the branch on one `side` of `head` into it.
fn merge(unit: &mut FunctionUnit<'_>, head: Block, side: usize) -> Option<()> {
    let ((first, ways), body) = (fork(unit, head)?, &*unit.body);
    let (next, shared) = (ways[side], ways[1 - side]);
    let (second, next_ways) = fork(unit, next).filter(|_| body.sole_predecessor(next).is_some())?;
    let next_side = 1 - next_ways.iter().position(|&way| way == shared)?;
    let (branch, other_branch, onward) = (body.terminator(head), body.terminator(next), next_ways[next_side]);

    let work: Vec<Inst> = body.insts(next).filter(|&inst| inst != other_branch).collect();
    let values = |phi| [head, next].map(|source| brought_by(body, phi, source));
    let choices: Vec<(Inst, [Value; 2])> =
        body.phis(shared).map(|phi| (phi, values(phi))).filter(|(_, [a, b])| a != b).collect();
    let is_cheap = work.iter().map(|&inst| i64::from(cost(unit.cx, body, inst))).sum::<i64>() + choices.len() as i64
        <= DEFAULT_BUDGET;
    let is_safe = work.iter().all(|&inst| body[inst].op != Op::Phi && unit.effects(inst).can_speculate())
        && choices.iter().all(|&(phi, _)| is_selectable(unit.cx, body[phi].ty))
        && loop_node(unit.cx, body, branch).is_none();
    if !is_cheap || !is_safe {
        return None;
    }

    work.into_iter().for_each(|inst| hoist(unit.body, inst, head));
    evict_debug_records(unit.body, next, Cursor::Before(branch));
    let mut out = at_end(unit, head);
    for (phi, [direct, through]) in choices {
        let chosen = if side == 0 { out.select(first, through, direct) } else { out.select(first, direct, through) };
        out.builder().body.remove_edges(phi, head);
        out.builder().body.add_incoming(phi, chosen, head);
    }
    let first = if side == next_side { first } else { out.binary(BinaryOp::Xor, first, Const::TRUE.into()) };
    let condition = out.binary([BinaryOp::And, BinaryOp::Or][next_side], first, second);
    let body = &mut *unit.body;
    body.rewrite(branch, body[other_branch], &[condition, next_ways[0].into(), next_ways[1].into()]);
    body.remove_incoming(shared, next);
    body.rename_incoming(onward, next, head);
    body.remove_block(next);
    Some(())
}
