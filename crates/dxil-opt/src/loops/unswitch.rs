//! Unswitching: a branch that goes the same way in every round is taken once, between two versions of the loop.
//!
//! ```text
//! for (...) { a(); if (mode) b(); }      =>      if (mode) for (...) { a(); b(); }
//!                                                else      for (...) { a(); }
//! ```
//!
//! The whole wave has to go the same way. Otherwise it would run both loops in turn, each with some of its lanes.

use dxil_analysis::{FunctionUnit, Group, Induction, OptionKind, Pass, PassOption, Run};
use dxil_ir::{Block, Const, Inst, Op, Use, Value};
use dxil_shader::Lanes;

use super::closed::can_close;
use super::copy::{Original, for_each_loop, insts_of, study};
use crate::edit::hoist;
use crate::flow::{fold_branches, leaves_watched_loop};
use crate::hints::{BranchHint, branch_hint, set_loop_node};

const THRESHOLD: PassOption = PassOption {
    name: "loop-unswitch-threshold",
    kind: OptionKind::Int(100),
    summary: "The most instructions that the copies of one loop may add",
};
const FOR_SIZE: PassOption = PassOption {
    name: "Os",
    kind: OptionKind::Bool(false),
    summary: "Takes only branches by which a header leaves its loop, so that one version is no loop",
};

pub(crate) static UNSWITCH: Pass = Pass {
    name: "loop-unswitch",
    group: Group::Catalogue,
    summary: "Moves a uniform branch out of a loop, by making a version of the loop for each of its ways",
    options: &[FOR_SIZE, THRESHOLD],
    run: Run::Function(|unit| {
        for_each_loop(unit, |unit, header| {
            let (mut pending, mut budget) = (vec![header], unit.options.int(&THRESHOLD));
            while let Some(header) = pending.pop() {
                pending.extend(unswitch(unit, header, &mut budget).into_iter().flatten());
            }
        });
    }),
};

/// How many instructions deep a condition may be computed inside the loop.
const DEPTH: u32 = 4;

/// A branch on an invariant, and the instructions in the loop that compute that, operands first.
type Candidate = (Inst, Vec<Inst>);

/// Gives the headers of the two versions.
fn unswitch(unit: &mut FunctionUnit<'_>, header: Block, budget: &mut i64) -> Option<[Block; 2]> {
    let (candidates, size) = study(unit, header, |unit, induction| candidates(unit, induction, *budget))?;
    let uniformity = unit.uniformity();
    let (branch, computation) = candidates.into_iter().find(|&(branch, _)| uniformity.is_wave_uniform(branch))?;
    let (original, condition) = (Original::new(unit, header)?, unit.body.operands(branch)[0]);
    computation.into_iter().for_each(|inst| hoist(unit.body, inst, original.before));
    let copy = original.alternative(unit);
    *budget -= size;

    let (choice, body) = (unit.body.terminator(original.before), &mut *unit.body);
    for (blocks, known) in [(original.blocks(), Const::TRUE), (&copy.blocks, Const::FALSE)] {
        let sites: Vec<Use> = body.uses(condition).filter(|site| blocks.contains(&body.block_of(site.user))).collect();
        sites.into_iter().for_each(|Use { user, index }| body.set_operand(user, index, known.into()));
    }
    body.rewrite(choice, body[branch], &[condition, header.into(), copy.entry.into()]);
    set_loop_node(unit.cx, body, choice, None);
    fold_branches(unit, &[original.blocks(), &copy.blocks].concat());
    Some([header, copy.blocks[0]])
}

/// The branches that could be moved out, if there are any, and the size of the loop.
fn candidates(unit: &FunctionUnit<'_>, induction: Induction<'_>, budget: i64) -> Option<(Vec<Candidate>, i64)> {
    let Induction { cx, body, loops, nest, .. } = induction;
    let blocks = loops.blocks(nest);
    let size = insts_of(body, blocks).count() as i64;
    let candidate = |&block: &Block| {
        let (branch, mut computation) = (body.terminator(block), Vec::new());
        let (Op::CondBr, &[condition, ..]) = body.definition(branch.into())? else { return None };
        let is_small = block == blocks[0] && body.successors(block).any(|target| !loops.contains(nest, target));
        let is_wanted = branch_hint(cx, body, branch) != Some(BranchHint::Flatten)
            && (is_small || !unit.options.bool(&FOR_SIZE))
            && !condition.is_const();
        // Such as DXC's guard on a `break`, which is there so that nobody knows its outcome.
        let is_watched =
            |user: Inst| body[user].op == Op::CondBr && leaves_watched_loop(unit, loops, body.block_of(user));
        (is_wanted
            && is_invariant(unit, induction, condition, DEPTH, &mut computation)
            && !body.users(condition).any(is_watched))
        .then_some((branch, computation))
    };
    let found: Vec<Candidate> = blocks.iter().filter(|_| size <= budget).filter_map(candidate).collect();
    // Uniform within a wave is not enough for what the whole group has to reach together.
    let can_copy = || insts_of(body, blocks).all(|inst| unit.effects(inst).lanes != Lanes::Group);
    (!found.is_empty() && can_copy() && can_close(cx, body, loops, nest)).then_some((found, size))
}

fn is_invariant(
    unit: &FunctionUnit<'_>,
    induction: Induction<'_>,
    value: Value,
    depth: u32,
    computation: &mut Vec<Inst>,
) -> bool {
    let Some(inst) = value.as_inst().filter(|inst| !induction.is_outside(value) && !computation.contains(inst)) else {
        return true;
    };
    let can_leave = depth > 0
        && unit.body[inst].op != Op::Phi
        && unit.effects(inst).can_speculate()
        && unit
            .body
            .operands(inst)
            .iter()
            .all(|&operand| is_invariant(unit, induction, operand, depth - 1, computation));
    computation.push(inst);
    can_leave
}
