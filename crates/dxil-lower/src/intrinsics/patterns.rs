//! The shapes that many intrinsics share.

use dxil_ir::{Emit, Type, Value};
use dxil_shader::{DxOp, OpType};
use smallvec::SmallVec;

use super::Call;
use crate::math::Math;
use crate::resources;
use crate::translate::{Components, Lowered, Lowering};

/// `formula` of the first `N` arguments, component by component. A scalar argument stands for each component.
pub(super) fn each<'a, const N: usize>(
    l: &mut Lowering<'a>,
    call: Call<'_>,
    mut formula: impl FnMut(&mut Lowering<'a>, [Value; N]) -> Value,
) -> Option<Lowered> {
    if !l.is_native(call.ty) {
        return each_scalar(l, call, formula);
    }
    let operands: Components = (0..N).map(|position| call.whole(l, position)).collect::<Option<_>>()?;
    let result = formula(l, operands[..].try_into().ok()?);
    (l.type_of(result) == call.ty).then_some(Lowered::Native(result))
}

/// The same for a formula that cannot work on native vectors.
pub(super) fn each_scalar<'a, const N: usize>(
    l: &mut Lowering<'a>,
    call: Call<'_>,
    mut formula: impl FnMut(&mut Lowering<'a>, [Value; N]) -> Value,
) -> Option<Lowered> {
    let count = l.shapes().leaf(call.ty)?.count as usize;
    let mut operands = SmallVec::<[Components; 3]>::new();
    for position in 0..N {
        operands.push(call.numbers(l, position).filter(|numbers| numbers.len() == count || numbers.len() == 1)?);
    }
    let at = |component: usize| std::array::from_fn(|n| operands[n][component.min(operands[n].len() - 1)]);
    Some(Lowered::Components((0..count).map(|component| formula(l, at(component))).collect()))
}

/// One operation for each component, whose arguments are the intrinsic's.
pub(super) fn operation(l: &mut Lowering<'_>, call: Call<'_>, op: DxOp) -> Option<Lowered> {
    match op.info().params.len() {
        1 => operation_with::<1>(l, call, op, &[]),
        2 => operation_with::<2>(l, call, op, &[]),
        _ => operation_with::<3>(l, call, op, &[]),
    }
}

/// The same with the first `N` of them, and then `more`.
pub(super) fn operation_with<const N: usize>(
    l: &mut Lowering<'_>,
    call: Call<'_>,
    op: DxOp,
    more: &[Value],
) -> Option<Lowered> {
    let formula = |l: &mut Lowering<'_>, operands: [Value; N]| {
        l.apply(op, &operands.iter().chain(more).copied().collect::<SmallVec<[Value; 8]>>())
    };
    if takes_whole(l, op, call.arg(0)?) { each(l, call, formula) } else { each_scalar(l, call, formula) }
}

/// Whether `old` is a native vector, and `op` has an overload for it.
pub(super) fn takes_whole(l: &Lowering<'_>, op: DxOp, old: Value) -> bool {
    l.is_native(l.old_type(old)) && op.info().overloads.allows(&l.cx().types, 0, l.old_type(old))
}

/// `float` for floats, and `integer` for the rest.
pub(super) fn by_type(l: &mut Lowering<'_>, call: Call<'_>, float: DxOp, integer: DxOp) -> DxOp {
    if matches!(l.component_type(call.ty), Type::F16 | Type::F32 | Type::F64) { float } else { integer }
}

/// An [`operation`] that has one form for floats and one for integers.
pub(super) fn float_or_integer(l: &mut Lowering<'_>, call: Call<'_>, float: DxOp, integer: DxOp) -> Option<Lowered> {
    let op = by_type(l, call, float, integer);
    operation(l, call, op)
}

/// One operation whose arguments are the components of the intrinsic's, in a row.
///
/// A pointer stands for what it points to, unless the operation takes a pointer there. If the operation has
/// parameters left over, those name a component of a vector, or a row and column of a matrix with three rows; an
/// intrinsic that gives four rows gets the transpose.
pub(super) fn direct(l: &mut Lowering<'_>, call: Call<'_>, op: DxOp) -> Option<Lowered> {
    let params = op.info().params;
    let (mut operands, mut loan) = (SmallVec::<[Value; 16]>::new(), None);
    for (position, &arg) in call.args.iter().enumerate() {
        let Some(pointee) = l.cx().types.pointee(l.old_type(arg)) else {
            match params.get(operands.len())?.ty {
                OpType::Handle => operands.push(resources::handle(l, arg)),
                _ => operands.extend(call.numbers(l, position)?),
            }
            continue;
        };
        let place = l.place(arg);
        if params.get(operands.len())?.ty == OpType::Overload {
            let ty = if op == DxOp::DispatchMesh { l.plain_type(pointee) } else { pointee };
            let lent = l.lend(&place, ty, op != DxOp::HitObjectAttributes);
            operands.push(lent.pointer);
            loan = Some((place, lent));
        } else {
            operands.extend(l.read_components(&place));
        }
    }

    let (count, is_transposed) = (l.shapes().components(call.ty), l.matrix_size(call.ty).is_some_and(|it| it.0 == 4));
    let selectors = params.get(operands.len()..)?;
    if selectors.is_empty() {
        let result = l.apply(op, &operands);
        let only_reads = matches!(op, DxOp::ReportHit | DxOp::DispatchMesh | DxOp::HitObjectFromRayQueryWithAttrs);
        loan.filter(|_| !only_reads).into_iter().for_each(|(place, loan)| l.take_back(&place, loan));
        return Some(match count {
            _ if op.info().result == OpType::Void => Lowered::NOTHING,
            0 | 1 => result.into(),
            _ => Lowered::Components((0..count as u16).map(|member| l.extract_value(result, member)).collect()),
        });
    }
    let mut results = Components::new();
    for component in 0..count.min(12) {
        let selection = match selectors.len() {
            1 => [component, 0],
            _ if is_transposed => [component % 3, component / 3],
            _ => [component / 4, component % 4],
        };
        operands.truncate(params.len() - selectors.len());
        for (selector, number) in selectors.iter().zip(selection) {
            operands.push(if selector.ty == OpType::I8 { l.u8(number as u8) } else { l.u32(number as u32) });
        }
        results.push(l.apply(op, &operands));
    }
    (!results.is_empty()).then_some(results.into())
}

/// The first argument, as it is.
pub(super) fn identity(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    Some(l.lowered(call.arg(0)?))
}

/// An intrinsic that DXIL has nothing for.
pub(super) fn unsupported(l: &mut Lowering<'_>, call: Call<'_>, message: impl std::fmt::Display) -> Option<Lowered> {
    l.fail_if_reached(message);
    if call.ty == Type::VOID {
        return Some(Lowered::NOTHING);
    }
    let undef = l.undef(call.ty);
    Some(l.lowered(undef))
}
