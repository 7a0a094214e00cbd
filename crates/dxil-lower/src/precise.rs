//! `precise`: all arithmetic is `fast`, except what leads to a precise value.
//!
//! ```text
//! %p = fmul float %a, %b                    %p = fmul float %a, %b
//! %q = fmul float %a, %c           =>       %q = fmul fast float %a, %c
//! call void @dx.lower.precise(%p)
//! ```
//!
//! This runs once variables are values, so only the assignments that really reach a precise value count, and before
//! any rewrite that `fast` would allow.

use dxil_analysis::{ControlDependence, FunctionUnit, pointer_base};
use dxil_ir::handle::{EntitySet, SecondaryMap};
use dxil_ir::{Block, Builder, Context, Flags, Inst, InstData, Op, Type, Value};
use dxil_shader::{DxCall, markers};
use rustc_hash::FxHashMap;

use crate::markers::Marker;

const PRECISE: Marker = Marker("dx.lower.precise.");

/// Says that all arithmetic behind `value` is precise.
pub(crate) fn mark(build: &mut Builder<'_>, value: Value) {
    PRECISE.hold(build, value);
}

/// Whether an instruction carries `!dx.precise`.
pub(crate) fn is_marked(cx: &Context, data: &InstData) -> bool {
    cx.attached(data.extras, markers::PRECISE).is_some()
}

/// With `is_strict`, as under `-Gis`, everything is precise.
pub(crate) fn propagate(unit: &mut FunctionUnit<'_>, is_strict: bool) {
    let marks = PRECISE.calls(unit.cx, unit.body);
    let precise = if marks.is_empty() { EntitySet::new() } else { behind(unit, marks.clone()) };
    marks.into_iter().for_each(|mark| unit.body.remove(mark));

    let FunctionUnit { cx, body, facts, .. } = unit;

    for inst in body.all_insts().collect::<Vec<_>>() {
        let (data, is_precise) = (body[inst], is_strict || precise.contains(inst));
        let is_arithmetic = match data.op {
            Op::Binary(op) => op.is_float(),
            Op::Compare(predicate) => predicate.is_float(),
            _ => false,
        };
        if is_arithmetic && !is_precise {
            body.set_data(inst, data.with_flags(Flags::FAST));
        } else if is_precise && let Some(call) = DxCall::of(cx, body, inst) {
            // A minimum-precision half cannot be precise.
            let mut types = [data.ty, call.overload(cx)].into_iter().map(|ty| cx.types.lane(ty));
            if types.clone().any(|ty| cx.types.is_float(ty))
                && data.ty != Type::VOID
                && (!facts.has_min_precision() || types.all(|ty| ty != Type::F16))
            {
                dxil_opt::lowering::set_precise(cx, body, inst);
            }
        }
    }
}

/// All that these instructions depend on: by their operands, through memory, and by the branches that lead there.
fn behind(unit: &mut FunctionUnit<'_>, mut pending: Vec<Inst>) -> EntitySet<Inst> {
    let (cx, body) = (&*unit.cx, &*unit.body);
    let control = ControlDependence::new(body, &unit.analyses.post_dominators(body));
    let mut deciders = SecondaryMap::<Block, Vec<Inst>>::new();
    for fork in body.blocks() {
        control.decided_by(fork).iter().for_each(|&block| deciders[block].push(body.terminator(fork)));
    }
    let mut stores = FxHashMap::<Value, Vec<Inst>>::default();
    for store in body.all_insts().filter(|&inst| matches!(body[inst].op, Op::Store(_))) {
        stores.entry(pointer_base(cx, body, body.operands(store)[0])).or_default().push(store);
    }

    let mut found = EntitySet::new();
    while let Some(inst) = pending.pop() {
        if !found.insert(inst) {
            continue;
        }
        pending.extend(body.operands(inst).iter().filter_map(|operand| operand.as_inst()));
        pending.append(&mut deciders[body.block_of(inst)]);
        match body[inst].op {
            Op::Load(_) => {
                pending.extend(stores.remove(&pointer_base(cx, body, body.operands(inst)[0])).unwrap_or_default())
            }
            Op::Phi => pending.extend(body.incoming(inst).map(|(_, source)| body.terminator(source))),
            _ => {}
        }
    }
    found
}
