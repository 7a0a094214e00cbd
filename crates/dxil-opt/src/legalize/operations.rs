//! Constant arguments for which an operation has no defined result, or that hardware reads only in part.

use dxil_analysis::FunctionUnit;
use dxil_ir::{Inst, Type};
use dxil_shader::{DxCall, DxOp, Param};

use crate::edit;

/// Hardware reads this many bits of a texel offset.
const OFFSET_BITS: u32 = 4;

pub(super) fn legalize_operation(unit: &mut FunctionUnit<'_>, inst: Inst) {
    use DxOp::*;

    let Some(DxCall { op, .. }) = DxCall::of(unit.cx, unit.body, inst) else { return };
    match op {
        CreateHandle | CreateHandleFromBinding => keep_register_in_range(unit, inst, op),
        TextureLoad | Sample | SampleBias | SampleLevel | SampleGrad | SampleCmp | SampleCmpLevelZero
        | SampleCmpLevel | SampleCmpGrad | SampleCmpBias => wrap_offsets(unit, inst, op),
        Log | Asin | Acos | DerivCoarseX | DerivCoarseY | DerivFineX | DerivFineY => fold_infinity(unit, inst, op),
        _ => {}
    }
}

fn keep_register_in_range(FunctionUnit { cx, body, facts, .. }: &mut FunctionUnit<'_>, inst: Inst, op: DxOp) {
    let handle = facts.handle_info(cx, body, inst.into());
    if let (Some(resource), Some(register)) = (handle.resource, handle.index.and_then(|index| cx.bits(index)))
        && !resource.binding.contains(register as u32)
    {
        let position = op.position(Param::Index).expect("the operation has an index") + 1;
        body.set_operand(inst, position, cx.u32(resource.binding.register).into());
    }
}

fn wrap_offsets(FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>, inst: Inst, op: DxOp) {
    let positions = [Param::Offset0, Param::Offset1, Param::Offset2].map(|param| op.position(param));
    for position in positions.into_iter().flatten().map(|argument| argument + 1) {
        let wrapped = |offset: i64| offset << (i64::BITS - OFFSET_BITS) >> (i64::BITS - OFFSET_BITS);
        if let Some(offset) = cx.signed(body.operands(inst)[position]).filter(|&offset| wrapped(offset) != offset) {
            body.set_operand(inst, position, cx.scalar(Type::I32, wrapped(offset) as u64).into());
        }
    }
}

fn fold_infinity(FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>, inst: Inst, op: DxOp) {
    if let Some(infinity) = cx.float_value(body.operands(inst)[1]).filter(|number| number.is_infinite()) {
        let result = cx.float(body[inst].ty, if op == DxOp::Log && infinity > 0.0 { infinity } else { f64::NAN });
        edit::replace(cx, body, inst, result.into());
    }
}
