//! The type of an instruction's result, for those whose operands decide it.

use crate::{Body, Context, FieldPath, Op, Type, TypeKind, Value};

/// The result type of `op` on these operands; `None` if they do not fit it, or for a cast, phi or alloca, which
/// state their own. Checks only as much as it needs: the verifier does the rest.
#[inline]
pub fn result_type(cx: &mut Context, body: &Body, op: Op, operands: &[Value]) -> Option<Type> {
    let type_of = |position: usize| operands.get(position).map(|&operand| cx.type_of(body, operand));
    match op {
        Op::Cast(_) | Op::Phi | Op::Alloca(_) => None,
        Op::Binary(_) | Op::InsertElement | Op::InsertValue(_) => type_of(0),
        Op::Select | Op::AtomicRmw(..) => type_of(1),
        Op::Compare(_) => {
            let shape = type_of(0)?;
            Some(cx.types.shaped_like(shape, Type::I1))
        }
        Op::Load(_) => cx.types.pointee(type_of(0)?),
        Op::Gep => {
            let pointer = type_of(0)?;
            let (target, space) = (gep_target(cx, pointer, &operands[1..])?, cx.types.address_space(pointer)?);
            Some(cx.types.pointer(target, space))
        }
        Op::ExtractElement => match cx.types[type_of(0)?] {
            TypeKind::Vector { element, .. } => Some(element),
            _ => None,
        },
        Op::ShuffleVector => {
            let (element, len) = (cx.types.lane(type_of(0)?), cx.types.vector_len(type_of(2)?)?);
            Some(cx.types.vector(element, len))
        }
        Op::ExtractValue(path) => field_type(cx, type_of(0)?, path),
        Op::CmpXchg { .. } => {
            let content = type_of(1)?;
            Some(cx.types.structure(None, &[content, Type::I1]))
        }
        Op::Call(callee) => Some(cx.signature(callee).0),
        Op::Store(_) | Op::Fence(_) | Op::Debug(..) | Op::Ret | Op::Br | Op::CondBr | Op::Switch | Op::Unreachable => {
            Some(Type::VOID)
        }
    }
}

/// What `getelementptr` with these indices points to.
#[inline]
pub fn gep_target<V: Copy + Into<Value>>(cx: &Context, pointer: Type, indices: &[V]) -> Option<Type> {
    indices.iter().skip(1).try_fold(cx.types.pointee(pointer)?, |ty, &index| {
        let position = if cx.types.as_struct(ty).is_some() { cx.bits(index)? } else { 0 };
        cx.types.member(ty, position)
    })
}

/// The type of the member that `path` names in an array or struct.
#[inline]
pub fn field_type(cx: &Context, aggregate: Type, path: FieldPath) -> Option<Type> {
    let step = |ty: Type, index: u32| match &cx.types[ty] {
        TypeKind::Struct(definition) => definition.fields.get(index as usize).copied(),
        TypeKind::Array { element, len } => (u64::from(index) < *len).then_some(*element),
        _ => None,
    };
    match path.as_single() {
        Some(index) => step(aggregate, index),
        None => cx.field_paths.indices(path).into_iter().try_fold(aggregate, step),
    }
}
