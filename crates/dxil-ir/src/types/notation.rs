//! Types in LLVM's notation.

use std::fmt;

use super::{StructType, Type, TypeKind, Types};

impl Types {
    /// `ty` in LLVM's notation, with struct names unquoted: for messages and for the names of overloads.
    pub fn display(&self, ty: Type) -> impl fmt::Display + '_ {
        fmt::from_fn(move |f| self.write(f, ty, &|f, name| write!(f, "%{name}")))
    }

    /// Writes `ty` in LLVM's notation, leaving it to `write_name` how a struct's name is spelt.
    pub fn write<W: fmt::Write>(
        &self,
        out: &mut W,
        ty: Type,
        write_name: &impl Fn(&mut W, &str) -> fmt::Result,
    ) -> fmt::Result {
        let list = |out: &mut W, types: &[Type]| {
            types.iter().enumerate().try_for_each(|(position, &ty)| {
                out.write_str(if position == 0 { "" } else { ", " })?;
                self.write(out, ty, write_name)
            })
        };
        match &self[ty] {
            TypeKind::Void => out.write_str("void"),
            TypeKind::Label => out.write_str("label"),
            TypeKind::Metadata => out.write_str("metadata"),
            TypeKind::Half => out.write_str("half"),
            TypeKind::Float => out.write_str("float"),
            TypeKind::Double => out.write_str("double"),
            TypeKind::Int(bits) => write!(out, "i{bits}"),
            TypeKind::Pointer { pointee, space } => {
                self.write(out, *pointee, write_name)?;
                if space.0 == 0 { out.write_str("*") } else { write!(out, " addrspace({})*", space.0) }
            }
            TypeKind::Array { element, len } => {
                write!(out, "[{len} x ")?;
                self.write(out, *element, write_name)?;
                out.write_str("]")
            }
            TypeKind::Vector { element, len } => {
                write!(out, "<{len} x ")?;
                self.write(out, *element, write_name)?;
                out.write_str(">")
            }
            TypeKind::Struct(StructType { name: Some(name), .. }) => write_name(out, name),
            TypeKind::Struct(StructType { fields, packed, .. }) => {
                let space = if fields.is_empty() { "" } else { " " };
                write!(out, "{}{{{space}", if *packed { "<" } else { "" })?;
                list(out, fields)?;
                write!(out, "{space}}}{}", if *packed { ">" } else { "" })
            }
            TypeKind::Function { result, params, variadic } => {
                self.write(out, *result, write_name)?;
                out.write_str(" (")?;
                list(out, params)?;
                out.write_str(match (variadic, params.is_empty()) {
                    (false, _) => ")",
                    (true, true) => "...)",
                    (true, false) => ", ...)",
                })
            }
        }
    }
}
