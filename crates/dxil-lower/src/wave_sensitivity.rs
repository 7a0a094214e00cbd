//! Warns of a derivative whose operand depends on a wave operation, as a value or through a branch. Helper lanes take
//! no part in wave operations, so what they bring to the derivative is undefined.
//!
//! ```text
//! ddx(WaveActiveSum(x))      =>      shader.hlsl:7:14: warning: a derivative depends on a wave operation, ...
//! ```

use std::fmt::Write;

use dxil_analysis::{ControlDependence, FunctionUnit, Group, ModuleUnit, Pass, PassError, Run};
use dxil_ir::handle::EntitySet;
use dxil_ir::{Body, Context, Inst, Op, Value};
use dxil_shader::debug::DebugInfo;
use dxil_shader::{DxCall, DxOp, Lanes, Stage};

pub(crate) static VALIDATE_WAVE_SENSITIVITY: Pass = Pass {
    name: "hlsl-validate-wave-sensitivity",
    group: Group::Lower,
    summary: "Warns of derivatives that depend on wave operations",
    options: &[],
    run: Run::Module(warn),
};

fn warn(unit: &mut ModuleUnit<'_>) -> Result<bool, PassError> {
    if !matches!(unit.shader.facts.stage, Stage::Pixel | Stage::Library) {
        return Ok(false);
    }
    let mut places = Vec::new();
    unit.for_each_function(|unit| {
        for derivative in sensitive_derivatives(unit) {
            places.push(match unit.body.location(derivative) {
                Some(location) => DebugInfo::new(unit.cx).position(location).to_string(),
                None => unit.cx.globals[unit.func].symbol.name().escape_debug().to_string(),
            });
        }
    });
    places.dedup();
    for place in places {
        _ = writeln!(
            unit.report,
            "{place}: warning: a derivative depends on a wave operation, which helper lanes skip"
        );
    }
    Ok(false)
}

fn is_wave_operation(op: DxOp) -> bool {
    matches!(op.info().lanes, Lanes::Wave | Lanes::Quad)
        || matches!(op, DxOp::WaveGetLaneIndex | DxOp::WaveGetLaneCount)
}

fn calls(cx: &Context, body: &Body, is_wanted: impl Fn(DxOp) -> bool) -> Vec<Inst> {
    body.all_insts().filter(|&inst| DxCall::of(cx, body, inst).is_some_and(|call| is_wanted(call.op))).collect()
}

fn sensitive_derivatives(FunctionUnit { cx, body, analyses, .. }: &mut FunctionUnit<'_>) -> Vec<Inst> {
    let mut derivatives = calls(cx, body, |op| op.info().lanes == Lanes::Derivative);
    let mut work = if derivatives.is_empty() { Vec::new() } else { calls(cx, body, is_wave_operation) };
    if work.is_empty() {
        return work;
    }
    let control = ControlDependence::new(body, &analyses.post_dominators(body));
    let mut sensitive = EntitySet::new();
    while let Some(inst) = work.pop() {
        if !sensitive.insert(inst) {
            continue;
        }
        work.extend(body.users(inst));
        let block = body.block_of(inst);
        if matches!(body[inst].op, Op::CondBr | Op::Switch) {
            work.extend(control.decided_by(block).iter().flat_map(|&decided| body.insts(decided)));
        }
        if body[inst].op.is_terminator() {
            work.extend(body.successors(block).flat_map(|next| body.phis(next)));
        }
    }
    let is_sensitive = |operand: &Value| operand.as_inst().is_some_and(|inst| sensitive.contains(inst));
    derivatives.retain(|&derivative| body.operands(derivative).iter().any(is_sensitive));
    derivatives
}
