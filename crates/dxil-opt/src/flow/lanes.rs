//! Whether removing an edge would change which lanes run an operation together.

use dxil_analysis::{Effects, Loops};
use dxil_ir::handle::EntitySet;
use dxil_ir::{Block, Body, Context};
use dxil_shader::Facts;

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
