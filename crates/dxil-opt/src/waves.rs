//! Wave operations on a value that all lanes share need no other lane.
//!
//! ```text
//! %n = extractvalue %dx.types.CBufRet.i32 %constants, 0
//! %m = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %n, i8 3, i8 1)      ; WaveActiveMax: just %n
//! ```

use dxil_analysis::{Extent, FunctionUnit, Group, Pass, Run, Subject};
use dxil_ir::{Const, Context, Inst, Type, Value};
use dxil_shader::{DxCall, DxOp, Lanes, Stage};

pub(crate) static UNIFORM_WAVES: Pass = Pass {
    name: "uniform-waves",
    group: Group::Optimize,
    summary: "Removes wave and quad operations on values that all lanes share",
    options: &[],
    run: Run::Function(remove_uniform_operations),
};

fn remove_uniform_operations(unit: &mut FunctionUnit<'_>) {
    let calls = ["dx.op.wave", "dx.op.quad"].map(|family| unit.cx.globals.calls_of_family(family, unit.body)).concat();
    if calls.is_empty() {
        return;
    }
    // A pixel shader's helper lanes take no part in wave operations, and may be all that run one.
    let may_have_helpers = unit.entry().is_none_or(|entry| entry.stage == Stage::Pixel);
    let FunctionUnit { cx, body, func, facts, analyses, .. } = unit;
    let candidate = |inst| {
        let call =
            DxCall::of(cx, body, inst).filter(|call| !(may_have_helpers && call.op.info().lanes == Lanes::Wave))?;
        Some((inst, *call.args.first()?, result_if_uniform(cx, call, body[inst].ty)?))
    };
    let candidates: Vec<(Inst, Value, Value)> = calls.into_iter().filter_map(candidate).collect();
    if candidates.is_empty() {
        return;
    }
    let uniformity = analyses.uniformity(Subject { cx, facts, func: *func, body });
    let is_uniform = |&(inst, value, _): &(Inst, Value, Value)| {
        !cx.is_undef(value) && uniformity.at(body, value, body.block_of(inst)) >= Extent::Wave
    };
    for (inst, _, result) in candidates.into_iter().filter(is_uniform).collect::<Vec<_>>() {
        // An earlier replacement may have changed the operand.
        body.replace(inst, if result.is_const() { result } else { body.operands(inst)[1] });
    }
}

fn result_if_uniform(cx: &Context, call: DxCall<'_>, ty: Type) -> Option<Value> {
    // The operands that select `WaveActiveMin` and `WaveActiveMax`; `WaveActiveBitAnd` and `WaveActiveBitOr`.
    const EXTREMES: [Option<u64>; 2] = [Some(2), Some(3)];
    const IDEMPOTENT_BITS: [Option<u64>; 2] = [Some(0), Some(1)];
    let is_integer = cx.types.int_width(ty).is_some();
    match (call.op, call.args) {
        (DxOp::WaveReadLaneFirst | DxOp::WaveReadLaneAt | DxOp::WaveAnyTrue | DxOp::WaveAllTrue, &[value, ..])
        | (DxOp::QuadOp | DxOp::QuadReadLaneAt, &[value, _]) => Some(value),
        (DxOp::WaveActiveOp, &[value, kind, _]) if is_integer && EXTREMES.contains(&cx.bits(kind)) => Some(value),
        (DxOp::WaveActiveBit, &[value, kind]) if IDEMPOTENT_BITS.contains(&cx.bits(kind)) => Some(value),
        (DxOp::WaveActiveAllEqual, _) if ty == Type::I1 && !cx.types.is_float(call.overload(cx)) => {
            Some(Const::TRUE.into())
        }
        _ => None,
    }
}
