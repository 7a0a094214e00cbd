//! Moving annotations from one module to another. Handles mean nothing there, so what they stand for is made anew.

use dxil_ir::handle::SecondaryMap;
use dxil_ir::metadata::MetaKind;
use dxil_ir::{Const, ConstKind, Context, Func, Meta, StructType, Type, TypeKind, limits};

use crate::{Annotations, FieldAnnotation, TemplateArgument, UnknownTags};

pub(super) struct Importer<'a> {
    from: &'a Context,
    into: &'a mut Context,
    types: SecondaryMap<Type, Option<Type>>,
    constants: SecondaryMap<Const, Option<Const>>,
    /// The inner `None` is null, which also stands for a node while its operands are imported.
    metadata: SecondaryMap<Meta, Option<Option<Meta>>>,
}

impl<'a> Importer<'a> {
    pub fn new(from: &'a Context, into: &'a mut Context) -> Self {
        let (types, constants, metadata) = Default::default();
        Self { from, into, types, constants, metadata }
    }

    /// The same annotations, without those of functions that the other module lacks.
    pub fn annotations(&mut self, mut annotations: Annotations) -> Annotations {
        for annotation in &mut annotations.structs {
            annotation.ty = self.ty(annotation.ty);
            annotation.fields.iter_mut().for_each(|field| self.field(field));
            self.tags(&mut annotation.unknown);
            for argument in &mut annotation.template_arguments {
                match argument {
                    TemplateArgument::Type(ty) => *ty = self.ty(*ty),
                    TemplateArgument::Integer(_) => {}
                    TemplateArgument::Unknown(node) => {
                        *node = self.meta(*node, 0).unwrap_or_else(|| self.into.metadata.tuple(&[]));
                    }
                }
            }
        }
        annotations.functions.retain_mut(|annotation| {
            annotation.slots.iter_mut().for_each(|slot| self.field(&mut slot.field));
            self.function(annotation.function).map(|function| annotation.function = function).is_some()
        });
        annotations.payloads.iter_mut().for_each(|annotation| annotation.ty = self.ty(annotation.ty));
        annotations
    }

    fn field(&mut self, field: &mut FieldAnnotation) {
        self.tags(&mut field.unknown);
        field.bit_fields.iter_mut().for_each(|part| self.field(part));
    }

    fn tags(&mut self, tags: &mut UnknownTags) {
        tags.iter_mut().for_each(|(_, value)| *value = value.and_then(|meta| self.meta(meta, 0)));
    }

    fn function(&mut self, function: Func) -> Option<Func> {
        let theirs = &self.from.globals[function];
        let ty = self.ty(theirs.ty());
        self.into.globals.function_named(theirs.name()).filter(|&ours| self.into.globals[ours].ty() == ty)
    }

    fn ty(&mut self, ty: Type) -> Type {
        if let Some(known) = self.types[ty] {
            return known;
        }
        let mut kind = self.from.types[ty].clone();
        let (first, rest): (Option<&mut Type>, &mut [Type]) = match &mut kind {
            TypeKind::Pointer { pointee: inner, .. }
            | TypeKind::Array { element: inner, .. }
            | TypeKind::Vector { element: inner, .. } => (Some(inner), &mut []),
            TypeKind::Struct(StructType { fields, .. }) => (None, fields),
            TypeKind::Function { result, params, .. } => (Some(result), params),
            _ => (None, &mut []),
        };
        first.into_iter().chain(rest).for_each(|inner| *inner = self.ty(*inner));
        let imported = self.into.types.intern(kind);
        self.types[ty] = Some(imported);
        imported
    }

    /// An address has no counterpart, and becomes `undef`.
    fn constant(&mut self, constant: Const) -> Const {
        if let Some(known) = self.constants[constant] {
            return known;
        }
        let ty = self.ty(self.from.constants.ty(constant));
        let imported = match &self.from.constants[constant] {
            ConstKind::Scalar(bits) => self.into.scalar(ty, *bits),
            ConstKind::Null => self.into.zero(ty),
            ConstKind::Aggregate(members) => {
                let members: Vec<_> = members.iter().map(|&member| self.constant(member)).collect();
                self.into.aggregate(ty, &members)
            }
            _ => self.into.undef(ty),
        };
        self.constants[constant] = Some(imported);
        imported
    }

    /// The value of an unknown tag, as far as it is a tree of tuples, strings and constants.
    fn meta(&mut self, meta: Meta, depth: u32) -> Option<Meta> {
        if let Some(known) = self.metadata[meta] {
            return known;
        }
        self.metadata[meta] = Some(None);
        let imported = match self.from.metadata.get(meta) {
            MetaKind::String(bytes) => self.into.metadata.string(bytes),
            MetaKind::Value(constant) => {
                let constant = self.constant(constant);
                self.into.metadata.value(constant)
            }
            MetaKind::Node(_) => {
                let operands = self.from.metadata.as_tuple(meta).filter(|_| depth < limits::NESTING)?;
                let operands: Vec<_> = operands.iter().map(|&operand| self.meta(operand?, depth + 1)).collect();
                self.into.metadata.tuple(&operands)
            }
        };
        self.metadata[meta] = Some(Some(imported));
        Some(imported)
    }
}
