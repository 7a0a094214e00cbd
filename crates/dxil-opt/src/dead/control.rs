//! Aggressive dead-code elimination: everything is dead unless an effect needs it, branches and loops included.
//!
//! ```text
//! loop:
//!   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
//!   %next = add i32 %i, 1                                =>      br label %done
//!   %again = icmp ult i32 %next, %n
//!   br i1 %again, label %loop, label %done
//! ```
//!
//! As in DXC, a loop without effects is taken to end, but not one that reads a coherent resource.

use dxil_analysis::{
    ControlDependence, Dominators, Effects, FunctionUnit, Group, Loops, Pass, PassOption, Run, pointer_base,
};
use dxil_ir::handle::{EntitySet, SecondaryMap};
use dxil_ir::{Block, Body, Inst, Op};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::edit::{evict_debug_records, insts_of, operand_insts};
use crate::flow::remove_unreachable;
use crate::simplify::{Powers, sweep};

pub(crate) static ADCE: Pass = Pass {
    name: "adce",
    group: Group::Optimize,
    summary: "Removes all that no effect depends on, dead cycles, branches and loops included",
    options: &[],
    run: Run::Function(adce),
};

pub(crate) static ERASE_DEAD_REGION: Pass =
    Pass { name: "dxil-erase-dead-region", summary: "The same as adce", ..ADCE };

pub(crate) static LOOP_DELETION: Pass = Pass { name: "loop-deletion", ..ERASE_DEAD_REGION };

pub(crate) static DXIL_LOOP_DELETION: Pass =
    Pass { name: "dxil-loop-deletion", options: &[PassOption::ignored("NoSink")], ..ERASE_DEAD_REGION };

pub(crate) static ELIMINATE_REGION: Pass = Pass {
    name: "dxil-gvn-eliminate-region",
    summary: "Removes branches whose arms come to the same values",
    run: Run::Function(|unit| {
        sweep(unit, Powers::IDENTITIES | Powers::NUMBER | Powers::BRANCHES | Powers::HOIST);
        adce(unit);
    }),
    ..ADCE
};

struct Liveness<'a> {
    body: &'a Body,
    /// The blocks whose branches decide whether each block runs, until that block is found to be needed.
    deciders: SecondaryMap<Block, SmallVec<[Block; 2]>>,
    /// The stores to each `alloca`, until something else that is needed uses it.
    stores: FxHashMap<Inst, Vec<Inst>>,
    insts: EntitySet<Inst>,
    pending: Vec<Inst>,
}

impl Liveness<'_> {
    #[inline]
    fn need(&mut self, inst: Inst) {
        if self.insts.insert(inst) {
            self.pending.push(inst);
        }
    }

    /// Which lanes run an operation together also hangs on the round in which each gets there, even if all paths do.
    fn need_rounds(&mut self, unit: &FunctionUnit<'_>, loops: &Loops) {
        let (body, mut undecided) = (self.body, loops.all().collect::<Vec<_>>());
        loop {
            undecided.retain(|&each| {
                let insts = insts_of(body, loops.blocks(each));
                let mut calls = insts.filter(|&inst| matches!(body[inst].op, Op::Call(_)) && self.insts.contains(inst));
                let notices_lanes = calls.any(|call| unit.effects(call).depends_on_lanes());
                if notices_lanes {
                    loops.latches(body, each).for_each(|latch| self.need(body.terminator(latch)));
                }
                !notices_lanes
            });
            if self.pending.is_empty() {
                return;
            }
            self.propagate();
        }
    }

    fn propagate(&mut self) {
        let body = self.body;
        while let Some(inst) = self.pending.pop() {
            operand_insts(body, inst).for_each(|operand| self.need(operand));
            match body[inst].op {
                Op::Phi => body.incoming(inst).for_each(|(_, source)| self.need(body.terminator(source))),
                Op::Alloca(_) => self.stores.remove(&inst).into_iter().flatten().for_each(|store| self.need(store)),
                _ => {}
            }
            while let Some(fork) = self.deciders[body.block_of(inst)].pop() {
                self.need(body.terminator(fork));
            }
        }
    }
}

