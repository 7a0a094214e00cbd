//! What a pointer means.
//!
//! No address is computed where high-level IR computes one. A pointer is followed as a [`Place`], and each access
//! asks the place's kind of memory for the code that it needs.

use dxil_ir::{Context, Emit, Predicate, Type, TypeKind, Value, limits};
use dxil_shader::Orientation;
use smallvec::SmallVec;

use super::variables::VariableId;
use super::{Components, LeafKind, Lowering};
use crate::entry::Port;
use crate::resources::Region;

/// Where a [`Place`] starts.
#[derive(Clone, Debug)]
pub(crate) enum Root {
    /// A variable that is taken apart.
    Variable(VariableId),
    /// A pointer to memory whose shape others rely on: a payload, or a parameter of a function that is not inlined.
    Whole(Value),
    /// A resource's declaration or content.
    Resource(Region),
    /// An input or output of the shader.
    Port(Port),
    /// What is left after an error.
    Nowhere,
}

impl Root {
    pub(super) fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Variable(a), Self::Variable(b)) => a == b,
            (Self::Whole(a), Self::Whole(b)) => a == b,
            _ => false,
        }
    }
}

/// One step from an aggregate to a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Field {
        of: Type,
        index: u32,
    },
    /// The index is an `i32` of the new code.
    Element {
        of: Type,
        index: Value,
    },
}

/// A part of some memory.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub root: Root,
    pub path: SmallVec<[Step; 4]>,
    /// The high-level type at the end of the path.
    pub ty: Type,
    /// Which components of a vector or matrix, by `i32` positions in memory order; `None` for all.
    pub picked: Option<Components>,
    /// How a matrix is stored, if the access says so. Otherwise the annotation of its field does.
    pub orientation: Orientation,
}

impl Place {
    /// All of what `root` holds, which is a `ty`.
    pub fn new(root: Root, ty: Type) -> Self {
        Self { root, path: SmallVec::new(), ty, picked: None, orientation: Orientation::Undefined }
    }

    pub(super) fn oriented(self, by_rows: bool) -> Self {
        Self { orientation: if by_rows { Orientation::RowMajor } else { Orientation::ColumnMajor }, ..self }
    }

    /// Steps into a field of a struct, if there is one.
    pub fn enter_field(&mut self, cx: &Context, index: u32) -> Option<()> {
        let ty = *cx.types.as_struct(self.ty)?.fields.get(index as usize)?;
        self.path.push(Step::Field { of: std::mem::replace(&mut self.ty, ty), index });
        Some(())
    }

    /// Steps into an element of an array, if this is one.
    pub fn enter_element(&mut self, cx: &Context, index: Value) -> Option<()> {
        let TypeKind::Array { element, .. } = cx.types[self.ty] else { return None };
        self.path.push(Step::Element { of: std::mem::replace(&mut self.ty, element), index });
        Some(())
    }

    /// Takes the last step back.
    pub fn leave(&mut self) {
        if let Some(Step::Field { of, .. } | Step::Element { of, .. }) = self.path.pop() {
            (self.ty, self.picked) = (of, None);
        }
    }
}

