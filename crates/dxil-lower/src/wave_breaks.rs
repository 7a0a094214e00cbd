//! Keeps the wave operations on the way to a `break` inside their loop.
//!
//! A block that ends in `break` is no part of its loop to a compiler, which may run it once, after the loop, for all
//! the lanes that got there in any round. So the front end guards each `break` with a branch that seems able to
//! continue. The guard stays where the way out computes with the wave, and asks a constant that no driver folds.
//! Elsewhere it goes.
//!
//! ```text
//! %sum = call @dx.op.waveActiveOp(...)           %zero = load i32, i32* @dx.break.cond
//! %go = call i1 @dx.break()               =>     %go = icmp eq i32 %zero, 0
//! br i1 %go, label %exit, label %latch           ...
//! ```

use dxil_analysis::{FunctionUnit, Loop, Loops};
use dxil_ir::{
    Block, Body, Builder, Context, Emit, Flags, Inst, InstData, Linkage, Op, Predicate, Type, Value, Variable,
};
use dxil_shader::{DxCall, DxOp, Lanes, spaces};

const GUARD: &str = "dx.break";
const GUARD_TAG: &str = "dx.break.br";
const CONDITION: &str = "dx.break.cond";

/// Replaces every call of `dx.break` in DXIL whose variables are promoted.
pub(crate) fn settle_guards(FunctionUnit { cx, body, analyses, .. }: &mut FunctionUnit<'_>) {
    let Some(guard) = cx.globals.function_named(GUARD) else { return };
    let guards: Vec<Inst> = body.all_insts().filter(|&inst| body[inst].op == Op::Call(guard)).collect();
    if guards.is_empty() {
        return;
    }
    let loops = analyses.loops(body);
    let waves: Vec<Inst> = body.all_insts().filter(|&inst| depends_on_active_lanes(cx, body, inst)).collect();
    let mut is_needed = vec![false; guards.len()];
    for of in loops.all() {
        let is_own = |guard: Inst| loops.of(body.block_of(guard)) == Some(of);
        if guards.iter().any(|&guard| is_own(guard)) {
            let sensitive = sensitive_blocks(body, &loops, of, &waves, &guards);
            for (&guard, is_needed) in guards.iter().zip(&mut is_needed) {
                *is_needed |= is_own(guard) && sensitive[body.block_of(guard).index()];
            }
        }
    }

    let tag = cx.metadata.find_attachment_kind(GUARD_TAG);
    let mut opaque = None;
    for (guard, is_needed) in guards.into_iter().zip(is_needed) {
        let branches: Vec<Inst> = body.users(guard).filter(|&user| body[user].op == Op::CondBr).collect();
        let condition = if is_needed {
            *opaque.get_or_insert_with(|| opaque_true(cx, body))
        } else {
            cx.scalar(Type::I1, 1).into()
        };
        body.replace(guard, condition);
        for branch in branches {
            if let Some(tag) = tag {
                let extras = cx.extras.with_attachment(body[branch].extras, tag, None);
                body.set_data(branch, InstData { extras, ..body[branch] });
            }
            let block = body.block_of(branch);
            let exit = body.successors(block).next().filter(|_| !is_needed);
            exit.into_iter().for_each(|exit| body.keep_only_edge(block, exit));
        }
    }
}

/// Reading a named lane gives the same whichever others are there.
fn depends_on_active_lanes(cx: &Context, body: &Body, inst: Inst) -> bool {
    DxCall::of(cx, body, inst)
        .is_some_and(|call| call.op.info().lanes == Lanes::Wave && call.op != DxOp::WaveReadLaneAt)
}

/// By index, the blocks of a loop that use what its wave operations give, or follow one on a way that only leaves.
fn sensitive_blocks(body: &Body, loops: &Loops, of: Loop, waves: &[Inst], guards: &[Inst]) -> Vec<bool> {
    let is_inside = |inst: &Inst| loops.contains(of, body.block_of(*inst));
    let staying = staying_blocks(body, loops, of, guards);
    let mut sensitive = vec![false; body.block_bound()];

    let mut leaving: Vec<Block> = waves.iter().map(|&wave| body.block_of(wave)).collect();
    while let Some(block) = leaving.pop() {
        let only_leaves = loops.contains(of, block) && !staying[block.index()];
        if only_leaves && !std::mem::replace(&mut sensitive[block.index()], true) {
            leaving.extend(body.successors(block));
        }
    }

    let mut seen = vec![false; body.inst_bound()];
    let mut dependents: Vec<Inst> = waves.iter().copied().filter(is_inside).collect();
    while let Some(inst) = dependents.pop() {
        if !std::mem::replace(&mut seen[inst.index()], true) {
            sensitive[body.block_of(inst).index()] = true;
            dependents.extend(body.users(inst).filter(is_inside));
        }
    }
    sensitive
}

/// By index, the blocks that would be in the loop without its guards.
fn staying_blocks(body: &Body, loops: &Loops, of: Loop, guards: &[Inst]) -> Vec<bool> {
    let mut breaks = vec![false; body.block_bound()];
    for block in guards.iter().map(|&guard| body.block_of(guard)) {
        breaks[block.index()] = loops.of(block) == Some(of);
    }
    let mut staying = vec![false; body.block_bound()];
    let mut work: Vec<Block> = loops.latches(body, of).collect();
    while let Some(block) = work.pop() {
        let continues = loops.contains(of, block) && !breaks[block.index()];
        if continues && !std::mem::replace(&mut staying[block.index()], true) {
            work.extend(body.predecessors(block));
        }
    }
    staying
}

/// `true`, computed at the start of the function from the constant that drivers know to leave alone.
fn opaque_true(cx: &mut Context, body: &mut Body) -> Value {
    let variable = cx.globals.variable_named(CONDITION).unwrap_or_else(|| {
        let ty = cx.types.array(Type::I32, 1);
        let mut variable = Variable::new(CONDITION, ty, spaces::THREAD);
        (variable.initializer, variable.constant) = (Some(cx.zero(ty)), true);
        variable.symbol.linkage = Linkage::Internal;
        cx.add_variable(variable)
    });
    let (zero, pointer) = (cx.u32(0), cx.types.pointer(Type::I32, spaces::THREAD));
    let element =
        cx.const_expr(pointer, Op::Gep, Flags::IN_BOUNDS, &[cx.globals.variable_address(variable), zero, zero]);
    let first = body.insts(body.entry()).find(|&inst| !matches!(body[inst].op, Op::Alloca(_)));
    let first = first.unwrap_or_else(|| body.terminator(body.entry()));
    let mut build = Builder { location: None, ..Builder::before(cx, body, first) };
    let loaded = build.load(element.into());
    build.compare(Predicate::Eq, loaded, zero.into())
}