pub(crate) fn adce(unit: &mut FunctionUnit<'_>) {
    let live = live_instructions(unit, |_| false);
    keep_only(unit, |inst| live.contains(inst));
}

/// The instructions and branches that some effect needs, other than the effects that are `ignored`.
pub fn live_instructions(unit: &mut FunctionUnit<'_>, ignored: impl Fn(Inst) -> bool) -> EntitySet<Inst> {
    remove_unreachable(unit);
    let (post, loops) = (unit.analyses.post_dominators(unit.body), unit.analyses.loops(unit.body));
    let (body, control) = (&*unit.body, ControlDependence::new(unit.body, &post));
    let insts = EntitySet::with_capacity(body.inst_bound());
    let mut live =
        Liveness { body, deciders: SecondaryMap::new(), stores: FxHashMap::default(), insts, pending: Vec::new() };
    for block in body.blocks() {
        control.decided_by(block).iter().for_each(|&decided| live.deciders[decided].push(block));
        // Without a place where its ways meet, a branch has nowhere else to go.
        if post.parent(block).is_none() || body.successors(block).any(|next| !post.is_reachable(next)) {
            live.need(body.terminator(block));
        }
        // A loop that reads what others write may be waiting for them.
        let matters = |effects: Effects| !effects.can_drop() || (effects.volatile && loops.of(block).is_some());
        for inst in body.insts(block).filter(|&inst| matters(unit.effects(inst)) && !ignored(inst)) {
            match local_written_by(unit, inst) {
                Some(local) => live.stores.entry(local).or_default().push(inst),
                None => live.need(inst),
            }
        }
    }
    live.propagate();
    live.need_rounds(unit, &loops);
    live.insts
}

/// The `alloca` that `inst` is a plain store to.
fn local_written_by(unit: &FunctionUnit<'_>, inst: Inst) -> Option<Inst> {
    let (Op::Store(_), &[pointer, _]) = (unit.body[inst].op, unit.body.operands(inst)) else { return None };
    let base = pointer_base(unit.cx, unit.body, pointer).as_inst()?;
    (matches!(unit.body[base].op, Op::Alloca(_)) && !unit.effects(inst).volatile).then_some(base)
}

/// Removes all other instructions, and sends all other branches one way. Nothing that is kept may depend on them.
pub fn keep_only(unit: &mut FunctionUnit<'_>, is_kept: impl Fn(Inst) -> bool) {
    let (post, body) = (unit.analyses.post_dominators(unit.body), &*unit.body);
    let dead = body.all_insts().filter(|&inst| !is_kept(inst) && body[inst].op != Op::Br);
    let (forks, others): (Vec<Inst>, Vec<Inst>) = dead.partition(|&inst| body[inst].op.is_terminator());
    let body = &mut *unit.body;
    others.into_iter().for_each(|inst| body.remove(inst));
    let mut emptied = EntitySet::new();
    for &fork in &forks {
        forget_assignments(body, &post, body.block_of(fork), &mut emptied);
    }
    for fork in forks {
        let block = body.block_of(fork);
        // The search from the exits reached the block from a successor of lower rank, so this leads out of any loop.
        let nearest_exit = body.successors(block).min_by_key(|&next| post.rank(next)).expect("a fork has successors");
        body.keep_only_edge(block, nearest_exit);
    }
    remove_unreachable(unit);
}

/// Which way a dead branch went is no longer known, and so neither is what its arms assigned to variables.
fn forget_assignments(body: &mut Body, post: &Dominators, fork: Block, emptied: &mut EntitySet<Block>) {
    let Some(meeting) = post.parent(fork).filter(|_| body.has_debug_records()) else { return };
    let mut pending: Vec<Block> = body.successors(fork).collect();
    while let Some(block) = pending.pop() {
        if block != meeting && emptied.insert(block) {
            evict_debug_records(body, block, body.after_phis(meeting));
            pending.extend(body.successors(block));
        }
    }
}
