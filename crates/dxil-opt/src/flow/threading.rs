//! Jump threading: an edge on which a branch's outcome is already known goes straight to where that leads.
//!
//! ```text
//! a:     br label %join                                     a:     br label %hit
//! join:  %found = phi i1 [ true, %a ], [ %x, %b ]    =>     join:  br i1 %x, label %hit, label %miss
//!        br i1 %found, label %hit, label %miss
//! ```
//!
//! The lanes on that edge get their own copy of the block, and no longer meet the others there. So nothing from the
//! block to where its ways join may depend on lanes.

use dxil_analysis::{FunctionUnit, Group, OptionKind, Pass, PassOption, Run};
use dxil_ir::handle::EntitySet;
use dxil_ir::{Block, Cloner, Const, Cursor, Edge, Inst, Op, Type, Value, taken_target};
use smallvec::SmallVec;

use super::{commit, gather_edges, leaves_watched_loop, minds_lanes, remove_unreachable};
use crate::edit::{defined, is_selectable, list_copied_edge, operand_insts, place_of, remove_dead};
use crate::floats::FloatMode;
use crate::fold::fold;
use crate::hints::{BranchHint, branch_hint};
use crate::simplify::Simplifier;
use crate::ssa::{Twins, join_twins};

const THRESHOLD: PassOption = PassOption {
    name: "Threshold",
    kind: OptionKind::Int(6),
    summary: "The most instructions that a block may have and be copied",
};
const THRESHOLD_ALIAS: PassOption =
    PassOption { name: "jump-threading-threshold", summary: "The same as Threshold", ..THRESHOLD };

pub(crate) static JUMP_THREADING: Pass = Pass {
    name: "jump-threading",
    group: Group::Catalogue,
    summary: "Sends an edge past a branch whose outcome it decides",
    options: &[THRESHOLD, THRESHOLD_ALIAS],
    run: Run::Function(thread_jumps),
};

fn thread_jumps(unit: &mut FunctionUnit<'_>) {
    remove_unreachable(unit);
    let limit = unit.options.int_by_any_name(&[&THRESHOLD, &THRESHOLD_ALIAS]);
    for &block in unit.analyses.dominators(unit.body).reverse_post_order() {
        while unit.body.contains_block(block) && is_small_fork(unit, block, limit) && thread(unit, block).is_some() {}
    }
}

fn is_small_fork(unit: &FunctionUnit<'_>, block: Block, limit: i64) -> bool {
    let (body, branch) = (&*unit.body, unit.body.terminator(block));
    let can_have_twin = |inst: Inst| {
        !matches!(body[inst].op, Op::Alloca(_))
            && (is_selectable(unit.cx, body[inst].ty) || body.uses(inst).all(|site| place_of(body, site) == block))
    };
    let work = body.insts(block).filter(|&inst| inst != branch && body[inst].op != Op::Phi);
    matches!(body[branch].op, Op::CondBr | Op::Switch)
        && !body.operands(branch)[0].is_const()
        && body.predecessors(block).nth(1).is_some()
        && branch_hint(unit.cx, body, branch) != Some(BranchHint::Keep)
        && usize::try_from(limit).is_ok_and(|limit| { work }.nth(limit).is_none())
        && body.insts(block).all(can_have_twin)
}

/// Where `block` goes on to when it is entered from `source`, if that is known.
fn outcome(unit: &mut FunctionUnit<'_>, block: Block, source: Block) -> Option<Block> {
    let (mode, body) = (FloatMode::of(unit), &*unit.body);
    let mut known: SmallVec<[(Value, Value); 8]> = SmallVec::new();
    // The branch that decided on this edge may have an arm in between.
    let (fork, way) =
        body.jump_target(source).and(body.sole_predecessor(source)).map_or((source, block), |fork| (fork, source));
    if let Some((Op::CondBr, &[condition, if_true, if_false])) = body.definition(body.terminator(fork).into())
        && if_true != if_false
    {
        known.push((condition, Const::bool(if_true == way).into()));
    }
    let look_up =
        |known: &[(Value, Value)], value| known.iter().find(|pair| pair.0 == value).map_or(value, |pair| pair.1);
    for inst in body.insts(block) {
        let operands =
            || body.operands(inst).iter().map(|&operand| look_up(&known, operand)).collect::<SmallVec<[_; 8]>>();
        let value = match body[inst].op {
            Op::Phi => body.incoming_from(inst, source).map(|value| look_up(&known, value)),
            op if op.is_terminator() => return taken_target(unit.cx, op, &operands()),
            _ => fold(unit.cx, body, mode, &body[inst], &operands()).map(Value::from),
        };
        known.extend(
            value.filter(|&value| value.is_const() && !unit.cx.is_undef(value)).map(|value| (inst.into(), value)),
        );
    }
    None
}

