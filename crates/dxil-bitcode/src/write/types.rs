//! The type table.

use dxil_ir::{AddressSpace, StructType, TypeKind};

use super::stream::is_char6;
use super::{Writer, abbreviations as short};
use crate::BlockKind;
use crate::format::types;

impl Writer<'_> {
    pub(super) fn type_table(&mut self) {
        let (block, width) = (self.stream.enter(BlockKind::Types), self.type_width);
        self.stream.define(&short::pointer_type(width).encodings);
        self.stream.define(&short::function_type(width).encodings);
        self.stream.define(&short::literal_struct(width).encodings);
        self.stream.define(&short::struct_name().encodings);
        self.stream.define(&short::named_struct(width).encodings);
        self.stream.define(&short::array_type(width).encodings);
        self.stream.record(types::COUNT, &[self.numbering.types.len() as u64]);
        let mut parts = Vec::with_capacity(32);
        for ty in std::mem::take(&mut self.numbering.types) {
            let kind = &self.cx.types[ty];
            parts.clear();
            parts.extend(kind.children().map(|part| self.numbering.ty(part)));
            self.type_record(kind, &parts);
        }
        self.stream.leave(block);
    }

    fn type_record(&mut self, kind: &TypeKind, parts: &[u64]) {
        let (stream, width) = (&mut self.stream, self.type_width);
        match *kind {
            TypeKind::Void => stream.record(types::VOID, &[]),
            TypeKind::Label => stream.record(types::LABEL, &[]),
            TypeKind::Metadata => stream.record(types::METADATA, &[]),
            TypeKind::Half => stream.record(types::HALF, &[]),
            TypeKind::Float => stream.record(types::FLOAT, &[]),
            TypeKind::Double => stream.record(types::DOUBLE, &[]),
            TypeKind::Int(bits) => stream.record(types::INT, &[bits.into()]),
            TypeKind::Pointer { space: AddressSpace(0), .. } => {
                stream.short(short::pointer_type(width), &[parts[0], 0])
            }
            TypeKind::Pointer { space, .. } => stream.record(types::POINTER, &[parts[0], space.0.into()]),
            TypeKind::Array { len, .. } => stream.short(short::array_type(width), &[len, parts[0]]),
            TypeKind::Vector { len, .. } => stream.record(types::VECTOR, &[len.into(), parts[0]]),
            TypeKind::Function { variadic, .. } => stream.list(short::function_type(width), &[variadic.into()], parts),
            TypeKind::Struct(StructType { name: None, packed, .. }) => {
                stream.list(short::literal_struct(width), &[packed.into()], parts);
            }
            TypeKind::Struct(StructType { name: Some(ref name), packed, opaque, .. }) => {
                self.struct_name(name);
                if opaque {
                    self.stream.record(types::OPAQUE, &[0]);
                } else {
                    self.stream.list(short::named_struct(width), &[packed.into()], parts);
                }
            }
        }
    }

    /// A numbered struct has no name in bitcode.
    fn struct_name(&mut self, name: &str) {
        if !is_char6(name.as_bytes()) {
            self.text_record(types::STRUCT_NAME, name);
        } else if !StructType::is_number(name) {
            self.stream.list(short::struct_name(), &[], name.as_bytes());
        }
    }
}