impl Lowering<'_> {
    /// The positions of the components that a leaf's place stands for.
    pub fn positions(&mut self, place: &Place) -> Components {
        place
            .picked
            .clone()
            .unwrap_or_else(|| (0..self.leaf(place.ty).count).map(|position| self.u32(position)).collect())
    }

    /// The position among all elements of the arrays on a path, as if they were one array.
    pub fn flat_index(&mut self, path: &[Step]) -> Value {
        let mut flat = None;
        for step in path {
            if let Step::Element { of, index } = *step {
                let len = self.cx().types.member_count(of).unwrap_or_default() as u32;
                let before = flat.map(|outer| self.scale(outer, len));
                flat = Some(before.map_or(index, |before| self.offset(before, index)));
            }
        }
        flat.unwrap_or_else(|| self.u32(0))
    }

    /// The place that `getelementptr` with these high-level indices leads to.
    pub(super) fn follow(&mut self, mut place: Place, indices: &[Value]) -> Place {
        for (number, &index) in indices.iter().enumerate() {
            let constant = self.cx().bits(index);
            let entered = match self.shapes().leaf(place.ty) {
                _ if number == 0 && constant == Some(0) => Some(()),
                _ if number == 0 => self.advance(&mut place, index),
                // `.mips` and `.sample` only lead to a subscript of the resource itself.
                Some(leaf) if leaf.kind == LeafKind::Resource => break,
                Some(leaf) => self.enter_leaf(&mut place, leaf.kind, &indices[number..]),
                None => constant.and_then(|field| place.enter_field(self.cx(), field as u32)).or_else(|| {
                    let index = self.index(index);
                    place.enter_element(self.cx(), index)
                }),
            };
            if entered.is_none() {
                return self.nowhere("this address cannot be followed");
            }
            if number > 0 && place.picked.is_some() {
                break;
            }
        }
        place
    }

    /// A pointer to an element, moved on to a later one.
    fn advance(&mut self, place: &mut Place, distance: Value) -> Option<()> {
        let distance = self.index(distance);
        let index = match (place.picked.as_deref_mut(), place.path.last_mut()) {
            (Some([position]), _) => position,
            (None, Some(Step::Element { index, .. })) => index,
            _ => return None,
        };
        *index = self.offset(*index, distance);
        Some(())
    }

    fn enter_leaf(&mut self, place: &mut Place, kind: LeafKind, indices: &[Value]) -> Option<()> {
        let positions = match (kind, indices, place.picked.is_some()) {
            (LeafKind::Vector | LeafKind::Scalar, &[index], _) | (_, &[index], true) => {
                let index = self.index(index);
                Components::from_elem(place.picked.take().map_or(index, |picked| self.choose(&picked, index)), 1)
            }
            // Inside the matrix's own struct: its array, a row, and perhaps a column.
            (LeafKind::Matrix { columns, .. }, [_, row, column @ ..], false) => {
                let row = self.index(*row);
                let start = self.scale(row, columns);
                let columns: Components = match *column {
                    [column] => Components::from_elem(self.index(column), 1),
                    _ => (0..columns).map(|column| self.u32(column)).collect(),
                };
                columns.iter().map(|&column| self.offset(start, column)).collect()
            }
            _ => return None,
        };
        place.picked = Some(positions);
        Some(())
    }

    /// `choices[index]`.
    pub fn choose(&mut self, choices: &[Value], index: Value) -> Value {
        let Some((&last, others)) = choices.split_last() else { return self.fail("there is no component to choose") };
        if let Some(position) = self.cx().bits(index) {
            return choices.get(position as usize).copied().unwrap_or(last);
        }
        others.iter().enumerate().rfold(last, |later, (position, &choice)| {
            let is_chosen = self.is_position(index, position);
            self.select(is_chosen, choice, later)
        })
    }

    pub(super) fn is_position(&mut self, index: Value, position: usize) -> Value {
        let position = self.u32(position as u32);
        self.compare(Predicate::Eq, index, position)
    }

    /// The place that a pointer means once it is cast to point to a `ty`: a base class or another first member. If there
    /// is none, the types only differ in name, or the pointer is on its way to a `memcpy`.
    pub(super) fn reinterpret(&mut self, place: Place, ty: Type) -> Place {
        let mut inner = place.clone();
        while inner.ty != ty {
            if self.enter_first(&mut inner).is_none() {
                return place;
            }
        }
        inner
    }

    pub(super) fn enter_first(&mut self, place: &mut Place) -> Option<()> {
        if self.shapes().leaf(place.ty).is_some() {
            return None;
        }
        let zero = self.u32(0);
        place.enter_field(self.cx(), 0).or_else(|| place.enter_element(self.cx(), zero))
    }

    /// Calls `visit` with the place of each leaf inside `place`, in memory order.
    pub fn for_each_leaf(&mut self, place: &mut Place, visit: &mut impl FnMut(&mut Self, &Place)) {
        if self.shapes().leaf(place.ty).is_some() {
            return visit(self, place);
        }
        if self.shapes().components(place.ty) > limits::COPIED_SCALARS.into() {
            self.fail(too_many_scalars());
            return;
        }
        let members = self.cx().types.member_count(place.ty).filter(|_| self.shapes().components(place.ty) > 0);
        for member in 0..members.unwrap_or_default() as u32 {
            if place.enter_field(self.cx(), member).is_none() {
                let index = self.u32(member);
                place.enter_element(self.cx(), index);
            }
            self.for_each_leaf(place, visit);
            place.leave();
        }
    }

    /// Fails, and gives a place to go on with.
    pub fn nowhere(&mut self, message: impl std::fmt::Display) -> Place {
        self.fail(message);
        Place::new(Root::Nowhere, Type::I32)
    }
}

pub(super) fn too_many_scalars() -> String {
    format!("this copies more than the limit of {} scalars at once", limits::COPIED_SCALARS)
}
