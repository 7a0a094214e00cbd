//! Whether a change to control flow would change which lanes run an operation together.

use dxil_analysis::{ControlDependence, Effects, FunctionUnit, Loop, Loops};
use dxil_ir::handle::{EntitySet, SecondaryMap};
use dxil_ir::{Block, Body, Context, Inst, Op, Value};
use dxil_shader::{DxCall, DxOp, Facts};

use rustc_hash::FxHashSet;

use crate::edit::insts_of;

/// Whether an operation in these blocks depends on other lanes.
pub(crate) fn depends_on_lanes(unit: &FunctionUnit<'_>, blocks: &[Block]) -> bool {
    insts_of(unit.body, blocks).any(|inst| unit.effects(inst).depends_on_lanes())
}

/// Whether it matters which lanes run `inst` together. Unless a handle is marked non-uniform, they also have to agree
/// on its index.
pub(crate) fn minds_lanes_at(unit: &FunctionUnit<'_>, inst: Inst) -> bool {
    let picks_resource = |call: DxCall<'_>| {
        let makes_handle = matches!(
            call.op,
            DxOp::CreateHandle | DxOp::CreateHandleFromBinding | DxOp::CreateHandleFromHeap | DxOp::CreateHandleForLib
        );
        let is_fixed = |&value: &Value| {
            value.is_const()
                || matches!(unit.body.definition(value), Some((Op::Load(_), &[variable])) if variable.is_const() && call.op == DxOp::CreateHandleForLib)
        };
        makes_handle && !call.args.iter().all(is_fixed)
    };
    unit.effects(inst).depends_on_lanes() || DxCall::of(unit.cx, unit.body, inst).is_some_and(picks_resource)
}

/// Whether that is so anywhere in these blocks.
pub(crate) fn minds_lanes(unit: &FunctionUnit<'_>, blocks: &[Block]) -> bool {
    insts_of(unit.body, blocks).any(|inst| minds_lanes_at(unit, inst))
}

/// The blocks whose branch leaves a loop in which lanes matter. Deciding it could take code out of there.
pub(crate) fn exits_of_watched_loops(unit: &mut FunctionUnit<'_>) -> EntitySet<Block> {
    let (loops, body, mut watched) = (unit.analyses.loops(unit.body), &*unit.body, EntitySet::new());
    for block in body.blocks().filter(|&block| loops.of(block).is_some() && minds_lanes(unit, &[block])) {
        watched.extend(loops.around(block));
    }
    let mut exits = EntitySet::new();
    exits.extend(watched.iter().flat_map(|each| loops.exits(body, each)).map(|(source, _)| source));
    exits
}

/// The blocks from which lanes matter somewhere before all ways have met again.
pub(super) fn starts_of_watched_regions(unit: &mut FunctionUnit<'_>) -> EntitySet<Block> {
    let (post, body) = (unit.analyses.post_dominators(unit.body), &*unit.body);
    let (control, mut deciders) = (ControlDependence::new(body, &post), SecondaryMap::<Block, Vec<Block>>::new());
    for block in body.blocks() {
        control.decided_by(block).iter().for_each(|&decided| deciders[decided].push(block));
        // In an endless loop, no ways meet.
        deciders[block].extend(body.predecessors(block).filter(|_| !post.is_reachable(block)));
    }
    let mut pending: Vec<Block> = body.blocks().filter(|&block| minds_lanes(unit, &[block])).collect();
    let mut starts = EntitySet::new();
    while let Some(block) = pending.pop() {
        starts.insert(block);
        pending.append(&mut deciders[block]);
    }
    starts
}

/// Answers for one function, as long as its loops stay the same.
#[derive(Default)]
pub(crate) struct LaneGuard {
    /// The blocks of each loop that have an operation which depends on other lanes; found when first needed.
    sensitive: SecondaryMap<Loop, Option<Vec<Block>>>,
}

impl LaneGuard {
    /// Whether `block` may lose every edge but that to `target`.
    ///
    /// A block is part of a loop only while it can reach the loop's header. If it no longer can, the lanes that leave
    /// through it in different rounds wait for each other and run it together, which a wave operation would notice.
    pub fn can_commit(
        &mut self,
        cx: &Context,
        facts: &Facts,
        body: &Body,
        loops: &Loops,
        block: Block,
        target: Block,
    ) -> bool {
        loops.around(block).all(|around| {
            let at_risk = self.sensitive[around].get_or_insert_with(|| {
                let notices = |&block: &Block| {
                    body.insts(block).any(|inst| Effects::of(cx, facts, body, inst).depends_on_lanes())
                };
                loops.blocks(around).iter().copied().filter(notices).collect()
            });
            if at_risk.is_empty() {
                return true;
            }
            let header = loops.header(around);
            let leads_on =
                |source: Block, next: Block| loops.contains(around, source) && (source != block || next == target);
            let (mut inside, mut pending) = (FxHashSet::default(), vec![header]);
            while let Some(next) = pending.pop() {
                pending
                    .extend(body.predecessors(next).filter(|&source| leads_on(source, next) && inside.insert(source)));
            }
            // A loop that cannot go round at all has only one round, and a block without edges is on its way out.
            !inside.contains(&header)
                || at_risk.iter().all(|&other| inside.contains(&other) || body.successors(other).next().is_none())
        })
    }
}
