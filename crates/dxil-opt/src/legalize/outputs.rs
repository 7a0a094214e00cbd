//! A system value has to be written somewhere. If its only store was in code that never runs, it gets one again,
//! in a block that never runs either.

use dxil_analysis::FunctionUnit;
use dxil_ir::{Builder, Const, Emit, InstData, Op, Type};
use dxil_shader::{DxCall, DxOp, EmitDx, Semantic, Stage};

pub(super) fn write_missing_outputs(unit: &mut FunctionUnit<'_>) {
    let Some(entry) = unit.entry() else { return };
    let FunctionUnit { cx, body, func, .. } = unit;
    let (store, elements) = match entry.stage {
        Stage::Hull if entry.function != Some(*func) => (DxOp::StorePatchConstant, &entry.signatures.patch_constant),
        Stage::Vertex | Stage::Domain | Stage::Geometry | Stage::Pixel => (DxOp::StoreOutput, &entry.signatures.output),
        Stage::Mesh => (DxOp::StoreVertexOutput, &entry.signatures.output),
        _ => return,
    };
    let is_required = |semantic| !matches!(semantic, Semantic::Arbitrary | Semantic::Target);
    let mut missing: Vec<(u64, u64)> = (0..)
        .zip(elements)
        .filter(|(_, element)| is_required(element.semantic))
        .flat_map(|(id, element)| (0..element.columns.into()).map(move |column| (id, column)))
        .collect();
    let mut start = body.entry();
    for inst in body.all_insts().filter(|&inst| matches!(body[inst].op, Op::Call(_))) {
        match DxCall::of(cx, body, inst) {
            _ if missing.is_empty() => return,
            Some(DxCall { op, args: &[id, _, column, ..], .. }) if op == store => {
                missing.retain(|&place| Some(place) != cx.bits(id).zip(cx.bits(column)))
            }
            // A mesh shader's outputs have to follow this.
            Some(DxCall { op: DxOp::SetMeshOutputCounts, .. }) => start = body.block_of(inst),
            _ => {}
        }
    }
    if missing.is_empty() {
        return;
    }
    let rest = body.split_block(body.terminator(start));
    let (jump, never) = (body.terminator(start), body.insert_block_after(start));
    body.rewrite(jump, InstData::new(Op::CondBr, Type::VOID), &[Const::FALSE.into(), never.into(), rest.into()]);
    let mut build = Builder::at_end(cx, body, never);
    for (id, column) in missing {
        let Some(ty) = elements[id as usize].component_type.register_type() else { continue };
        let (first, column, zero) = (build.u32(0), build.cx.scalar(Type::I8, column).into(), build.cx.zero(ty).into());
        let arguments = [build.u32(id as u32), first, column, zero, first];
        build.dx(store, ty, &arguments[..store.info().params.len()]);
    }
    build.br(rest);
}
