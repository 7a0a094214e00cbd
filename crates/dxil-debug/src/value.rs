//! The value of a variable, for people and as JSON.

use std::fmt;

use dxil_instrument::trace::symbols::{Label, Part, Shape, Types};
use serde::{Serialize, Serializer};

use crate::Content;

/// How many scalars a value shows in one line.
const MAX_SHOWN: usize = 24;

/// What a variable or a part of one holds at some moment.
///
/// It displays as `(1.0, 2.0)`, `[3, ?]` or `{ a = true }`, where `?` is a scalar without a value. As JSON a vector,
/// matrix or array is an array, a struct is an object, and what has no value is `null`.
#[derive(Clone, Debug)]
pub struct Value<'a> {
    types: &'a Types,
    part: Part,
    /// From the part's first cell on, with gaps as its stride has.
    cells: Vec<Content>,
}

/// A part of a value.
#[derive(Clone, Copy)]
struct View<'a>(&'a Value<'a>, Part);

impl<'a> Value<'a> {
    pub(crate) fn new(types: &'a Types, part: Part, content: impl Fn(u32) -> Content) -> Self {
        let last = part.first + (types.scalars(part.ty) - 1) * part.stride;
        Self { types, part, cells: (part.first..=last).map(content).collect() }
    }

    /// Its type and cells.
    pub fn part(&self) -> Part {
        self.part
    }

    /// The name of its type.
    pub fn type_name(&self) -> &'a str {
        &self.types[self.part.ty].name
    }

    /// Its scalars as the source orders them, so those of a matrix row by row.
    pub fn scalars(&self) -> Vec<Content> {
        let (mut scalars, mut pending) = (Vec::new(), vec![View(self, self.part)]);
        while let Some(view) = pending.pop() {
            let rest = pending.len();
            pending.extend(view.children().map(|(_, child)| child));
            pending[rest..].reverse();
            scalars.extend((pending.len() == rest).then(|| view.first()));
        }
        scalars
    }
}

impl<'a> View<'a> {
    fn shape(self) -> &'a Shape {
        &self.0.types[self.1.ty].shape
    }

    fn get(self, cell: u32) -> Content {
        self.0.cells[(cell - self.0.part.first) as usize]
    }

    fn first(self) -> Content {
        self.get(self.1.first)
    }

    fn is_unknown(self) -> bool {
        self.0.types.cells(self.1).all(|cell| self.get(cell).number().is_none())
    }

    fn children(self) -> impl Iterator<Item = (Label<'a>, Self)> {
        self.0.types.children(self.1).map(move |(label, part)| (label, Self(self.0, part)))
    }

    fn write(self, f: &mut fmt::Formatter<'_>, room: &mut usize) -> fmt::Result {
        let [open, close] = match self.shape() {
            Shape::Scalar => {
                *room = room.saturating_sub(1);
                return match self.first().number() {
                    Some(number) => write!(f, "{number}"),
                    None => f.write_str("?"),
                };
            }
            Shape::Vector { .. } => ["(", ")"],
            Shape::Matrix { .. } | Shape::Array { .. } => ["[", "]"],
            Shape::Struct { .. } => ["{ ", " }"],
        };
        f.write_str(open)?;
        for (position, (label, child)) in self.children().enumerate() {
            f.write_str(if position == 0 { "" } else { ", " })?;
            if *room == 0 {
                f.write_str("...")?;
                break;
            }
            if let (Label::Field(name), Shape::Struct { .. }) = (label, self.shape()) {
                write!(f, "{name} = ")?;
            }
            child.write(f, room)?;
        }
        f.write_str(close)
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole = View(self, self.part);
        match whole.is_unknown() {
            false => whole.write(f, &mut { MAX_SHOWN }),
            true if self.types.cells(self.part).all(|cell| whole.get(cell) == Content::Unset) => {
                f.write_str("<uninitialized>")
            }
            true => f.write_str("<optimized away>"),
        }
    }
}

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let whole = View(self, self.part);
        if whole.is_unknown() { out.serialize_none() } else { whole.serialize(out) }
    }
}

impl Serialize for View<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.shape() {
            Shape::Scalar => self.first().number().serialize(out),
            Shape::Struct { fields } => {
                out.collect_map(fields.iter().zip(self.children()).map(|((name, _), (_, it))| (name, it)))
            }
            _ => out.collect_seq(self.children().map(|(_, child)| child)),
        }
    }
}
