//! The source's types, as trees over a row of scalars.

use std::fmt;
use std::ops::Index;

use dxil_ir::limits;
use dxil_source::Selector;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

/// A type of the source.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Type {
    /// As HLSL writes it, such as `float3[2]`.
    pub name: String,
    /// What it is made of.
    #[serde(flatten)]
    pub shape: Shape,
}

/// What a type is made of. Other types are given by their positions.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "shape", rename_all = "snake_case")]
#[expect(missing_docs, reason = "HLSL's types")]
pub enum Shape {
    Scalar,
    Vector { element: usize, length: u32 },
    Matrix { row: usize, rows: u32, column_major: bool },
    Array { element: usize, length: u32 },
    Struct { fields: Vec<(String, usize)> },
}

/// A variable or a part of one: some of the *cells*, each of which holds one scalar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Part {
    /// Its type.
    #[serde(rename = "type")]
    pub ty: usize,
    /// Its first cell.
    pub first: u32,
    /// The distance to the next, which is one except in a row of a column-major matrix.
    pub stride: u32,
}

/// What a part is called within the whole. It displays as `.x` or `[2]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "as in HLSL")]
pub enum Label<'a> {
    Field(&'a str),
    Index(u32),
}

impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Field(name) => write!(f, ".{name}"),
            Self::Index(index) => write!(f, "[{index}]"),
        }
    }
}

/// A table of types.
#[derive(Clone, Debug, Default)]
pub struct Types {
    entries: Vec<Entry>,
    /// The first type of each shape.
    canonical: HashMap<Type, usize>,
}

#[derive(Clone, Debug)]
struct Entry {
    ty: Type,
    scalars: u32,
    depth: u32,
    has_matrix: bool,
    /// The first cell of each field of a struct.
    offsets: Vec<u32>,
    /// The first type that differs only in its names.
    canonical: usize,
}

impl Index<usize> for Types {
    type Output = Type;

    fn index(&self, ty: usize) -> &Type {
        &self.entries[ty].ty
    }
}

impl Types {
    /// Adds a type, unless it is empty, too large or ill formed.
    pub(crate) fn add(&mut self, ty: Type) -> Option<usize> {
        let (mut plain, mut scalars, mut depth) = (Type { name: String::new(), shape: ty.shape.clone() }, 0u32, 0);
        let (mut has_matrix, mut offsets) = (matches!(ty.shape, Shape::Matrix { .. }), Vec::new());
        let mut add = |part: &mut usize, count: u32, fits: fn(&Shape) -> bool| {
            let entry = self.entries.get(*part).filter(|entry| fits(&entry.ty.shape))?;
            offsets.push(scalars);
            scalars = scalars.checked_add(entry.scalars.checked_mul(count)?)?;
            (*part, depth) = (entry.canonical, depth.max(entry.depth + 1));
            has_matrix |= entry.has_matrix;
            Some(())
        };
        match &mut plain.shape {
            Shape::Scalar => (plain.name, scalars) = (ty.name.clone(), 1),
            Shape::Vector { element, length } => add(element, *length, |it| *it == Shape::Scalar)?,
            Shape::Matrix { row, rows, .. } => add(row, *rows, |it| matches!(it, Shape::Vector { .. }))?,
            Shape::Array { element, length } => add(element, *length, |_| true)?,
            Shape::Struct { fields } => fields.iter_mut().try_for_each(|(_, field)| add(field, 1, |_| true))?,
        }
        ((1..=limits::VARIABLE_SCALARS).contains(&scalars) && depth <= limits::NESTING).then(|| {
            let canonical = *self.canonical.entry(plain).or_insert(self.entries.len());
            self.entries.push(Entry { ty, scalars, depth, has_matrix, offsets, canonical });
            self.entries.len() - 1
        })
    }

    /// All types, in order.
    pub fn iter(&self) -> impl Iterator<Item = &Type> {
        self.entries.iter().map(|entry| &entry.ty)
    }

    /// How many scalars a type has.
    pub fn scalars(&self, ty: usize) -> u32 {
        self.entries[ty].scalars
    }

    pub(crate) fn has_matrix(&self, ty: usize) -> bool {
        self.entries[ty].has_matrix
    }

    /// Whether a value of one type is copied to the other cell by cell.
    pub(crate) fn are_alike(&self, one: usize, other: usize) -> bool {
        self.entries[one].canonical == self.entries[other].canonical
    }

    /// Whether a struct starts with the fields of another, as it does with those of its base.
    pub(crate) fn starts_with(&self, ty: usize, base: usize) -> bool {
        let shapes = (&self[ty].shape, &self[base].shape);
        matches!(shapes, (Shape::Struct { fields }, Shape::Struct { fields: first }) if fields.starts_with(first))
    }

