//! Numbers that a resource holds in another width than the code has them: as 32-bit words, or pairs of those.

use dxil_ir::{BinaryOp, CastOp, Emit, Type, Value};
use dxil_shader::{DxOp, EmitDx};

use crate::translate::{Components, Lowering};

pub(super) fn is_wide(ty: Type) -> bool {
    matches!(ty, Type::I64 | Type::F64)
}

/// The bytes that a component of type `ty` takes in a buffer.
pub(super) fn size_of(l: &Lowering<'_>, ty: Type) -> u32 {
    l.cx().size_of(ty) as u32
}

/// The type in which a buffer holds a `ty`: a word for a bool, and for a number of minimum precision.
pub(super) fn stored_type(l: &Lowering<'_>, ty: Type) -> Type {
    match ty {
        Type::I1 => Type::I32,
        Type::I16 if size_of(l, ty) == 4 => Type::I32,
        Type::F16 if size_of(l, ty) == 4 => Type::F32,
        _ => ty,
    }
}

/// A loaded number or vector as one of `ty`. A bool stays a word.
pub(super) fn narrow(l: &mut Lowering<'_>, value: Value, ty: Type) -> Value {
    let stored = l.type_of(value);
    match (l.cx().types.lane(stored), l.cx().types.lane(ty)) {
        (Type::I32, Type::I16) => l.cast(CastOp::Trunc, value, ty),
        (Type::F32, Type::F16) => l.cast(CastOp::FpTrunc, value, ty),
        _ => value,
    }
}

/// The inverse: a number or vector whose components are `stored`.
pub(super) fn widen(l: &mut Lowering<'_>, value: Value, stored: Type, is_unsigned: bool) -> Value {
    let from = l.type_of(value);
    let op = match l.cx().types.lane(from) {
        lane if lane == stored => return value,
        Type::F16 => CastOp::FpExt,
        Type::I16 if !is_unsigned => CastOp::SExt,
        _ => CastOp::ZExt,
    };
    let (value, ty) = (l.defined(value), l.build.cx.types.shaped_like(from, stored));
    l.cast(op, value, ty)
}

/// The 64-bit number of type `ty` that two words make.
pub(super) fn join(l: &mut Lowering<'_>, low: Value, high: Value, ty: Type) -> Value {
    if ty == Type::F64 {
        return l.dx(DxOp::MakeDouble, ty, &[low, high]);
    }
    let ([low, high], distance) = ([low, high].map(|word| l.cast(CastOp::ZExt, word, ty)), l.build.cx.scalar(ty, 32));
    let high = l.binary(BinaryOp::Shl, high, distance.into());
    l.binary(BinaryOp::Or, low, high)
}

pub(super) fn join_all(l: &mut Lowering<'_>, words: &[Value], ty: Type) -> Components {
    words.chunks_exact(2).map(|pair| join(l, pair[0], pair[1], ty)).collect()
}

/// The low and the high word of each of some 64-bit numbers.
pub(super) fn split_all(l: &mut Lowering<'_>, numbers: &[Value]) -> Components {
    let split = |&number: &Value| {
        let number = l.defined(number);
        if l.type_of(number) == Type::F64 {
            let pair = l.dx(DxOp::SplitDouble, Type::F64, &[number]);
            return [0, 1].map(|word| l.extract_value(pair, word));
        }
        let distance = l.build.cx.scalar(Type::I64, 32).into();
        [number, l.binary(BinaryOp::LShr, number, distance)].map(|half| l.cast(CastOp::Trunc, half, Type::I32))
    };
    numbers.iter().flat_map(split).collect()
}

/// The first `count` members of what an operation returns.
pub(super) fn members(l: &mut Lowering<'_>, result: Value, count: usize) -> Components {
    (0..count as u16).map(|member| l.extract_value(result, member)).collect()
}

/// `values`, filled up with `filler` or cut short.
pub(super) fn padded<const N: usize>(values: &[Value], filler: Value) -> [Value; N] {
    std::array::from_fn(|position| values.get(position).copied().unwrap_or(filler))
}

/// The mask of the first `count` components.
pub(super) fn mask(l: &mut Lowering<'_>, count: usize) -> Value {
    l.u8((1 << count) - 1)
}
