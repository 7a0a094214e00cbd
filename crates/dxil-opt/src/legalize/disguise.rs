//! Arguments that may have any value as long as they are not constants. Adding zero keeps what the operation does.

use dxil_analysis::FunctionUnit;
use dxil_ir::{BinaryOp, Builder, Emit, Inst};
use dxil_shader::{DxCall, DxOp, EntryPoint, Param, SignatureElement, Stage};

pub(super) fn disguise_refused_arguments(unit: &mut FunctionUnit<'_>, inst: Inst) {
    let Some(call) = DxCall::of(unit.cx, unit.body, inst) else { return };
    for position in refused_arguments(unit, call).into_iter().flatten() {
        let constant = unit.body.operands(inst)[position + 1];
        let ty = unit.cx.type_of(unit.body, constant);
        let (op, zero) = (if unit.cx.types.is_float(ty) { BinaryOp::FAdd } else { BinaryOp::Add }, unit.cx.zero(ty));
        let computed = Builder::before(unit.cx, unit.body, inst).binary(op, constant, zero.into());
        unit.body.set_operand(inst, position + 1, computed);
    }
}

/// The positions of the constant arguments that the validator would refuse.
fn refused_arguments(
    FunctionUnit { cx, body, func, facts, .. }: &FunctionUnit<'_>,
    call: DxCall<'_>,
) -> [Option<usize>; 2] {
    use DxOp::*;
    const ROW: usize = 1;
    const VERTEX: usize = 3;
    let reaching =
        |position: usize, limit: Option<u32>| (cx.bits(call.args[position])? >= u64::from(limit?)).then_some(position);
    let entry = || facts.entry_of(*func);
    let row = |signature: fn(&EntryPoint) -> &[SignatureElement]| {
        let element = entry().zip(cx.bits(call.args[0])).and_then(|(entry, id)| signature(entry).get(id as usize));
        reaching(ROW, element.map(|element| element.rows))
    };
    let first = match call.op {
        LoadInput | AttributeAtVertex | EvalCentroid | EvalSampleIndex | EvalSnapped => {
            row(|entry| &entry.signatures.input)
        }
        StoreOutput | StoreVertexOutput | LoadOutputControlPoint => row(|entry| &entry.signatures.output),
        StorePatchConstant | StorePrimitiveOutput => row(|entry| &entry.signatures.patch_constant),
        // The buffer that is bound may be longer than its declaration.
        CBufferLoad | CBufferLoadLegacy if call.args[ROW].is_const() => {
            let size = facts
                .handle_info(cx, body, call.args[0])
                .properties
                .map(|buffer| buffer.size)
                .filter(|&size| size != 0);
            reaching(ROW, size.map(|size| if call.op == CBufferLoad { size } else { size.div_ceil(16) }))
        }
        SampleBias | SampleCmpBias => {
            let is_outside = |bias: f64| bias < -16.0 || bias > f64::from(15.99_f32);
            call.op.position(Param::Bias).filter(|&at| cx.float_value(call.args[at]).is_some_and(is_outside))
        }
        HitObjectLoadLocalRootTableConstant => {
            call.op.position(Param::Offset).filter(|&at| cx.bits(call.args[at]).is_some_and(|offset| offset % 4 != 0))
        }
        _ => None,
    };
    [first, (call.op == LoadInput).then(|| reaching(VERTEX, entry().and_then(input_vertices))).flatten()]
}

fn input_vertices(entry: &EntryPoint) -> Option<u32> {
    match entry.stage {
        Stage::Geometry => entry.geometry?.input_primitive.vertex_count(),
        Stage::Hull => Some(entry.hull?.input_control_points),
        Stage::Domain => Some(entry.domain?.input_control_points),
        _ => None,
    }
}
