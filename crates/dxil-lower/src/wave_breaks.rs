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
use dxil_ir::handle::{EntitySet, SecondaryMap};
use dxil_ir::{Block, Body, Builder, Const, Context, Emit, Inst, InstData, Op, Predicate, Value};
use dxil_shader::markers::marker;
use dxil_shader::{DxCall, DxOp, Lanes};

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
    let needed = needed_guards(body, &loops, &waves, &guards);

    let tag = cx.metadata.find_attachment_kind(GUARD_TAG);
    let mut opaque = None;
    for guard in guards {
        let is_needed = needed.contains(guard);
        let branches: Vec<Inst> = body.users(guard).filter(|&user| body[user].op == Op::CondBr).collect();
        let condition =
            if is_needed { *opaque.get_or_insert_with(|| opaque_true(cx, body)) } else { Const::TRUE.into() };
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

/// The guards whose way out of their loop computes with the wave.
fn needed_guards(body: &Body, loops: &Loops, waves: &[Inst], guards: &[Inst]) -> EntitySet<Inst> {
    let (mut own_guards, mut inner_waves) =
        (SecondaryMap::<Loop, Vec<Inst>>::new(), SecondaryMap::<Loop, Vec<Inst>>::new());
    for &guard in guards {
        loops.of(body.block_of(guard)).inspect(|&of| own_guards[of].push(guard));
    }
    for &wave in waves {
        loops.around(body.block_of(wave)).for_each(|of| inner_waves[of].push(wave));
    }
    let mut needed = EntitySet::new();
    for of in loops.all().filter(|&of| !own_guards[of].is_empty() && !inner_waves[of].is_empty()) {
        let sensitive = sensitive_blocks(body, loops, of, &inner_waves[of], &own_guards[of]);
        needed.extend(own_guards[of].iter().copied().filter(|&guard| sensitive.contains(body.block_of(guard))));
    }
    needed
}

/// The blocks of a loop that use what its wave operations give, or follow one on a way that only leaves.
fn sensitive_blocks(body: &Body, loops: &Loops, of: Loop, waves: &[Inst], guards: &[Inst]) -> EntitySet<Block> {
    let is_inside = |inst: &Inst| loops.contains(of, body.block_of(*inst));
    let staying = staying_blocks(body, loops, of, guards);
    let mut sensitive = EntitySet::new();

    let mut leaving: Vec<Block> = waves.iter().map(|&wave| body.block_of(wave)).collect();
    while let Some(block) = leaving.pop() {
        let only_leaves = loops.contains(of, block) && !staying.contains(block);
        if only_leaves && sensitive.insert(block) {
            leaving.extend(body.successors(block));
        }
    }

    let mut seen = EntitySet::new();
    let mut dependents: Vec<Inst> = waves.to_vec();
    while let Some(inst) = dependents.pop() {
        if seen.insert(inst) {
            sensitive.insert(body.block_of(inst));
            dependents.extend(body.users(inst).filter(is_inside));
        }
    }
    sensitive
}

/// The blocks that would be in the loop without these, its own guards.
fn staying_blocks(body: &Body, loops: &Loops, of: Loop, guards: &[Inst]) -> EntitySet<Block> {
    let mut breaks = EntitySet::new();
    breaks.extend(guards.iter().map(|&guard| body.block_of(guard)));
    let mut staying = EntitySet::new();
    let mut work: Vec<Block> = loops.latches(body, of).collect();
    while let Some(block) = work.pop() {
        let continues = loops.contains(of, block) && !breaks.contains(block);
        if continues && staying.insert(block) {
            work.extend(body.predecessors(block));
        }
    }
    staying
}

/// `true`, computed at the start of the function from the constant that drivers know to leave alone.
fn opaque_true(cx: &mut Context, body: &mut Body) -> Value {
    let (address, cursor) = (marker(cx, CONDITION), body.after_allocas());
    let mut build = Builder { cx, body, cursor, location: None };
    let (loaded, zero) = (build.load(address), build.u32(0));
    build.compare(Predicate::Eq, loaded, zero)
}
