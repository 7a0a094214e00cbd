//! Whether removing an edge would change which lanes run an operation together.

use dxil_analysis::{Effects, FunctionUnit, Loops};
use dxil_ir::handle::EntitySet;
use dxil_ir::{Block, Body, Context, Inst, Op, Value};
use dxil_shader::{DxCall, DxOp, Facts};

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
    blocks.iter().flat_map(|&block| unit.body.insts(block)).any(|inst| minds_lanes_at(unit, inst))
}

/// Whether the branch that ends `block` leaves a loop in which lanes matter. Deciding it could take code out of there.
pub(crate) fn leaves_watched_loop(unit: &FunctionUnit<'_>, loops: &Loops, block: Block) -> bool {
    let left = loops.around(block).filter(|&around| unit.body.successors(block).any(|to| !loops.contains(around, to)));
    left.last().is_some_and(|outermost| minds_lanes(unit, loops.blocks(outermost)))
}

/// Answers for one function, during one pass.
#[derive(Default)]
pub(crate) struct LaneGuard {
    /// The blocks of loops that have an operation which depends on other lanes; found when first needed.
    sensitive: Option<Vec<Block>>,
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
            let sensitive = self.sensitive.get_or_insert_with(|| {
                let notices = |&block: &Block| {
                    body.insts(block).any(|inst| Effects::of(cx, facts, body, inst).depends_on_lanes())
                };
                body.blocks().filter(|&block| loops.of(block).is_some()).filter(notices).collect()
            });
            let mut at_risk = sensitive.iter().copied().filter(|&other| loops.contains(around, other)).peekable();
            if at_risk.peek().is_none() {
                return true;
            }
            let header = loops.header(around);
            let leads_on =
                |source: Block, next: Block| loops.contains(around, source) && (source != block || next == target);
            let (mut inside, mut pending) = (EntitySet::new(), vec![header]);
            while let Some(next) = pending.pop() {
                pending
                    .extend(body.predecessors(next).filter(|&source| leads_on(source, next) && inside.insert(source)));
            }
            // A loop that cannot go round at all has only one round, and a block without edges is on its way out.
            !inside.contains(header)
                || at_risk.all(|other| inside.contains(other) || body.successors(other).next().is_none())
        })
    }
}
