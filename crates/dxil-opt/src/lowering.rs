//! The parts of the optimizer that lowering builds on.

use dxil_analysis::{FunctionUnit, Loop, Loops};
use dxil_ir::{Body, Const, Context, Inst, InstData, Value, limits};

pub use crate::calls::{honour_annotations, inline_all};
pub use crate::dead::{keep_only, live_instructions, unneeded as unneeded_symbols};
pub use crate::edit::replace_uses;
use crate::floats::FloatMode;
pub use crate::floats::set_precise;
use crate::hints::{self, LoopHint};
use crate::loops::{self, Policy};
pub use crate::loops::{NeededLoops, is_countable};
pub use crate::memory::{Unset, read_in_place as read_buffers_in_place, sroa as promote, sroa_from as promote_from};
use crate::simplify::{Powers, sweep};
pub use crate::vectors::{assemble, element};
use crate::{edit, flow};

/// The constant that an instruction gives, if its operands decide it exactly.
#[inline]
pub fn fold(cx: &mut Context, body: &Body, data: &InstData, operands: &[Value]) -> Option<Const> {
    crate::fold::fold(cx, body, FloatMode::EXACT, data, operands)
}

/// Folds constants and the branches on them, and drops dead code. It keeps the order of what is left, so it suits `-O0`.
pub fn settle(unit: &mut FunctionUnit<'_>) {
    sweep(unit, Powers::IDENTITIES | Powers::BRANCHES);
    flow::join_straight_runs(unit);
}

/// Removes the dead among these instructions, and then the operands that only they used.
pub fn remove_dead(unit: &mut FunctionUnit<'_>, mut suspects: Vec<Inst>) {
    edit::remove_dead(unit.cx, unit.facts, unit.body, &mut suspects);
}

/// Unrolls the `[unroll]` loops and the `needed` ones, as far as their rounds can be counted.
pub fn unroll(unit: &mut FunctionUnit<'_>, needed: NeededLoops) {
    let settle = |unit: &mut FunctionUnit<'_>| {
        promote(unit);
        settle(unit);
    };
    loops::unroll_loops(unit, Policy { plain: 0, hinted: limits::UNROLLED_SIZE.into(), needed, settle });
}

/// What `[unroll]` asks of a loop.
#[derive(Clone, Copy, Debug)]
pub struct UnrollRequest {
    /// The back edge that carries it.
    pub branch: Inst,
    /// The `n` of `[unroll(n)]`.
    pub count: Option<u64>,
}

/// The `[unroll]` of a loop, if it has one.
pub fn unroll_request(cx: &Context, body: &Body, loops: &Loops, of: Loop) -> Option<UnrollRequest> {
    hints::loop_hint(cx, body, loops, of).filter(|&hint| hint == LoopHint::Unroll)?;
    loops.latches(body, of).map(|latch| body.terminator(latch)).find_map(|branch| {
        Some(UnrollRequest { branch, count: hints::unroll_count(cx, hints::loop_node(cx, body, branch)?) })
    })
}
