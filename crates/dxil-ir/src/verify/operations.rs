//! The operand and result types of each operation, for instructions and constant expressions alike.

use super::{Check, ensure};
use crate::typing::{field_type, gep_target};
use crate::{
    Access, AddressSpace, BinaryOp, CastOp, ConstKind, Context, DebugKind, Flags, Func, InstData, Op, Ordering, Type,
    TypeKind, Types, Value,
};

/// Checks arithmetic on operands of these types.
#[inline(always)]
pub fn binary(table: &Types, data: &InstData, op: BinaryOp, [left, right]: [Type; 2]) -> Check {
    ensure(op.possible_flags().contains(data.flags), "it cannot have such flags")?;
    ensure(left == right, "the operands have different types")?;
    if op.is_float() {
        ensure(left == Type::F32 || is_float_like(table, left), "the operands must be floats")?;
    } else {
        ensure(left == Type::I32 || is_int_like(table, left), "the operands must be integers")?;
    }
    ensure(data.ty == left, "the result has the wrong type")
}

/// Checks an operation whose operands have these `types`. What `ret` returns is the caller's to compare.
#[inline]
pub fn check(cx: &Context, data: &InstData, operands: &[Value], types: &[Type]) -> Check {
    let (table, result) = (&cx.types, data.ty);
    let gives = |expected: Type| ensure(result == expected, "the result has the wrong type");
    ensure(data.flags.is_empty() || possible_flags(data.op).contains(data.flags), "it cannot have such flags")?;
    match (data.op, types) {
        (Op::Binary(op), &[left, right]) => binary(table, data, op, [left, right]),
        (Op::Call(callee), _) => call(cx, callee, result, types),
        (Op::ExtractValue(path), &[aggregate]) => {
            gives(field_type(cx, aggregate, path).filter(|&ty| ty != aggregate).ok_or("there is no such member")?)
        }
        (Op::Cast(op), &[source]) => ensure(is_valid_cast(table, op, source, result), "it cannot convert these types"),
        (Op::Compare(predicate), &[left, right]) => {
            ensure(left == right, "the operands have different types")?;
            if predicate.is_float() {
                ensure(is_float_like(table, left), "the operands must be floats")?;
            } else {
                let comparable = is_int_like(table, left) || table.pointee(table.lane(left)).is_some();
                ensure(comparable, "the operands must be integers or pointers")?;
            }
            ensure(is_mask_for(table, result, left), "the result has the wrong type")
        }
        (Op::Select, &[condition, if_true, if_false]) => {
            ensure(condition == Type::I1 || is_mask_for(table, condition, if_true), "the condition must be an i1")?;
            ensure(if_true == if_false && is_data(table, if_true), "the choices have different types")?;
            gives(if_true)
        }
        (Op::Phi, _) => {
            let (edges, rest) = types.as_chunks();
            ensure(!edges.is_empty(), "it has no incoming value; remove it if its block is dead")?;
            ensure(rest.is_empty() && is_data(table, result), "it must list pairs of a value and a block")?;
            ensure(edges.iter().all(|&edge| edge == [result, Type::LABEL]), "an incoming value has another type")
        }
        (Op::Alloca(_), &[count]) => {
            ensure(table.address_space(result) == Some(AddressSpace(0)), "the result must point to address space 0")?;
            ensure(table.pointee(result).is_some_and(|ty| table.is_sized(ty)), "the allocated type has no size")?;
            ensure(table.int_width(count).is_some(), "the count must be an integer")
        }
        (Op::Load(access), &[pointer]) => {
            gives(content(table, pointer)?)?;
            atomic_access(table, access, result, Ordering::Release)
        }
        (Op::Store(access), &[pointer, value]) => {
            ensure(content(table, pointer)? == value, "the value is not of the pointer's type")?;
            atomic_access(table, access, value, Ordering::Acquire)?;
            gives(Type::VOID)
        }
        (Op::Gep, &[pointer, ref indices @ ..]) => gep(cx, result, pointer, &operands[1..], indices),
        (Op::ExtractElement, &[vector, index]) => gives(element(table, vector, index)?),
        (Op::InsertElement, &[vector, value, index]) => {
            ensure(element(table, vector, index)? == value, "the value is not of the vector's element type")?;
            gives(vector)
        }
        (Op::ShuffleVector, &[left, right, mask]) => {
            let len = table.vector_len(left).filter(|_| left == right).ok_or("it takes two vectors of one type")?;
            ensure(table.lane(mask) == Type::I32 && is_shuffle_mask(cx, operands[2], len), "the mask is invalid")?;
            let fits = table.lane(result) == table.lane(left) && table.vector_len(result) == table.vector_len(mask);
            ensure(fits && mask != Type::I32, "the result has the wrong type")
        }
        (Op::InsertValue(path), &[aggregate, member]) => {
            let fits = field_type(cx, aggregate, path) == Some(member) && member != aggregate;
            ensure(fits, "there is no such member of the value's type")?;
            gives(aggregate)
        }
        (Op::AtomicRmw(_, atomicity), &[pointer, value]) => {
            atomic_update(table, atomicity.ordering, pointer, value)?;
            gives(value)
        }
        (Op::CmpXchg { success, failure }, &[pointer, expected, replacement]) => {
            atomic_update(table, success.ordering, pointer, expected)?;
            ensure(expected == replacement, "the operands have different types")?;
            let acquires_at_most =
                !matches!(failure, Ordering::Unordered | Ordering::Release | Ordering::AcquireRelease);
            ensure(acquires_at_most && failure <= success.ordering, "the ordering on failure is invalid")?;
            let pair = table.as_struct(result).filter(|pair| pair.name.is_none() && !pair.packed);
            ensure(pair.is_some_and(|pair| *pair.fields == [expected, Type::I1]), "the result has the wrong type")
        }
        (Op::Fence(atomicity), []) => {
            ensure(atomicity.ordering >= Ordering::Acquire, "it must acquire or release")?;
            gives(Type::VOID)
        }
        (Op::Debug(DebugKind::Declare, _), [_, Type::METADATA, Type::METADATA])
        | (Op::Debug(DebugKind::Value, _), [_, Type::I64, Type::METADATA, Type::METADATA])
        | (Op::Ret, [] | [_])
        | (Op::Br, [Type::LABEL])
        | (Op::CondBr, [Type::I1, Type::LABEL, Type::LABEL])
        | (Op::Unreachable, []) => gives(Type::VOID),
        (Op::CondBr, [_, Type::LABEL, Type::LABEL]) => Err("the condition must be an i1"),
        (Op::Switch, &[selector, Type::LABEL, ref cases @ ..]) => {
            switch(cx, selector, &operands[2..], cases)?;
            gives(Type::VOID)
        }
        _ => Err("it has the wrong number or kind of operands"),
    }
}

