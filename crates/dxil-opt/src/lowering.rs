//! The parts of the optimizer that lowering builds on.

use dxil_analysis::{FunctionUnit, Loop, Loops, ModuleUnit};
use dxil_ir::{Body, Const, Context, Inst, InstData, Value, limits};
use dxil_shader::{Shader, UnusedSymbols};

pub use crate::calls::set_precise;
pub use crate::dead::{keep_only, live_instructions};
use crate::floats::FloatMode;
use crate::hints::{self, LoopHint};
pub use crate::loops::NeededLoops;
use crate::loops::{self, Policy};
use crate::simplify::{Powers, sweep};
pub use crate::vectors::{assemble, element};
use crate::{calls, dead, edit, flow, memory};

/// The constant that an instruction gives, if its operands decide it exactly.
#[inline]
pub fn fold(cx: &mut Context, body: &Body, data: &InstData, operands: &[Value]) -> Option<Const> {
    crate::fold::fold(cx, body, FloatMode::EXACT, data, operands)
}

/// Copies the `in` parameters that a high-level function writes, and marks its `precise` ones.
pub fn honour_annotations(unit: &mut ModuleUnit<'_>) -> bool {
    calls::honour_annotations(unit)
}

/// Inlines every function that is not `[noinline]`.
pub fn inline_all(unit: &mut ModuleUnit<'_>) {
    calls::inline_calls(unit, Some(i64::MAX));
}

/// What no entry point or export needs.
pub fn unneeded_symbols(shader: &Shader) -> UnusedSymbols {
    dead::unneeded(shader)
}

/// Turns the variables that are only indexed by constants into values.
pub fn promote(unit: &mut FunctionUnit<'_>) {
    memory::sroa(unit);
}

/// The same, where `unset` says what a variable holds at first.
pub fn promote_from(unit: &mut FunctionUnit<'_>, unset: memory::Unset<'_>) {
    memory::sroa_from(unit, unset);
}

/// Makes the users of `inst` use `value`, or zero in place of an `undef` that DXIL forbids there.
pub fn replace_uses(cx: &mut Context, body: &mut Body, inst: Inst, value: Value) {
    edit::replace_uses(cx, body, inst, value);
}

/// Reads the local arrays that are copies of constant-buffer rows from the buffer instead. Indices have to be `i32`s.
pub fn read_buffers_in_place(unit: &mut FunctionUnit<'_>) {
    memory::read_in_place(unit);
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

/// Whether constants decide when a loop ends.
pub fn is_countable(unit: &mut FunctionUnit<'_>, loops: &Loops, of: Loop) -> bool {
    loops::is_countable(unit, loops, of)
}
