//! What `-O0` does for debuggers: a place to stop on every line, and a value for every variable.
//!
//! ```text
//! float a = x * 2;      =>      call void @dx.noop()      ; line 1
//! float b = a;                  %a = fmul float %x, 2.0   ; stays, though nothing needs it
//!                               call void @dx.noop()      ; line 2, which has no code of its own
//! ```
//!
//! High-level IR has its lines with or without `-Zi`, so the code is the same either way.

use dxil_analysis::{ControlDependence, FunctionUnit, ModuleUnit, pointer_base};
use dxil_ir::handle::{EntitySet, SecondaryMap};
use dxil_ir::{Body, Builder, Context, Emit, Func, Inst, InstData, Op, Type, Value};
use dxil_opt::lowering;
use dxil_shader::markers::{NOOP, NOTHING, marker, noop};
use dxil_shader::{DxCall, DxOp, Effect, Facts, Lanes, ResourceClass, ShaderFlags, Stages};
use rustc_hash::FxHashSet;

use crate::markers::Marker;
use crate::resources::{Source, source_of};

const KEEP: Marker = Marker("dx.lower.keep.");

/// Puts a stop wherever the high-level code comes to another line, unless it has DXC's stops already.
pub(crate) fn insert_stops(unit: &mut ModuleUnit<'_>) {
    if unit.shader.module.cx.globals.function_named(NOOP).is_some() {
        return;
    }
    unit.for_each_function(|FunctionUnit { cx, body, .. }| {
        let mut firsts = Vec::new();
        for block in body.blocks() {
            let mut line = 0;
            for inst in body.insts(block).filter(|&inst| is_statement(cx, body, inst)) {
                let own = body.location(inst).map_or(0, |location| location.line);
                firsts.extend((own != 0 && own != std::mem::replace(&mut line, own)).then_some(inst));
            }
        }
        let stop = noop(cx);
        firsts.into_iter().for_each(|inst| _ = Builder::before(cx, body, inst).insert(stop, &[]));
    });
}

/// Whether an instruction does what the source says, rather than keep books.
fn is_statement(cx: &Context, body: &Body, inst: Inst) -> bool {
    match body[inst].op {
        Op::Phi | Op::Alloca(_) | Op::Gep => false,
        Op::Cast(_) => cx.types.pointee(body[inst].ty).is_none(),
        Op::Call(callee) => !cx.globals[callee].name().starts_with("llvm.lifetime."),
        _ => true,
    }
}

/// Keeps the new values of one function's variables from being dropped as dead, until [`release`].
#[derive(Default)]
pub(crate) struct Keeper {
    kept: EntitySet<Inst>,
    holders: SecondaryMap<Type, Option<Func>>,
}

impl Keeper {
    pub fn keep(&mut self, build: &mut Builder<'_>, value: Value) {
        // What another variable holds is kept already.
        let is_local = |address| matches!(build.body.definition(address), Some((Op::Alloca(_), _)));
        let is_copy = matches!(build.body.definition(value), Some((Op::Load(_), &[from])) if is_local(from));
        if !is_copy && !value.is_const() && value.as_inst().is_none_or(|inst| self.kept.insert(inst)) {
            let ty = build.type_of(value);
            let holder = *self.holders[ty].get_or_insert_with(|| KEEP.holder(build.cx, ty));
            build.insert(InstData::new(Op::Call(holder), Type::VOID), &[value]);
        }
    }
}

/// Drops the calls that keep a value which something else needs, so that unrolling need not copy them.
pub(crate) fn thin_out(unit: &mut FunctionUnit<'_>) {
    for keep in KEEP.calls(unit.cx, unit.body) {
        let value = unit.body.operands(keep)[0];
        if unit.body.sole_user(value).is_none() {
            unit.body.remove(keep);
        }
    }
}

