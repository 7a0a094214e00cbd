//! A system value has to be written somewhere. If its only store was in code that never runs, it had no defined value,
//! and gets zero.

use dxil_analysis::FunctionUnit;
use dxil_ir::{Builder, Emit, Op, Type};
use dxil_shader::{DxCall, DxOp, EmitDx, Semantic, Stage};

pub(super) fn write_missing_outputs(FunctionUnit { cx, body, func, facts, .. }: &mut FunctionUnit<'_>) {
    let Some(entry) = facts.entry_of(*func) else { return };
    let (store, elements) = match entry.stage {
        Stage::Hull if entry.function != Some(*func) => (DxOp::StorePatchConstant, &entry.signatures.patch_constant),
        Stage::Vertex | Stage::Domain | Stage::Geometry | Stage::Pixel => (DxOp::StoreOutput, &entry.signatures.output),
        _ => return,
    };
    let is_required = |semantic| !matches!(semantic, Semantic::Arbitrary | Semantic::Target);
    let mut missing: Vec<(u64, u64)> = (0..)
        .zip(elements)
        .filter(|(_, element)| is_required(element.semantic))
        .flat_map(|(id, element)| (0..element.columns.into()).map(move |column| (id, column)))
        .collect();
    for inst in body.all_insts().filter(|&inst| matches!(body[inst].op, Op::Call(_))) {
        match DxCall::of(cx, body, inst) {
            _ if missing.is_empty() => return,
            Some(DxCall { op, args: &[id, _, column, _], .. }) if op == store => {
                missing.retain(|&place| Some(place) != cx.bits(id).zip(cx.bits(column)))
            }
            _ => {}
        }
    }
    let Some(first) = body.first_inst(body.entry()) else { return };
    let mut build = Builder::before(cx, body, first);
    for (id, column) in missing {
        let Some(ty) = elements[id as usize].component_type.register_type() else { continue };
        let arguments =
            [build.u32(id as u32), build.u32(0), build.cx.scalar(Type::I8, column).into(), build.cx.zero(ty).into()];
        build.dx(store, ty, &arguments);
    }
}