/// Whether it matters which lanes meet: before the ways of `block` join, or in a loop that one of them leaves.
fn is_watched(unit: &mut FunctionUnit<'_>, block: Block) -> bool {
    let (loops, join) = (unit.analyses.loops(unit.body), unit.analyses.post_dominators(unit.body).parent(block));
    let (mut region, mut seen, mut pending) = (Vec::new(), EntitySet::new(), vec![block]);
    while let Some(next) = pending.pop() {
        region.push(next);
        pending.extend(unit.body.successors(next).filter(|&target| Some(target) != join && seen.insert(target)));
    }
    minds_lanes(unit, &region) || leaves_watched_loop(unit, &loops, block)
}

/// Threads the edges into `block` that lead to one of its targets.
fn thread(unit: &mut FunctionUnit<'_>, block: Block) -> Option<()> {
    let mut sources: Vec<Block> = unit.body.predecessors(block).collect();
    sources.sort_unstable();
    sources.dedup();
    let outcomes: Vec<Option<Block>> = sources.iter().map(|&source| outcome(unit, block, source)).collect();
    outcomes.iter().find_map(|&outcome| outcome)?;
    // A way past a header would be a second way into its loop, and one to a header a second way in or back.
    let loops = unit.analyses.loops(unit.body);
    let target = outcomes.iter().flatten().copied().find(|&target| loops.headed_by(target).is_none())?;
    if !loops.is_reducible() || loops.headed_by(block).is_some() || is_watched(unit, block) {
        return None;
    }
    let chosen: Vec<Block> =
        sources.iter().zip(outcomes).filter(|&(_, to)| to == Some(target)).map(|(&source, _)| source).collect();
    let mut suspects: Vec<Inst> = operand_insts(unit.body, unit.body.terminator(block)).collect();
    if chosen.len() == sources.len() {
        commit(unit.cx, unit.body, block, target);
        remove_unreachable(unit);
    } else {
        let bypass = gather_edges(unit.cx, unit.body, &chosen, block)?;
        let twins = copy_into(unit, block, bypass, target);
        join_twins(unit, twins);
        suspects.extend(unit.body.insts(bypass));
    }
    remove_dead(unit.cx, unit.facts, unit.body, &mut suspects);
    Some(())
}

/// Makes `bypass`, which jumps to `block`, do that block's work itself and go on to `target`.
fn copy_into(unit: &mut FunctionUnit<'_>, block: Block, bypass: Block, target: Block) -> Vec<Twins> {
    let (mut cloner, jump) = (Cloner::default(), unit.body.terminator(bypass));
    for phi in unit.body.phis(block) {
        cloner.set(phi, defined(unit.cx, unit.body.incoming_from(phi, bypass).expect("a phi lists every edge")));
    }
    unit.body.remove_incoming(block, bypass);
    let body = &*unit.body;
    let is_work = |&inst: &Inst| body[inst].op != Op::Phi && !body[inst].op.is_terminator();
    let work: Vec<Inst> = body.insts_with_debug(block).filter(is_work).collect();
    let mut out = Simplifier::for_new_code(unit, Cursor::Before(jump));
    work.into_iter().for_each(|inst| _ = cloner.clone_inst(None, inst, &mut out));

    let body = &mut *unit.body;
    body.set_operand(jump, 0, target.into());
    list_copied_edge(body, &cloner, Edge { original: block, source: bypass, target });
    let values = body.insts(block).filter(|&inst| body[inst].ty != Type::VOID);
    values.map(|original| Twins { original, elsewhere: bypass, copy: cloner.get(original.into()) }).collect()
}