fn possible_flags(op: Op) -> Flags {
    match op {
        Op::Binary(op) => op.possible_flags(),
        Op::Compare(predicate) if predicate.is_float() => Flags::FAST,
        Op::Gep => Flags::IN_BOUNDS,
        Op::Load(_) | Op::Store(_) | Op::AtomicRmw(..) => Flags::VOLATILE,
        Op::CmpXchg { .. } => Flags::VOLATILE | Flags::WEAK,
        Op::Call(_) | Op::Debug(..) => Flags::TAIL,
        _ => Flags::empty(),
    }
}

/// Whether an instruction can compute a value of this type.
#[inline]
pub fn is_data(types: &Types, ty: Type) -> bool {
    types.is_sized(ty) || types.is_aggregate(ty)
}

#[inline]
fn is_int_like(types: &Types, ty: Type) -> bool {
    ty == Type::I32 || types.int_width(types.lane(ty)).is_some()
}

#[inline]
fn is_float_like(types: &Types, ty: Type) -> bool {
    types.is_float(ty) || types.is_float(types.lane(ty))
}

/// Whether `mask` has one `i1` for each lane of `ty`.
#[inline]
fn is_mask_for(types: &Types, mask: Type, ty: Type) -> bool {
    types.lane(mask) == Type::I1 && types.vector_len(mask) == types.vector_len(ty)
}

#[inline]
fn call(cx: &Context, callee: Func, result: Type, args: &[Type]) -> Check {
    let TypeKind::Function { result: returns, params, variadic } = &cx.types[cx.globals[callee].ty()] else {
        return Err("the callee is no function");
    };
    ensure(args.len() == params.len() || *variadic && args.len() > params.len(), "the number of arguments is wrong")?;
    ensure(params.iter().zip(args).all(|(param, arg)| param == arg), "an argument is not of its parameter's type")?;
    ensure(args[params.len()..].iter().all(|&ty| is_data(&cx.types, ty)), "an argument is no value")?;
    ensure(result == *returns, "the result has the wrong type")
}

