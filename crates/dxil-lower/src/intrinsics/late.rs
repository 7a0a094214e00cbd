//! What is left of the intrinsics once variables are values, or takes a view of the whole shader.

use dxil_analysis::{FunctionUnit, ModuleUnit};
use dxil_ir::{Builder, CastOp, Emit, Flags, Inst, Linkage, Op, Predicate, Type, Value, Variable};
use dxil_shader::markers::HELPER_FLAG;
use dxil_shader::{DxCall, DxOp, HlCall, Intrinsic, Shader, Stage, spaces};

use super::power;
use crate::math::Math;

/// Runs after variables are promoted, and before anything is optimized.
pub(crate) fn resolve(unit: &mut ModuleUnit<'_>) {
    unit.for_each_function(|unit| {
        let calls: Vec<Inst> = unit.body.all_insts().filter(|&it| matches!(unit.body[it].op, Op::Call(_))).collect();
        // Backwards, since ending the shader removes what follows.
        calls.into_iter().rev().for_each(|call| settle(unit, call));
    });
    let Shader { module, facts } = &*unit.shader;
    let name = DxOp::IsHelperLane.function_name(&module.cx.types, &[Type::I1]);
    if !facts.shader_model.at_least(6, 6) && module.cx.globals.function_named(&name).is_some() {
        unit.for_each_function(track_helper_lanes);
    }
}

fn settle(FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>, inst: Inst) {
    match DxCall::of(cx, body, inst).map(|call| call.op) {
        Some(DxOp::AllocateRayQuery | DxOp::AllocateRayQuery2) if !body.is_used(inst) => body.remove(inst),
        // These return to nobody, and what has been stored in the payload by then counts.
        Some(DxOp::IgnoreHit | DxOp::AcceptHitAndEndSearch) => {
            let Some(next) = body.next_inst(inst) else { return };
            body.split_block(next);
            let jump = body.terminator(body.block_of(inst));
            Builder::before(cx, body, jump).op(Op::Unreachable, Flags::empty(), &[]);
            body.remove(jump);
        }
        Some(_) => {}
        None => {
            let Some(call) = HlCall::of(cx, body, inst).filter(|call| call.intrinsic() == Some(Intrinsic::Pow)) else {
                return;
            };
            let args = call.args.to_vec();
            if let Some(power) = power::settle(&mut Builder::before(cx, body, inst), &args) {
                body.replace(inst, power);
            }
        }
    }
}

/// `IsHelperLane` before shader model 6.6: a pixel that covers no sample, or has been discarded since.
fn track_helper_lanes(FunctionUnit { cx, body, func, facts, .. }: &mut FunctionUnit<'_>) {
    let may_be_pixel = matches!(facts.stage, Stage::Pixel | Stage::Library);
    let flag = may_be_pixel.then(|| {
        let variable = cx.globals.variable_named(HELPER_FLAG).unwrap_or_else(|| {
            let mut variable = Variable::new(HELPER_FLAG, Type::I32, spaces::THREAD);
            variable.initializer = Some(cx.u32(0));
            if facts.stage != Stage::Library || !facts.validator.at_least(1, 7) {
                variable.symbol.linkage = Linkage::Internal;
            }
            cx.add_variable(variable)
        });
        Value::from(cx.globals.variable_address(variable))
    });
    for inst in body.all_insts().collect::<Vec<_>>() {
        let Some(call) = DxCall::of(cx, body, inst).map(|call| (call.op, call.args.first().copied())) else { continue };
        let mut build = Builder::before(cx, body, inst);
        match (call, flag) {
            ((DxOp::IsHelperLane, _), _) => {
                let flag = flag.map(|flag| build.load(flag));
                let is_helper = flag.map(|flag| build.is_nonzero(flag)).unwrap_or_else(|| cx.zero(Type::I1).into());
                body.replace(inst, is_helper);
            }
            ((DxOp::Discard, Some(condition)), Some(flag)) => {
                let (before, now) = (build.load(flag), build.cast(CastOp::ZExt, condition, Type::I32));
                let either = build.or(before, now);
                build.store(flag, either);
            }
            _ => {}
        }
    }
    if let Some(flag) = flag.filter(|_| facts.entry_of(*func).is_some_and(|entry| entry.stage == Stage::Pixel)) {
        let first = body.insts(body.entry()).find(|&inst| !matches!(body[inst].op, Op::Alloca(_)));
        let mut build = Builder::before(cx, body, first.unwrap_or_else(|| body.terminator(body.entry())));
        let coverage = build.apply(DxOp::Coverage, &[]);
        let is_uncovered = build.test(coverage, Predicate::Eq, 0.0);
        let is_helper = build.cast(CastOp::ZExt, is_uncovered, Type::I32);
        build.store(flag, is_helper);
    }
}
