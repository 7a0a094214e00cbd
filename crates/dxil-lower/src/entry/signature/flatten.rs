//! A parameter as a list of members, each of which will be one element.
//!
//! Structs fall apart, and arrays go to the members inside them as more rows. A semantic on a struct overrides those
//! of its fields, and its index counts on through all rows in the order of memory:
//!
//! ```text
//! struct S { float4 a; float b; };  S s[2] : X      s[].a has two rows, X0 and X2;  s[].b has X1 and X3
//! ```

use dxil_ir::{Type, TypeKind, Types};
use dxil_shader::{Annotations, ComponentType, FieldAnnotation, Interpolation, Matrix, Orientation, SIGNATURE_ROWS};

use super::semantics::split_index;

/// Which member is where in a type. Arrays do not show.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::entry) enum Shape {
    /// The member at this position.
    Member(usize),
    /// One for each field.
    Struct(Vec<Shape>),
}

/// A scalar, vector or matrix in a parameter, with all arrays around it.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::entry) struct Member {
    /// Its semantic, without an index; empty if it has none.
    pub name: String,
    /// The semantic's index for each row.
    pub indices: Vec<u32>,
    pub component_type: ComponentType,
    pub interpolation: Interpolation,
    pub rows: u32,
    pub columns: u32,
    /// How many of the rows one scalar, vector or matrix takes.
    pub rows_of_one: u32,
    /// Whether those are the columns of a matrix.
    pub is_transposed: bool,
}

/// What a field takes over from those around it.
#[derive(Clone, Copy)]
struct Surroundings<'a> {
    name: Option<&'a str>,
    interpolation: Interpolation,
    /// The product of the arrays' lengths.
    copies: u64,
}

pub(super) struct Flattener<'a> {
    pub types: &'a Types,
    pub annotations: &'a Annotations,
    pub members: Vec<Member>,
}

impl<'a> Flattener<'a> {
    /// Adds the members of a parameter.
    pub fn parameter(&mut self, ty: Type, annotation: &'a FieldAnnotation) -> Result<Shape, String> {
        let none = Surroundings { name: None, interpolation: Interpolation::Undefined, copies: 1 };
        self.field(ty, annotation, none)
    }

    fn field(&mut self, ty: Type, annotation: &'a FieldAnnotation, outer: Surroundings<'a>) -> Result<Shape, String> {
        let own = annotation.semantic.as_deref().filter(|it| !it.is_empty() && outer.name.is_none()).map(split_index);
        let interpolation = annotation.interpolation.filter(|&mode| mode != Interpolation::Undefined);
        let here = Surroundings {
            name: outer.name.or(own.map(|(name, _)| name)),
            interpolation: interpolation.unwrap_or(outer.interpolation),
            copies: self.types.array_lengths(ty).fold(outer.copies, u64::saturating_mul),
        };
        let inner = self.types.without_arrays(ty);
        let shape = match self.types.as_struct(inner) {
            Some(_) if annotation.matrix.is_none() => self.structure(inner, here)?,
            _ => self.member(inner, annotation, here)?,
        };
        if let Some((_, mut index)) = own {
            self.number(&shape, ty, &mut index);
        }
        Ok(shape)
    }

    fn structure(&mut self, ty: Type, here: Surroundings<'a>) -> Result<Shape, String> {
        let (types, count) = (self.types, self.types.member_count(ty).unwrap_or(0));
        let fields = match self.annotations.of_struct(ty) {
            Some(annotation) if [0, count].contains(&(annotation.fields.len() as u64)) => &annotation.fields[..],
            None if types.is_sized(ty) && !has_scalars(types, ty) => &[],
            _ => return Err(format!("{} cannot pass between stages", types.display(ty))),
        };
        let fields = fields.iter().zip((0..).map_while(|index| types.member(ty, index)));
        fields.map(|(annotation, ty)| self.field(ty, annotation, here)).collect::<Result<_, _>>().map(Shape::Struct)
    }

    fn member(&mut self, ty: Type, annotation: &FieldAnnotation, here: Surroundings<'_>) -> Result<Shape, String> {
        let (rows_of_one, columns) =
            annotation.matrix.map_or((1, self.types.vector_len(ty).unwrap_or(1)), Matrix::vectors);
        let (name, rows) = (here.name.unwrap_or_default(), here.copies.saturating_mul(rows_of_one.into()));
        if !(1..=SIGNATURE_ROWS as u64).contains(&rows) || !(1..=4).contains(&columns) {
            return Err(format!("`{name}` has {rows} rows of {columns}, but a signature has {SIGNATURE_ROWS} of 4"));
        }
        // A stream of plain values has no annotation of their type.
        let of_floats = match self.types.lane(ty) {
            Type::F16 => ComponentType::F16,
            Type::F32 => ComponentType::F32,
            _ => ComponentType::Invalid,
        };
        self.members.push(Member {
            name: name.to_owned(),
            indices: Vec::new(),
            component_type: match annotation.component_type.unwrap_or(of_floats) {
                ComponentType::PackedS8x32 | ComponentType::PackedU8x32 => ComponentType::U32,
                other => other,
            },
            interpolation: here.interpolation,
            rows: rows as u32,
            columns,
            rows_of_one,
            is_transposed: annotation.matrix.is_some_and(|matrix| matrix.orientation != Orientation::RowMajor),
        });
        Ok(Shape::Member(self.members.len() - 1))
    }

    /// Gives the next indices to the rows of one `ty`.
    fn number(&mut self, shape: &Shape, ty: Type, next: &mut u32) {
        match (&self.types[ty], shape) {
            (&TypeKind::Array { element, len }, _) if shape.has_members() => {
                (0..len).for_each(|_| self.number(shape, element, next))
            }
            (TypeKind::Array { .. }, _) => {}
            (_, Shape::Struct(fields)) => {
                let types = self.types;
                let fields = fields.iter().zip((0..).map_while(|index| types.member(ty, index)));
                fields.for_each(|(shape, ty)| self.number(shape, ty, next));
            }
            (_, &Shape::Member(position)) => {
                let member = &mut self.members[position];
                member.indices.extend((0..member.rows_of_one).map(|row| next.wrapping_add(row)));
                *next = next.wrapping_add(member.rows_of_one);
            }
        }
    }
}

impl Shape {
    fn has_members(&self) -> bool {
        match self {
            Self::Member(_) => true,
            Self::Struct(fields) => fields.iter().any(Self::has_members),
        }
    }
}

fn has_scalars(types: &Types, ty: Type) -> bool {
    !types.is_aggregate(ty) || types[ty].children().any(|child| has_scalars(types, child))
}

impl Member {
    /// The type in which its components are loaded and stored.
    pub fn register_type(&self) -> Type {
        self.component_type.register_type().unwrap_or(Type::I32)
    }
}
