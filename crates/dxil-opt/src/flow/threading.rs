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

use std::rc::Rc;

use dxil_analysis::{Dominators, FunctionUnit, Group, Loops, OptionKind, Pass, PassOption, Run};
use dxil_ir::{Block, Body, Cloner, Const, Cursor, Edge, Inst, Op, Value, taken_target};
use smallvec::SmallVec;

use super::lanes::starts_of_watched_regions;
use super::{commit, exits_of_watched_loops, gather_edges, remove_unreachable};
use crate::edit::{distinct, list_copied_edge, operand_insts, remove_blocks, remove_dead, two_way_branch};
use crate::floats::FloatMode;
use crate::fold::fold;
use crate::hints::{BranchHint, branch_hint};
use crate::simplify::Simplifier;
use crate::ssa::{can_have_twin, enter_twin, join_twins};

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
    let (dominators, loops) = (unit.analyses.dominators(unit.body), unit.analyses.loops(unit.body));
    if !loops.is_reducible() {
        return;
    }
    let watched = [starts_of_watched_regions(unit), exits_of_watched_loops(unit)];
    // A way past a header would be a second way into its loop.
    let is_free = |&&block: &&Block| loops.headed_by(block).is_none() && !watched.iter().any(|it| it.contains(block));
    let mut threader = Threader { dominators: dominators.clone(), loops: loops.clone(), cloner: Cloner::default() };
    for &block in dominators.reverse_post_order().iter().filter(is_free) {
        while unit.body.contains_block(block)
            && is_small_fork(unit, block, limit)
            && threader.thread(unit, block).is_some()
        {}
    }
}

fn is_small_fork(unit: &FunctionUnit<'_>, block: Block, limit: i64) -> bool {
    let (body, branch) = (&*unit.body, unit.body.terminator(block));
    let work = body.insts(block).filter(|&inst| inst != branch && body[inst].op != Op::Phi);
    matches!(body[branch].op, Op::CondBr | Op::Switch)
        && !body.operands(branch)[0].is_const()
        && body.predecessors(block).nth(1).is_some()
        && branch_hint(unit.cx, body, branch) != Some(BranchHint::Keep)
        && usize::try_from(limit).is_ok_and(|limit| { work }.nth(limit).is_none())
        && can_have_twin(unit.cx, body, block)
}

/// Where `block` goes on to when it is entered from `source`, if that is known.
fn outcome(unit: &mut FunctionUnit<'_>, block: Block, source: Block) -> Option<Block> {
    let (mode, body) = (FloatMode::of(unit), &*unit.body);
    let mut known: SmallVec<[(Value, Value); 8]> = SmallVec::new();
    // The branch that decided on this edge may have an arm in between.
    let (fork, way) =
        body.jump_target(source).and(body.sole_predecessor(source)).map_or((source, block), |fork| (fork, source));
    if let Some((condition, [if_true, if_false])) = two_way_branch(body, fork)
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
            Op::Switch if !look_up(&known, body.operands(inst)[0]).is_const() => return None,
            op if op.is_terminator() => return taken_target(unit.cx, op, &operands()),
            _ => fold(unit.cx, body, mode, &body[inst], &operands()).map(Value::from),
        };
        known.extend(
            value.filter(|&value| value.is_const() && !unit.cx.is_undef(value)).map(|value| (inst.into(), value)),
        );
    }
    None
}

/// It keeps the analyses from the start of the pass. Blocks come in reverse post-order, and threading one adds no path
/// among those still to come.
struct Threader {
    dominators: Rc<Dominators>,
    loops: Rc<Loops>,
    cloner: Cloner,
}

impl Threader {
    /// Threads the edges into `block` that lead to one of its targets.
    fn thread(&mut self, unit: &mut FunctionUnit<'_>, block: Block) -> Option<()> {
        let sources = distinct(unit.body.predecessors(block));
        let outcomes: Vec<Option<Block>> = sources.iter().map(|&source| outcome(unit, block, source)).collect();
        // A way to a header would be a second way into its loop, or back.
        let target = outcomes.iter().flatten().copied().find(|&target| self.loops.headed_by(target).is_none())?;
        let chosen: Vec<Block> =
            sources.iter().zip(outcomes).filter(|&(_, to)| to == Some(target)).map(|(&source, _)| source).collect();
        let mut suspects: Vec<Inst> = operand_insts(unit.body, unit.body.terminator(block)).collect();
        if chosen.len() == sources.len() {
            let ways = unit.body.successors(block).collect();
            commit(unit.cx, unit.body, block, target);
            self.remove_cut_off(unit.body, ways);
        } else {
            let bypass = gather_edges(unit.cx, unit.body, &chosen, block)?;
            self.copy_into(unit, block, bypass, target);
            suspects.extend(unit.body.insts(bypass));
        }
        remove_dead(unit.cx, unit.facts, unit.body, &mut suspects);
        Some(())
    }

    /// Makes `bypass`, which jumps to `block`, do that block's work itself and go on to `target`.
    fn copy_into(&mut self, unit: &mut FunctionUnit<'_>, block: Block, bypass: Block, target: Block) {
        let (cloner, jump) = (&mut self.cloner, unit.body.terminator(bypass));
        enter_twin(unit.cx, unit.body, cloner, block, bypass);
        let body = &*unit.body;
        let is_work = |&inst: &Inst| body[inst].op != Op::Phi && !body[inst].op.is_terminator();
        let work: Vec<Inst> = body.insts_with_debug(block).filter(is_work).collect();
        let mut out = Simplifier::for_new_code(unit, Cursor::Before(jump));
        work.into_iter().for_each(|inst| _ = cloner.clone_inst(None, inst, &mut out));

        unit.body.set_operand(jump, 0, target.into());
        list_copied_edge(unit.body, cloner, Edge { original: block, source: bypass, target });
        join_twins(unit.cx, unit.body, &self.dominators, cloner, [block, bypass]);
    }

    /// Removes those of these blocks that have no way in left, and all that only they led to.
    fn remove_cut_off(&self, body: &mut Body, mut suspects: Vec<Block>) {
        while let Some(block) = suspects.pop() {
            let is_latch = |source| self.loops.headed_by(block).is_some_and(|it| self.loops.contains(it, source));
            if body.contains_block(block) && body.predecessors(block).all(is_latch) {
                suspects.extend(body.successors(block));
                remove_blocks(body, &[block]);
            }
        }
    }
}
