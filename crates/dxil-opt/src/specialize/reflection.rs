//! The shape of a constant buffer, from its type and annotations.

use std::sync::Arc;

use dxil_ir::{Context, Type, TypeKind, limits};
use dxil_shader::{Facts, FieldAnnotation, Matrix, Orientation, Resource, ShaderFlags};

use super::number::Number;
use super::shape::{Member, Shape, Struct};

/// The members of one buffer of a declaration, unless reflection is stripped or makes no sense.
pub(super) fn content(cx: &Context, facts: &Facts, resource: &Resource) -> Option<Shape> {
    let mut reader = Reader { cx, facts, fields_left: limits::CBUFFER_MEMBERS.into() };
    let (_, ty) = reader.dimensions(cx.types.pointee(cx.constants.ty(resource.symbol?))?)?;
    reader.structure(ty).filter(|shape| shape.component_count() <= limits::CBUFFER_MEMBERS.into())
}

struct Reader<'a> {
    cx: &'a Context,
    facts: &'a Facts,
    fields_left: u64,
}

impl Reader<'_> {
    /// The lengths of nested arrays, outermost first, and their element.
    fn dimensions(&self, mut ty: Type) -> Option<(Vec<u32>, Type)> {
        let mut lens = Vec::new();
        while let TypeKind::Array { element, len } = self.cx.types[ty] {
            lens.push(len.try_into().ok()?);
            ty = element;
        }
        Some((lens, ty))
    }

    fn number(&self, field: &FieldAnnotation) -> Option<Number> {
        Number::of(field.component_type?, self.facts.flags.contains(ShaderFlags::NATIVE_LOW_PRECISION))
    }

    fn structure(&mut self, ty: Type) -> Option<Shape> {
        let (types, annotation) = (&self.cx.types, self.facts.annotations.of_struct(ty)?);
        let mut fields = Vec::new();
        for (field, ty) in annotation.fields.iter().zip(types[ty].children()) {
            self.fields_left = self.fields_left.checked_sub(1 + field.bit_fields.len() as u64)?;
            let offset = field.cbuffer_offset?.into();
            let name = |field: &FieldAnnotation| field.name.clone().unwrap_or_default();
            if field.bit_fields.is_empty() {
                fields.push((name(field), Member { offset, shape: self.field(field, ty)? }));
            }
            // A bit-field's own offset counts bits.
            for part in field.bit_fields.iter().filter(|part| !name(part).is_empty()) {
                let number = self.number(part)?.bit_field(part.cbuffer_offset?, part.bit_width?)?;
                fields.push((name(part), Member { offset, shape: Shape::Number(number) }));
            }
        }
        let first_type = types.member(ty, 0).and_then(|first| types.struct_name(first)?.rsplit('.').next());
        let has_base = fields.first().is_some_and(|(name, _)| Some(name.as_str()) == first_type);
        Some(Shape::Struct(Arc::new(Struct { fields, has_base, size: annotation.cbuffer_size.into() })))
    }

    fn field(&mut self, field: &FieldAnnotation, ty: Type) -> Option<Shape> {
        let (mut lens, ty) = self.dimensions(ty)?;
        let element = match (&self.cx.types[ty], field.matrix, field.vector_size) {
            (TypeKind::Struct(_), Some(matrix), _) => Shape::matrix(self.number(field)?, matrix),
            (TypeKind::Vector { .. }, Some(matrix), _) if is_one_vector(matrix) => {
                Shape::matrix(self.number(field)?, matrix)
            }
            // A matrix or vector that has been given the layout of memory is the innermost array.
            (_, Some(matrix), _) => lens.pop().and(self.number(field)).map(|number| Shape::matrix(number, matrix))?,
            (&TypeKind::Vector { len, .. }, ..) => Shape::vector(self.number(field)?, len),
            // An empty struct, or a resource among the constants, need not be annotated.
            (TypeKind::Struct(_), ..) if self.facts.annotations.of_struct(ty).is_none() => {
                Shape::Struct(Arc::default())
            }
            (TypeKind::Struct(_), ..) => self.structure(ty)?,
            (_, _, Some(len)) if lens.pop_if(|last| *last == len).is_some() => Shape::vector(self.number(field)?, len),
            _ => Shape::Number(self.number(field)?),
        };
        Some(lens.into_iter().rev().fold(element, Shape::array))
    }
}

/// Whether a matrix has only one of the rows or columns that it is stored by, so that it needs no array.
fn is_one_vector(Matrix { rows, columns, orientation }: Matrix) -> bool {
    (if orientation == Orientation::RowMajor { rows } else { columns }) == 1
}