/// Removes the calls that keep values. A value that nothing else needs stays, unless that would show from outside:
/// it must not keep a resource bound, or need a feature or a stage that the shader does not. With it go the branches
/// that it decides, which nothing needs either.
pub(crate) fn release(unit: &mut FunctionUnit<'_>) {
    let keeps = KEEP.calls(unit.cx, unit.body);
    if keeps.is_empty() && !unit.facts.flags.contains(ShaderFlags::DISABLE_OPTIMIZATIONS) {
        return;
    }
    keeps.into_iter().for_each(|keep| unit.body.remove(keep));
    let mut stops = EntitySet::new();
    stops.extend(Marker(NOOP).calls(unit.cx, unit.body));
    let needed = lowering::live_instructions(unit, |inst| stops.contains(inst));
    let control = ControlDependence::new(unit.body, &unit.analyses.post_dominators(unit.body));

    let (cx, body) = (&*unit.cx, &*unit.body);
    let bound: FxHashSet<Source> =
        body.all_insts().filter(|&inst| needed.contains(inst)).filter_map(|inst| source_of(cx, body, inst)).collect();
    let shows = |&inst: &Inst| {
        !needed.contains(inst) && !stops.contains(inst) && !is_harmless(cx, unit.facts, body, inst, &bound)
    };
    let (mut pending, mut dropped) = (body.all_insts().filter(shows).collect::<Vec<_>>(), EntitySet::new());
    while let Some(inst) = pending.pop() {
        if !dropped.insert(inst) {
            continue;
        }
        pending.extend(body.users(inst));
        if let (Op::Store(_), &[pointer, _]) = (body[inst].op, body.operands(inst)) {
            // An array that lacks a store would show wrong values.
            pending.extend(pointer_base(cx, body, pointer).as_inst());
        } else if body[inst].op.is_terminator() {
            let block = body.block_of(inst);
            pending.extend(control.decided_by(block).iter().flat_map(|&decided| body.insts(decided)));
            pending.extend(body.successors(block).flat_map(|next| body.phis(next)));
        }
    }
    lowering::keep_only(unit, |inst| !dropped.contains(inst));
}

fn is_harmless(cx: &Context, facts: &Facts, body: &Body, inst: Inst, bound: &FxHashSet<Source>) -> bool {
    let is_plain = |ty: Type| !matches!(cx.types.lane(ty), Type::I16 | Type::F16 | Type::I64 | Type::F64);
    let has_plain_types =
        is_plain(body[inst].ty) && body.operands(inst).iter().all(|&it| is_plain(cx.type_of(body, it)));
    let Some(call) = DxCall::of(cx, body, inst) else {
        return has_plain_types && !matches!(body[inst].op, Op::Call(_));
    };
    let info = call.op.info();
    has_plain_types
        && is_plain(call.overload(cx))
        && match call.op {
            DxOp::CreateHandle => source_of(cx, body, inst).is_some_and(|source| bound.contains(&source)),
            DxOp::AnnotateHandle => true,
            DxOp::LoadInput
            | DxOp::ThreadId
            | DxOp::GroupId
            | DxOp::ThreadIdInGroup
            | DxOp::FlattenedThreadIdInGroup => true,
            DxOp::CBufferLoadLegacy | DxOp::RawBufferLoad | DxOp::SampleLevel => true,
            // A load from a typed UAV may need a feature.
            DxOp::BufferLoad | DxOp::TextureLoad => {
                let resource = facts.handle_info(cx, body, call.args[0]).properties;
                resource.is_some_and(|it| it.class == ResourceClass::Srv || it.component_count == 0)
            }
            _ => info.effect == Effect::None && info.lanes == Lanes::Own && info.stages == Stages::ALL,
        }
}

/// Gives stops the form that they have in DXIL.
pub(crate) fn finish_stops(FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>) {
    let stops = Marker(NOOP).calls(cx, body);
    if !stops.is_empty() {
        let (load, zero) = (InstData::new(Op::Load(Default::default()), Type::I32), marker(cx, NOTHING));
        stops.into_iter().for_each(|stop| body.rewrite(stop, load, &[zero]));
    }
}
