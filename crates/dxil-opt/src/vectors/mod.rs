//! Between scalars and the vectors of shader model 6.9.

mod pack;
mod seeds;
mod split;

use dxil_ir::{Builder, Emit, Flags, Op, Value};
use dxil_shader::{DxOp, OpType};

pub(crate) use seeds::{BB_VECTORIZE, SLP_VECTORIZER};
pub(crate) use split::SCALARIZE_OPERATIONS;

/// The components of a load or store that is not of a vector.
const COMPONENTS: usize = 4;

/// Whether the operation does on a vector what it does on each element.
fn is_elementwise(op: DxOp) -> bool {
    let info = op.info();
    info.overloads.count() == 1 && matches!(info.result, OpType::Overload | OpType::ShapedI1 | OpType::ShapedI32)
}

/// One element of a vector, without an instruction if that is a constant.
pub fn element(build: &mut Builder<'_>, vector: Value, position: usize) -> Value {
    let known = vector.as_const().and_then(|constant| build.cx.member(constant, position as u64));
    let position = build.u32(position as u32);
    known.map_or_else(|| build.op(Op::ExtractElement, Flags::empty(), &[vector, position]), Value::from)
}

/// The vector of these scalars.
pub fn assemble(build: &mut Builder<'_>, scalars: &[Value]) -> Value {
    let ty = build.type_of(scalars[0]);
    let cx = &mut *build.cx;
    let numbers: Vec<_> = scalars.iter().map(|&it| it.as_const().filter(|&it| cx.bits(it).is_some())).collect();
    // The validator refuses a constant that is undefined only in part.
    let filler = if numbers.iter().any(Option::is_some) { cx.zero(ty) } else { cx.undef(ty) };
    let (ty, members) = (cx.types.vector(ty, scalars.len() as u32), numbers.iter().map(|it| it.unwrap_or(filler)));
    let mut vector = cx.aggregate(ty, &members.collect::<Vec<_>>()).into();
    for (position, &scalar) in scalars.iter().enumerate().filter(|&(position, _)| numbers[position].is_none()) {
        let position = build.u32(position as u32);
        vector = build.op(Op::InsertElement, Flags::empty(), &[vector, scalar, position]);
    }
    vector
}
