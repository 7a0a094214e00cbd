//! Memory as a row of scalars, which is how registers number it.

use dxil_ir::{Body, Builder, ConstKind, Context, Emit, Op, Type, TypeKind, Types, Value, limits};
use smallvec::SmallVec;

/// For each type that holds nothing but numbers, how many.
#[derive(Clone, Debug)]
pub(crate) struct ScalarCounts(Vec<Option<u32>>);

impl ScalarCounts {
    pub fn of(types: &Types) -> Self {
        let mut counts = Self(Vec::with_capacity(types.all().len()));
        for ty in types.all() {
            let count = match types[ty] {
                TypeKind::Array { element, .. } | TypeKind::Vector { element, .. } => {
                    let len = types.member_count(ty).and_then(|len| u32::try_from(len).ok());
                    counts.0[element.index()].zip(len).and_then(|(each, len)| each.checked_mul(len))
                }
                TypeKind::Struct(ref it) => counts.sum(&it.fields),
                _ => types.scalar(ty).map(|_| 1),
            };
            counts.0.push(count);
        }
        counts
    }

    /// The scalars that a value of the type `pointer` points to, unless there are none.
    pub fn behind(&self, types: &Types, pointer: Type) -> Option<u32> {
        self.get(types.pointee(pointer)?).filter(|&count| count != 0)
    }

    fn get(&self, ty: Type) -> Option<u32> {
        *self.0.get(ty.index())?
    }

    fn sum(&self, fields: &[Type]) -> Option<u32> {
        fields.iter().try_fold(0u32, |sum, &field| sum.checked_add(self.get(field)?))
    }
}

/// The way from a variable to a place in it.
pub(super) struct Route {
    /// What the first `getelementptr` starts from.
    pub base: Value,
    /// The indices of each, in order.
    pub hops: SmallVec<[SmallVec<[Value; 4]>; 2]>,
}

/// The position of a scalar: a constant, plus each run-time index times its stride.
#[derive(Default)]
pub(super) struct FlatIndex {
    pub constant: u32,
    pub terms: SmallVec<[(Value, u32); 2]>,
}

impl Route {
    pub fn to(cx: &Context, body: &Body, pointer: Value) -> Self {
        let mut route = Self { base: pointer, hops: SmallVec::new() };
        // Unreachable code may compute a pointer from itself.
        for _ in 0..limits::NESTING {
            let mut operands: SmallVec<_> = match (body.definition(route.base), cx.const_kind(route.base)) {
                (Some((Op::Gep, operands)), _) => operands.into(),
                (_, Some(ConstKind::Expr(it))) if it.op == Op::Gep => it.operands.iter().map(|&it| it.into()).collect(),
                _ => break,
            };
            route.base = operands.remove(0);
            route.hops.insert(0, operands);
        }
        route
    }

    /// The pointer that the same indices give from another base.
    pub fn follow(&self, build: &mut Builder<'_>, base: Value) -> Value {
        self.hops.iter().fold(base, |pointer, hop| build.gep(pointer, hop))
    }

    /// Which scalar of the base the route leads to, or starts at.
    pub fn flatten(&self, cx: &Context, body: &Body, counts: &ScalarCounts) -> Option<FlatIndex> {
        let (mut ty, mut flat) = (cx.types.pointee(cx.type_of(body, self.base))?, FlatIndex::default());
        for (position, &index) in self.hops.iter().flat_map(|hop| hop.iter().enumerate()) {
            let constant = cx.signed(index);
            // The first index of a hop steps over whole objects.
            if let Some(definition) = cx.types.as_struct(ty).filter(|_| position != 0) {
                let (before, rest) = definition.fields.split_at_checked(constant? as usize)?;
                (ty, flat.constant) = (*rest.first()?, flat.constant.wrapping_add(counts.sum(before)?));
                continue;
            }
            ty = if position == 0 { ty } else { cx.types.member(ty, 0)? };
            match constant {
                Some(steps) => flat.constant = flat.constant.wrapping_add(counts.get(ty)?.wrapping_mul(steps as u32)),
                None if cx.is_undef(index) => return None,
                None => flat.terms.push((index, counts.get(ty)?)),
            }
        }
        Some(flat)
    }
}
