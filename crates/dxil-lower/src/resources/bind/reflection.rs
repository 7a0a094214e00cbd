//! The types and annotations that reflection shows.
//!
//! Without native 16-bit types, a buffer's struct is shown as the application has to fill it: every number at least a
//! word wide, a matrix as the vectors that it is stored in, and no resources.
//!
//! ```text
//! %struct.S = type { half, %class.matrix.float.3.2 }    =>    %hostlayout.struct.S = type { float, [2 x <3 x float>] }
//! ```

use dxil_ir::handle::EntitySet;
use dxil_ir::{Context, Type, TypeKind};
use dxil_shader::{Annotations, FieldAnnotation, Matrix, Resource, ResourceKind, Shader, StructAnnotation};

use crate::resources::is_resource;

const HOST_LAYOUT_PREFIX: &str = "hostlayout.";

/// The type to show for a resource whose variable is a `declared`.
pub(super) fn host_layout(
    cx: &mut Context,
    annotations: &mut Annotations,
    resource: &Resource,
    declared: Type,
) -> Type {
    use ResourceKind::{CBuffer, StructuredBuffer, TBuffer};
    if !matches!(resource.properties.kind, CBuffer | TBuffer | StructuredBuffer) {
        return declared;
    }
    HostLayout { cx, annotations }.of(declared, None)
}

struct HostLayout<'a> {
    cx: &'a mut Context,
    annotations: &'a mut Annotations,
}

impl HostLayout<'_> {
    fn of(&mut self, ty: Type, matrix: Option<Matrix>) -> Type {
        match (&self.cx.types[ty], matrix) {
            (&TypeKind::Array { element, len }, _) => {
                let element = self.of(element, matrix);
                self.cx.types.array(element, len)
            }
            (&TypeKind::Vector { element, len }, _) => {
                let element = self.of(element, None);
                self.cx.types.vector(element, len)
            }
            (TypeKind::Struct(definition), Some(matrix)) => match *definition.fields {
                [rows] => self.of_matrix(self.cx.types.lane(self.cx.types.without_arrays(rows)), matrix),
                _ => ty,
            },
            (TypeKind::Struct(_), None) => self.of_struct(ty).unwrap_or(ty),
            (TypeKind::Half, _) => Type::F32,
            (TypeKind::Int(..32), _) => Type::I32,
            _ => ty,
        }
    }

    fn of_matrix(&mut self, element: Type, matrix: Matrix) -> Type {
        let (count, len) = matrix.vectors();
        let element = self.of(element, None);
        let vector = self.cx.types.vector(element, len);
        if count > 1 { self.cx.types.array(vector, count.into()) } else { vector }
    }

    /// `None` if the struct stays as it is.
    fn of_struct(&mut self, ty: Type) -> Option<Type> {
        let name = format!("{HOST_LAYOUT_PREFIX}{}", self.cx.types.struct_name(ty)?);
        if let Some(known) = self.cx.types.named(&name) {
            return Some(known);
        }
        let annotation = self.annotations.of_struct(ty).filter(|annotation| annotation.cbuffer_size != 0)?;
        let declared = self.cx.types.as_struct(ty)?.fields.clone();
        let matrices: Vec<_> = annotation.fields.iter().map(|field| field.matrix).collect();
        let (mut positions, mut types) = (Vec::new(), Vec::new());
        for (position, (&field, matrix)) in declared.iter().zip(matrices).enumerate() {
            if !self.cx.types.struct_name(self.cx.types.without_arrays(field)).is_some_and(is_resource) {
                positions.push(position);
                types.push(self.of(field, matrix));
            }
        }
        if *types == *declared {
            return None;
        }
        let (ty, annotation) = (self.cx.types.structure(Some(&name), &types), self.annotations.of_struct(ty)?);
        let fields: Vec<FieldAnnotation> = positions.iter().map(|&at| annotation.fields[at].clone()).collect();
        let (template_arguments, unknown) = (annotation.template_arguments.clone(), annotation.unknown.clone());
        let annotation = StructAnnotation { ty, fields, template_arguments, unknown, ..*annotation };
        self.annotations.structs.push(annotation);
        Some(ty)
    }
}

/// Drops the annotations of the structs that no resource, variable or function mentions.
pub(crate) fn drop_unused_annotations(Shader { module, facts }: &mut Shader) {
    let cx = &module.cx;
    let of_resources = facts.resources.iter().filter_map(|resource| Some(cx.constants.ty(resource.symbol?)));
    let of_variables = cx.globals.variables().map(|variable| cx.globals[variable].ty());
    let of_functions = cx.globals.functions().map(|function| cx.globals[function].ty());
    let mut pending: Vec<Type> = of_resources.chain(of_variables).chain(of_functions).collect();
    let mut mentioned = EntitySet::new();
    while let Some(ty) = pending.pop() {
        if mentioned.insert(ty) {
            pending.extend(cx.types[ty].children());
        }
    }
    facts.annotations.structs.retain(|annotation| mentioned.contains(annotation.ty));
}
