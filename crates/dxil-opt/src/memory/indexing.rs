//! A `getelementptr`, be it an instruction or a constant.

use dxil_ir::{Body, Builder, ConstKind, Context, Emit, Flags, Op, TypeKind, Value, typing};
use smallvec::SmallVec;

/// The pointer and the indices, if `address` is a `getelementptr`.
pub(crate) fn gep_operands(cx: &Context, body: &Body, address: Value) -> Option<SmallVec<[Value; 4]>> {
    match (body.definition(address), cx.const_kind(address)) {
        (Some((Op::Gep, operands)), _) => Some(operands.into()),
        (_, Some(ConstKind::Expr(expr))) if expr.op == Op::Gep => {
            Some(expr.operands.iter().map(|&it| it.into()).collect())
        }
        _ => None,
    }
}

/// The length of the array that the last of these operands is an index into.
pub(super) fn indexed_length(cx: &Context, body: &Body, operands: &[Value]) -> Option<u64> {
    let [pointer, outer @ .., _] = operands else { return None };
    let array = typing::gep_target(cx, cx.type_of(body, *pointer), outer).filter(|_| !outer.is_empty())?;
    cx.types.member_count(array).filter(|_| matches!(cx.types[array], TypeKind::Array { .. }))
}

/// Whether the last of these operands is an index into an array.
pub(crate) fn steps_in_array(cx: &Context, body: &Body, operands: &[Value]) -> bool {
    indexed_length(cx, body, operands).is_some()
}

/// An address within a variable: a constant if all its operands are.
pub(super) fn address_within(build: &mut Builder<'_>, operands: &[Value]) -> Value {
    let ty = typing::result_type(build.cx, build.body, Op::Gep, operands);
    match ty.zip(operands.iter().map(|operand| operand.as_const()).collect::<Option<Vec<_>>>()) {
        Some((ty, constants)) => build.cx.const_expr(ty, Op::Gep, Flags::IN_BOUNDS, &constants).into(),
        None => build.op(Op::Gep, Flags::empty(), operands),
    }
}