fn is_valid_cast(types: &Types, op: CastOp, source: Type, result: Type) -> bool {
    let (from, to) = (types.lane(source), types.lane(result));
    let (source_len, result_len) = (types.vector_len(source), types.vector_len(result));
    let float_width =
        |ty| [(Type::F16, 16), (Type::F32, 32), (Type::F64, 64)].iter().find(|it| it.0 == ty).map(|it| it.1);
    let ints = || types.int_width(from).zip(types.int_width(to));
    let floats = || float_width(from).zip(float_width(to));
    let spaces = || types.address_space(from).zip(types.address_space(to));
    let lanes_fit = match op {
        CastOp::Trunc => ints().is_some_and(|(from, to)| from > to),
        CastOp::ZExt | CastOp::SExt => ints().is_some_and(|(from, to)| from < to),
        CastOp::FpTrunc => floats().is_some_and(|(from, to)| from > to),
        CastOp::FpExt => floats().is_some_and(|(from, to)| from < to),
        CastOp::FpToUi | CastOp::FpToSi => types.is_float(from) && types.int_width(to).is_some(),
        CastOp::UiToFp | CastOp::SiToFp => types.int_width(from).is_some() && types.is_float(to),
        CastOp::PtrToInt => types.pointee(from).is_some() && types.int_width(to).is_some(),
        CastOp::IntToPtr => types.int_width(from).is_some() && types.pointee(to).is_some(),
        CastOp::AddrSpaceCast => spaces().is_some_and(|(from, to)| from != to),
        CastOp::Bitcast if types.pointee(from).is_some() => spaces().is_some_and(|(from, to)| from == to),
        CastOp::Bitcast => {
            let bits = |lane, len: Option<u32>| {
                Some(u64::from(types.int_width(lane).or_else(|| float_width(lane))?) * u64::from(len.unwrap_or(1)))
            };
            return bits(from, source_len).is_some_and(|width| Some(width) == bits(to, result_len));
        }
    };
    lanes_fit && source_len == result_len
}

#[inline]
fn content(types: &Types, pointer: Type) -> Result<Type, &'static str> {
    types.pointee(pointer).filter(|&ty| is_data(types, ty)).ok_or("the address must be a pointer to data")
}

fn element(types: &Types, vector: Type, index: Type) -> Result<Type, &'static str> {
    let fits = types.vector_len(vector).is_some() && types.int_width(index).is_some();
    ensure(fits, "it takes a vector and an integer index").map(|()| types.lane(vector))
}

fn gep(cx: &Context, result: Type, pointer: Type, indices: &[Value], index_types: &[Type]) -> Check {
    let types = &cx.types;
    ensure(types.pointee(pointer).is_some_and(|ty| types.is_sized(ty)), "the base must point to a sized type")?;
    ensure(index_types.iter().all(|&ty| types.int_width(ty).is_some()), "the indices must be integers")?;
    for position in (1..indices.len()).filter(|&position| index_types[position] != Type::I32) {
        let indexed = gep_target(cx, pointer, &indices[..position]);
        ensure(indexed.is_some_and(|ty| types.as_struct(ty).is_none()), "a struct's index must be an i32")?;
    }
    let target = gep_target(cx, pointer, indices).ok_or("the indices do not fit the type")?;
    let fits = types.pointee(result) == Some(target) && types.address_space(result) == types.address_space(pointer);
    ensure(fits, "the result has the wrong type")
}

fn is_shuffle_mask(cx: &Context, mask: Value, source_len: u32) -> bool {
    match cx.const_kind(mask) {
        Some(ConstKind::Undef | ConstKind::Null) => true,
        Some(ConstKind::Aggregate(lanes)) => lanes
            .iter()
            .all(|&lane| cx.is_undef(lane) || cx.bits(lane).is_some_and(|index| index < 2 * u64::from(source_len))),
        _ => false,
    }
}

fn is_whole_bytes(types: &Types, ty: Type) -> bool {
    types.int_width(ty).is_some_and(|bits| bits >= 8 && bits.is_power_of_two())
}

#[inline]
fn atomic_access(types: &Types, access: Access, ty: Type, forbidden: Ordering) -> Check {
    let Some(atomicity) = access.atomicity else { return Ok(()) };
    ensure(![forbidden, Ordering::AcquireRelease].contains(&atomicity.ordering), "it cannot have this ordering")?;
    ensure(access.align.bytes().is_some(), "an atomic access must state its alignment")?;
    ensure(is_whole_bytes(types, ty) || types.pointee(ty).is_some(), "an atomic access takes an integer or a pointer")
}

fn atomic_update(types: &Types, ordering: Ordering, pointer: Type, value: Type) -> Check {
    ensure(ordering != Ordering::Unordered, "it cannot be unordered")?;
    ensure(content(types, pointer)? == value, "the value is not of the pointer's type")?;
    ensure(is_whole_bytes(types, value), "the value must be an integer of 1, 2, 4 or 8 bytes")
}

fn switch(cx: &Context, selector: Type, cases: &[Value], case_types: &[Type]) -> Check {
    ensure(cx.types.int_width(selector).is_some(), "the selector must be an integer")?;
    let well_typed = case_types.chunks(2).all(|case| case == [selector, Type::LABEL]);
    let mut values: Vec<Value> = cases.iter().step_by(2).copied().collect();
    let constant = values.iter().all(|&value| cx.bits(value).is_some());
    ensure(well_typed && constant, "each case must be a constant of the selector's type, and a block")?;
    values.sort_unstable();
    ensure(values.windows(2).all(|pair| pair[0] != pair[1]), "two cases have the same value")
}
