//! Unswitching: a branch that goes the same way in every round is taken once, between two versions of the loop.
//!
//! ```text
//! for (...) { a(); if (mode) b(); }      =>      if (mode) for (...) { a(); b(); }
//!                                                else      for (...) { a(); }
//! ```
//!
//! The whole wave has to go the same way. Otherwise it would run both loops in turn, each with some of its lanes.

use dxil_analysis::{FunctionUnit, Group, Induction, OptionKind, Pass, PassOption, Run};
use dxil_ir::handle::{EntitySet, SecondaryMap};
use dxil_ir::{Block, Body, Const, Inst, Op, Value};
use dxil_shader::Lanes;

use rustc_hash::FxHashSet;

use super::agenda::{Needs, Site, in_batches};
use super::closed::can_close;
use super::copy::Copier;
use crate::edit::{hoist, insts_of, two_way_branch};
use crate::flow::exits_of_watched_loops;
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
    run: Run::Function(unswitch_loops),
};

/// How many instructions deep a condition may be computed inside the loop.
const DEPTH: u32 = 4;

struct Plan {
    branch: Inst,
    /// The instructions in the loop that compute its condition, operands first.
    computation: Vec<Inst>,
    /// Of the loop.
    size: i64,
}

/// How much more the versions of each loop may add. They go by their headers, and share one budget.
struct Budgets {
    first_versions: SecondaryMap<Block, Option<Block>>,
    left: SecondaryMap<Block, i64>,
}

impl Budgets {
    fn owner(&self, header: Block) -> Block {
        self.first_versions[header].unwrap_or(header)
    }

    fn of(&self, header: Block) -> i64 {
        self.left[self.owner(header)]
    }

    fn pay(&mut self, header: Block, copy: Block, size: i64) {
        let owner = self.owner(header);
        self.first_versions[copy] = Some(owner);
        self.left[owner] -= size;
    }
}

fn unswitch_loops(unit: &mut FunctionUnit<'_>) {
    let left = SecondaryMap::with_default(unit.options.int(&THRESHOLD));
    let (mut budgets, mut copier) = (Budgets { first_versions: SecondaryMap::new(), left }, Copier::default());
    in_batches(unit, |unit, agenda| {
        let movable = movable_branches(unit);
        for site in agenda.take_batch(unit, Needs::all(), |unit, it| plan(unit, it, &movable, &budgets)) {
            let Some(plan) = site.study(unit, |unit, it| plan(unit, it, &movable, &budgets)) else { continue };
            let copy = unswitch(unit, &mut copier, &site, &plan);
            budgets.pay(site.header(), copy[0], plan.size);
            for version in [site.blocks(), &copy] {
                agenda.fold_later(version);
                agenda.revisit(version[0]);
            }
        }
    });
}

/// The branches that a whole wave takes alike, and whose condition may become known.
fn movable_branches(unit: &mut FunctionUnit<'_>) -> EntitySet<Inst> {
    let (uniformity, exits, body) = (unit.uniformity(), exits_of_watched_loops(unit), &*unit.body);
    let condition = |block| two_way_branch(body, block).map(|(condition, _)| condition);
    // Such as DXC's guard on a `break`, which is there so that nobody knows its outcome.
    let watched: FxHashSet<Value> = exits.iter().filter_map(condition).collect();
    let is_open = |&block: &Block| condition(block).is_some_and(|it| !it.is_const() && !watched.contains(&it));
    let is_wanted = |&branch: &Inst| {
        uniformity.is_wave_uniform(branch) && branch_hint(unit.cx, body, branch) != Some(BranchHint::Flatten)
    };
    let mut movable = EntitySet::new();
    movable.extend(body.blocks().filter(is_open).map(|block| body.terminator(block)).filter(is_wanted));
    movable
}

fn plan(
    unit: &FunctionUnit<'_>,
    induction: Induction<'_>,
    movable: &EntitySet<Inst>,
    budgets: &Budgets,
) -> Option<Plan> {
    let Induction { cx, body, loops, nest, .. } = induction;
    let blocks = loops.blocks(nest);
    let size = Some(insts_of(body, blocks).count() as i64).filter(|&size| size <= budgets.of(blocks[0]))?;
    let candidate = |&block: &Block| {
        let (branch, mut computation) = (body.terminator(block), Vec::new());
        let is_small = block == blocks[0] && body.successors(block).any(|target| !loops.contains(nest, target));
        (movable.contains(branch)
            && (is_small || !unit.options.bool(&FOR_SIZE))
            && is_invariant(unit, induction, body.operands(branch)[0], DEPTH, &mut computation))
        .then_some(Plan { branch, computation, size })
    };
    // Uniform within a wave is not enough for what the whole group has to reach together.
    let can_copy = || insts_of(body, blocks).all(|inst| unit.effects(inst).lanes != Lanes::Group);
    blocks.iter().find_map(candidate).filter(|_| can_copy() && can_close(cx, body, loops, nest))
}

/// Gives the blocks of the version in which the condition does not hold.
fn unswitch(unit: &mut FunctionUnit<'_>, copier: &mut Copier, site: &Site, plan: &Plan) -> Vec<Block> {
    let (before, condition) = (site.preheader(unit.body), unit.body.operands(plan.branch)[0]);
    plan.computation.iter().for_each(|&inst| hoist(unit.body, inst, before));
    let (copy, body) = (copier.alternative(unit, site), &mut *unit.body);
    assume(body, site.blocks(), condition, Const::TRUE);
    assume(body, &copy.blocks, condition, Const::FALSE);
    let choice = body.terminator(before);
    body.rewrite(choice, body[plan.branch], &[condition, site.header().into(), copy.entry.into()]);
    set_loop_node(unit.cx, body, choice, None);
    copy.blocks
}

fn assume(body: &mut Body, blocks: &[Block], condition: Value, known: Const) {
    for inst in insts_of(body, blocks).collect::<Vec<_>>() {
        body.replace_operand(inst, condition, known.into());
    }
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
