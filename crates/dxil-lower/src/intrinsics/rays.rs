//! The parts of ray tracing that are more than [one operation](direct).

use dxil_ir::{Emit, Type};
use dxil_shader::DxOp;

use super::Call;
use super::patterns::direct;
use crate::math::Math;
use crate::translate::{Lowered, Lowering};

/// The newer operation is only for a query that has flags of its own.
pub(super) fn allocate_query(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    match call.args.get(1).filter(|&&flags| l.cx().bits(flags) != Some(0)) {
        Some(_) => direct(l, call, DxOp::AllocateRayQuery2),
        None => direct(l, Call { args: call.args.get(..1)?, ..call }, DxOp::AllocateRayQuery),
    }
}

/// An operation that makes a hit object. The first argument says where that goes, and a constructor returns it.
pub(super) fn make_hit(l: &mut Lowering<'_>, call: Call<'_>, op: DxOp) -> Option<Lowered> {
    let target = l.place(call.arg(0)?);
    let inputs = if op == DxOp::HitObjectSetShaderTableIndex { call } else { call.skip(1)? };
    let hit = direct(l, Call { ty: target.ty, ..inputs }, op)?;
    l.write(&target, hit);
    Some(if call.ty == Type::VOID { Lowered::NOTHING } else { target.into() })
}

pub(super) fn hit_from_query(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    let has_attributes = call.args.len() > 2;
    make_hit(l, call, if has_attributes { DxOp::HitObjectFromRayQueryWithAttrs } else { DxOp::HitObjectFromRayQuery })
}

/// Either the hit object or the hint may be left out.
pub(super) fn reorder(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    let operands = match *call.args {
        [hit] => {
            let hit = l.place(hit);
            [*l.read_components(&hit).first()?, l.undef(Type::I32), l.u32(0)]
        }
        [_, _] => [l.apply(DxOp::HitObjectMakeNop, &[]), call.number(l, 0)?, call.number(l, 1)?],
        _ => return direct(l, call, DxOp::MaybeReorderThread),
    };
    l.apply(DxOp::MaybeReorderThread, &operands);
    Some(Lowered::NOTHING)
}