    /// The cells of a part, in the order in which they are stored.
    pub fn cells(&self, part: Part) -> impl Iterator<Item = u32> + Clone + use<> {
        (0..self.scalars(part.ty)).map(move |position| part.first + position * part.stride)
    }

    /// Whether `cell` is one of them.
    pub fn has(&self, part: Part, cell: u32) -> bool {
        let distance = cell.wrapping_sub(part.first);
        distance < self.scalars(part.ty) * part.stride && distance.is_multiple_of(part.stride)
    }

    /// How many fields, elements or rows a type has.
    pub fn len(&self, ty: usize) -> u32 {
        match &self[ty].shape {
            Shape::Scalar => 0,
            Shape::Vector { length, .. } | Shape::Array { length, .. } | Shape::Matrix { rows: length, .. } => *length,
            Shape::Struct { fields } => fields.len() as u32,
        }
    }

    /// One of them.
    pub fn child(&self, Part { ty, first, stride }: Part, index: u32) -> Option<(Label<'_>, Part)> {
        let at = index as usize;
        let (label, ty, offset, stride) = match *(index < self.len(ty)).then_some(&self[ty].shape)? {
            Shape::Scalar => return None,
            Shape::Vector { element, length: ..=4 } => (Label::Field(&"xyzw"[at..=at]), element, index * stride, 1),
            Shape::Vector { element, .. } => (Label::Index(index), element, index * stride, 1),
            Shape::Matrix { row, rows, column_major: true } => (Label::Index(index), row, index, rows),
            Shape::Matrix { row: element, .. } | Shape::Array { element, .. } => {
                (Label::Index(index), element, index * self.scalars(element), 1)
            }
            Shape::Struct { ref fields } => {
                (Label::Field(&fields[at].0), fields[at].1, self.entries[ty].offsets[at], 1)
            }
        };
        Some((label, Part { ty, first: first + offset, stride }))
    }

    /// All of them.
    pub fn children(&self, part: Part) -> impl Iterator<Item = (Label<'_>, Part)> {
        (0..).map_while(move |index| self.child(part, index))
    }

    /// The child that has `cell`.
    pub fn child_with(&self, part: Part, cell: u32) -> Option<(Label<'_>, Part)> {
        match self[part.ty].shape {
            Shape::Array { element, .. } => self.child(part, (cell - part.first) / self.scalars(element)),
            Shape::Struct { .. } => {
                let started = self.entries[part.ty].offsets.partition_point(|&offset| part.first + offset <= cell);
                self.child(part, (started as u32).checked_sub(1)?).filter(|&(_, child)| self.has(child, cell))
            }
            _ => self.children(part).find(|&(_, child)| self.has(child, cell)),
        }
    }

    /// The way from `part` to one of its cells, such as `.lights[1].x`.
    pub fn path(&self, part: Part, cell: u32) -> String {
        let Some((label, child)) = self.child_with(part, cell) else { return String::new() };
        match self[part.ty].shape {
            Shape::Matrix { .. } => format!("{label}[{}]", (cell - child.first) / child.stride),
            _ => format!("{label}{}", self.path(child, cell)),
        }
    }

    /// What a field, constant index or swizzle selects. Only a swizzle gives several parts.
    pub fn select(&self, part: Part, selector: &Selector) -> Option<SmallVec<[Part; 4]>> {
        let child = |part, index: usize| Some(self.child(part, index as u32)?.1);
        match (selector, &self[part.ty].shape) {
            (Selector::Member(name), Shape::Struct { fields }) => {
                Some(smallvec![child(part, fields.iter().rposition(|(field, _)| field == name)?)?])
            }
            (Selector::Member(name), Shape::Scalar) => matches!(&**name, "x" | "r").then(|| smallvec![part]),
            (Selector::Member(name), Shape::Vector { .. }) => {
                name.chars().map(|letter| child(part, "xyzwrgba".find(letter)? % 4)).collect()
            }
            (Selector::Member(name), Shape::Matrix { .. }) => {
                let element = |name: &str| {
                    let ((&[b'm', row, column], zero) | (&[row, column], zero)) =
                        (name.as_bytes(), if name.starts_with('m') { b'0' } else { b'1' })
                    else {
                        return None;
                    };
                    child(child(part, row.checked_sub(zero)?.into())?, column.checked_sub(zero)?.into())
                };
                name.strip_prefix('_')?.split('_').map(element).collect()
            }
            (Selector::Index(index), Shape::Vector { .. } | Shape::Matrix { .. } | Shape::Array { .. }) => {
                Some(smallvec![child(part, *index as usize)?])
            }
            _ => None,
        }
    }
}
