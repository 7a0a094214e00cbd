//! Which attributes may go where, and together.

use super::{Check, ensure};
use crate::AttributeKind::{self, *};
use crate::{Attribute, AttributeList, AttributeSlot, Context, Type};

/// A set of keywords.
#[derive(Clone, Copy)]
struct Set(u64);

impl Set {
    const fn of(mut kinds: &[AttributeKind]) -> Self {
        let mut bits = 0;
        while let [kind, rest @ ..] = kinds {
            bits |= 1 << kind.code();
            kinds = rest;
        }
        Self(bits)
    }

    fn count(self, among: Self) -> u32 {
        (self.0 & among.0).count_ones()
    }

    fn has(self, kind: AttributeKind) -> bool {
        self.count(Self::of(&[kind])) != 0
    }
}

const FOR_INTEGERS: Set = Set::of(&[SignExtend, ZeroExtend]);
const FOR_MEMORY: Set = Set::of(&[ReadNone, ReadOnly]);
const FOR_POINTERS: Set = Set::of(&[
    ByVal,
    Nest,
    NoAlias,
    NoCapture,
    NonNull,
    Dereferenceable,
    DereferenceableOrNull,
    StructReturn,
    InAlloca,
]);
const FOR_VALUES: Set = Set(FOR_INTEGERS.0 | FOR_POINTERS.0 | Set::of(&[Alignment, InReg, Returned]).0);
const NOT_FOR_RESULTS: Set = Set::of(&[ByVal, Nest, StructReturn, NoCapture, Returned, InAlloca, ReadNone, ReadOnly]);

/// At most one of each set can be in one place.
const EXCLUSIVE: [Set; 9] = [
    FOR_INTEGERS,
    FOR_MEMORY,
    Set::of(&[ByVal, InAlloca, Nest, StructReturn]),
    Set::of(&[ByVal, InAlloca, Nest, InReg]),
    Set::of(&[InAlloca, ReadOnly]),
    Set::of(&[StructReturn, Returned]),
    Set::of(&[NoInline, AlwaysInline]),
    Set::of(&[OptimizeNone, OptimizeForSize]),
    Set::of(&[OptimizeNone, MinSize]),
];

/// Checks the attributes of a function or call with this result and these parameters.
pub fn check(cx: &Context, list: AttributeList, result: Type, params: &[Type]) -> Check {
    let mut earlier_params = Set(0);
    for entries in cx.attributes[list].chunk_by(|a, b| a.0 == b.0) {
        let set = Set(entries.iter().fold(0, |bits, (_, attribute)| match *attribute {
            Attribute::Flag(kind) | Attribute::Int(kind, _) => bits | Set::of(&[kind]).0,
            Attribute::String(..) => bits,
        }));
        ensure(set.0.count_ones() < 2 || EXCLUSIVE.iter().all(|&group| set.count(group) < 2), "attributes conflict")?;
        match entries[0].0 {
            AttributeSlot::Function => {
                ensure(set.count(FOR_VALUES) == 0, "an attribute does not apply to functions")?;
                ensure(!set.has(OptimizeNone) || set.has(NoInline), "'optnone' needs 'noinline'")?;
            }
            AttributeSlot::Result => {
                ensure(set.count(NOT_FOR_RESULTS) == 0, "an attribute does not apply to results")?;
                check_value(cx, set, result)?;
            }
            AttributeSlot::Param(position) => {
                let ty = *params.get(position as usize).ok_or("an attribute follows the last parameter")?;
                check_value(cx, set, ty)?;
                let repeated = Set(set.0 & earlier_params.0).count(Set::of(&[Nest, Returned, StructReturn]));
                ensure(repeated == 0, "only one parameter can be 'nest', 'returned' or 'sret'")?;
                ensure(!set.has(StructReturn) || position < 2 && result == Type::VOID, "'sret' is misplaced")?;
                ensure(!set.has(InAlloca) || position as usize + 1 == params.len(), "'inalloca' is misplaced")?;
                let converts = ty == result || cx.types.pointee(ty).and(cx.types.pointee(result)).is_some();
                ensure(!set.has(Returned) || converts, "a 'returned' parameter is not of the result's type")?;
                earlier_params.0 |= set.0;
            }
        }
    }
    Ok(())
}

fn check_value(cx: &Context, set: Set, ty: Type) -> Check {
    ensure(set.0 & !(FOR_VALUES.0 | FOR_MEMORY.0) == 0, "an attribute only applies to functions")?;
    ensure(cx.types.int_width(ty).is_some() || set.count(FOR_INTEGERS) == 0, "an attribute only applies to integers")?;
    match cx.types.pointee(ty) {
        Some(pointee) => {
            let is_copied = set.has(ByVal) || set.has(InAlloca);
            ensure(!is_copied || cx.types.is_sized(pointee), "'byval' and 'inalloca' need a sized type")
        }
        None => ensure(set.count(FOR_POINTERS) + set.count(FOR_MEMORY) == 0, "an attribute only applies to pointers"),
    }
}
