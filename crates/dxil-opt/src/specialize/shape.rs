//! How a member lies in its buffer. A vector is an array of numbers, and a matrix an array of rows, so each kind of
//! packing is only a matter of strides.

use std::sync::Arc;

use dxil_shader::{Matrix, Orientation};

use super::assignment::Key;
use super::number::Number;
use crate::spelling::closest;

/// A constant buffer is loaded a row at a time, and each element of an array starts a new one.
pub(super) const ROW_BYTES: u64 = 16;

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Number(Number),
    Array { element: Box<Shape>, len: u32, stride: u64 },
    Struct(Arc<Struct>),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Struct {
    pub fields: Vec<(String, Member)>,
    /// Whether the first field is the base class, whose members need no qualifier.
    pub has_base: bool,
    pub size: u64,
}

/// A shape, and the byte where it starts.
#[derive(Clone, Debug)]
pub(super) struct Member {
    pub offset: u64,
    pub shape: Shape,
}

/// One number within a member.
#[derive(Clone, Copy, Debug)]
pub(super) struct Component {
    pub offset: u64,
    pub number: Number,
    /// Whether an index can select its row, as in an array or matrix.
    pub is_indexable: bool,
}

impl Shape {
    fn strided(element: Self, len: u32, stride: u64) -> Self {
        Self::Array { element: Box::new(element), len, stride }
    }

    pub fn vector(number: Number, len: u32) -> Self {
        Self::strided(Self::Number(number), len, number.stored_bytes().into())
    }

    /// Rows come first whatever the orientation, as in HLSL's subscripts and initializers.
    pub fn matrix(number: Number, Matrix { rows, columns, orientation }: Matrix) -> Self {
        if orientation == Orientation::RowMajor {
            return Self::array(Self::vector(number, columns), rows);
        }
        let column_stride = Self::vector(number, rows).size().next_multiple_of(ROW_BYTES);
        Self::strided(Self::strided(Self::Number(number), columns, column_stride), rows, number.stored_bytes().into())
    }

    pub fn array(element: Self, len: u32) -> Self {
        let stride = element.size().div_ceil(ROW_BYTES).saturating_mul(ROW_BYTES);
        Self::strided(element, len, stride)
    }

    /// The bytes from its start to the end of its last number.
    pub fn size(&self) -> u64 {
        match self {
            Self::Number(number) => number.stored_bytes().into(),
            Self::Array { element, len, stride } => {
                stride.saturating_mul(len.saturating_sub(1).into()).saturating_add(element.size())
            }
            Self::Struct(definition) => definition.size,
        }
    }

    pub fn component_count(&self) -> u64 {
        match self {
            Self::Number(_) => 1,
            Self::Array { element, len, .. } => element.component_count().saturating_mul((*len).into()),
            Self::Struct(definition) => {
                definition.fields.iter().map(|(_, field)| field.shape.component_count()).fold(0, u64::saturating_add)
            }
        }
    }

    /// Visits each number, in the order of an initializer.
    pub fn for_each_component(&self, offset: u64, is_indexable: bool, visit: &mut impl FnMut(Component)) {
        match self {
            &Self::Number(number) => visit(Component { offset, number, is_indexable }),
            Self::Array { element, .. } if element.component_count() == 0 => {}
            Self::Array { element, len, stride } => (0..u64::from(*len)).for_each(|index| {
                let start = offset.saturating_add(index.saturating_mul(*stride));
                element.for_each_component(start, is_indexable || *stride >= ROW_BYTES, visit);
            }),
            Self::Struct(definition) => definition.fields.iter().for_each(|(_, field)| {
                field.shape.for_each_component(offset.saturating_add(field.offset), is_indexable, visit);
            }),
        }
    }

    fn fields(&self) -> &[(String, Member)] {
        if let Self::Struct(definition) = self { &definition.fields } else { &[] }
    }

    fn base(&self) -> Option<&Member> {
        let has_base = matches!(self, Self::Struct(definition) if definition.has_base);
        self.fields().first().filter(|_| has_base).map(|(_, base)| base)
    }

    pub fn field_count(&self) -> usize {
        self.fields().len()
    }

    pub fn field_names(&self) -> Vec<&str> {
        let inherited = self.base().map(|base| base.shape.field_names()).unwrap_or_default();
        self.fields().iter().map(|(name, _)| name.as_str()).filter(|name| !name.is_empty()).chain(inherited).collect()
    }

    pub fn field(&self, name: &str) -> Option<Member> {
        let own = self.fields().iter().find(|(own, _)| own == name).map(|(_, field)| field.clone());
        own.or_else(|| self.base().and_then(|base| Some(base.shape.field(name)?.after(base.offset))))
    }

    fn part(&self, key: &Key) -> Result<Member, String> {
        match (self, key) {
            (Self::Struct(_), Key::Name(name)) => self
                .field(name)
                .ok_or_else(|| format!("there is no member `{name}`; {}", advice(name, self.field_names()))),
            (Self::Struct(_), Key::Index(_)) => Err("a struct takes a member's name, not an index".into()),
            (Self::Array { element, len, stride }, &Key::Index(index)) if index < *len => {
                Ok(Member { offset: stride.saturating_mul(index.into()), shape: (**element).clone() })
            }
            (Self::Array { len, .. }, Key::Index(index)) => {
                Err(format!("index {index} is out of range; the last is {}", len.saturating_sub(1)))
            }
            (Self::Array { element, .. }, Key::Name(name)) => {
                let letters = [["x", "r"], ["y", "g"], ["z", "b"], ["w", "a"]];
                let lane = letters.iter().position(|letters| letters.contains(&name.as_str()));
                match lane.filter(|_| matches!(**element, Self::Number(_))) {
                    Some(lane) => self.part(&Key::Index(lane as u32)),
                    None => Err(format!("it takes an index such as `[0]` in place of, or before, `.{name}`")),
                }
            }
            (Self::Number(_), _) => Err("a scalar has no parts".into()),
        }
    }
}

impl Member {
    pub fn at_start(shape: Shape) -> Self {
        Self { offset: 0, shape }
    }

    fn after(self, offset: u64) -> Self {
        Self { offset: self.offset.saturating_add(offset), ..self }
    }

    /// The part that these keys lead to.
    pub fn follow(self, keys: &[Key]) -> Result<Self, String> {
        keys.iter().try_fold(self, |outer, key| Ok(outer.shape.part(key)?.after(outer.offset)))
    }
}

/// The name that `word` may have been meant for, or else some of the choices.
pub(super) fn advice(word: &str, names: Vec<&str>) -> String {
    const LISTED: usize = 16;

    match closest(word, names.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if names.is_empty() => "there are none".into(),
        None if names.len() > LISTED => format!("there are {}, and more", names[..LISTED].join(", ")),
        None => format!("there are {}", names.join(", ")),
    }
}
