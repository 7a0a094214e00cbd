//! Writing typed values as metadata.

use dxil_ir::handle::EntitySet;
use dxil_ir::{Const, ConstKind, Context, Func, Meta, Type};
use smallvec::SmallVec;

use super::Tag;
use crate::{Facts, UnknownTags, Version};

/// What can be written as an operand. `None` is null, and in a tag-and-value list leaves the entry out.
pub(super) trait Encode {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta>;
}

pub(super) struct Encoder<'a> {
    pub cx: &'a mut Context,
    pub facts: &'a Facts,
    /// The validator to write for. Each refuses the tags that came after it.
    pub validator: Version,
    pub has_all_reflection: bool,
}

type Operands = SmallVec<[Option<Meta>; 16]>;

impl<'a> Encoder<'a> {
    pub fn tuple(&mut self, fields: &[&dyn Encode]) -> Option<Meta> {
        self.tuple_of(fields.iter().copied())
    }

    pub fn tuple_of<'v>(&mut self, fields: impl IntoIterator<Item = &'v dyn Encode>) -> Option<Meta> {
        let operands: Operands = fields.into_iter().map(|field| field.encode(self)).collect();
        Some(self.cx.metadata.tuple(&operands))
    }

    /// Starts a tag-and-value list.
    pub fn tags(&mut self) -> Tags<'_, 'a> {
        Tags { encoder: self, operands: Operands::new() }
    }

    /// `!{[N x element] [...]}`.
    pub fn array<T: Copy + Into<u64>>(&mut self, element: Type, values: &[T]) -> Option<Meta> {
        let members: Vec<_> = values.iter().map(|&value| self.cx.scalar(element, value.into())).collect();
        let ty = self.cx.types.array(element, members.len() as u64);
        let array = self.cx.aggregate(ty, &members);
        self.tuple(&[&array])
    }

    /// Whether a constant refers to a removed variable or function. The module cannot clear what the facts hold.
    pub fn dangles(&self, constant: Const) -> bool {
        let (mut pending, mut seen) = (SmallVec::<[Const; 4]>::from_elem(constant, 1), EntitySet::new());
        while let Some(constant) = pending.pop() {
            match &self.cx.constants[constant] {
                ConstKind::Global(variable) if !self.cx.globals.contains_variable(*variable) => return true,
                ConstKind::Function(function) if !self.cx.globals.contains_function(*function) => return true,
                other => pending.extend(other.operands().iter().copied().filter(|&operand| seen.insert(operand))),
            }
        }
        false
    }

    /// Whether every validator that may meet this module knows what came with version 1.`minor`. Unlike the
    /// validator version itself, this holds if the module is linked and validated again.
    pub fn any_validator_knows(&self, minor: u32) -> bool {
        self.has_all_reflection || self.validator == Version::default() || self.facts.shader_model.at_least(6, minor)
    }
}

/// A tag-and-value list being written.
pub(super) struct Tags<'e, 'a> {
    pub encoder: &'e mut Encoder<'a>,
    operands: Operands,
}

impl Tags<'_, '_> {
    pub fn add(&mut self, tag: impl Tag, value: &(impl Encode + ?Sized)) {
        if let Some(value) = value.encode(self.encoder) {
            self.operands.extend([tag.tag().encode(self.encoder), Some(value)]);
        }
    }

    pub fn add_if(&mut self, condition: bool, tag: impl Tag, value: &(impl Encode + ?Sized)) {
        if condition {
            self.add(tag, value);
        }
    }

    /// The list; null if it is empty.
    pub fn finish(mut self, unknown: &UnknownTags) -> Option<Meta> {
        for (tag, value) in unknown {
            let constant = value.and_then(|value| self.encoder.cx.metadata.as_const(value));
            let value = value.filter(|_| !constant.is_some_and(|constant| self.encoder.dangles(constant)));
            self.operands.extend([tag.encode(self.encoder), value]);
        }
        (!self.operands.is_empty()).then(|| self.encoder.cx.metadata.tuple(&self.operands))
    }
}

/// A list that is null, not an empty tuple, when it has no members.
pub(super) fn non_empty<T>(list: &[T]) -> Option<&[T]> {
    Some(list).filter(|list| !list.is_empty())
}

macro_rules! scalars {
    ($($rust:ty => $ty:ident,)*) => {$(
        impl Encode for $rust {
            fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
                encoder.cx.scalar(Type::$ty, (*self).into()).encode(encoder)
            }
        }
    )*};
}

scalars! {
    bool => I1,
    u8 => I8,
    u32 => I32,
    u64 => I64,
}

impl Encode for f32 {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        encoder.cx.scalar(Type::F32, self.to_bits().into()).encode(encoder)
    }
}

impl Encode for Meta {
    fn encode(&self, _: &mut Encoder<'_>) -> Option<Meta> {
        Some(*self)
    }
}

impl Encode for Const {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        Some(encoder.cx.metadata.value(*self))
    }
}

impl Encode for Type {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        encoder.cx.undef(*self).encode(encoder)
    }
}

impl Encode for Func {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        let globals = &encoder.cx.globals;
        globals.contains_function(*self).then(|| globals.function_address(*self)).encode(encoder)
    }
}

impl Encode for str {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        Some(encoder.cx.metadata.string(self))
    }
}

impl Encode for String {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        self.as_str().encode(encoder)
    }
}

impl Encode for Version {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        [self.major, self.minor].encode(encoder)
    }
}

impl<T: Encode + ?Sized> Encode for &T {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        (**self).encode(encoder)
    }
}

impl<T: Encode> Encode for Option<T> {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        self.as_ref()?.encode(encoder)
    }
}

impl<T: Encode> Encode for [T] {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        encoder.tuple_of(self.iter().map(|member| member as _))
    }
}

impl<T: Encode, const N: usize> Encode for [T; N] {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        self[..].encode(encoder)
    }
}

impl<T: Encode> Encode for Vec<T> {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        self[..].encode(encoder)
    }
}
