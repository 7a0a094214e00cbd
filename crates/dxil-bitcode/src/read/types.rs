//! The type table.

use dxil_ir::{AddressSpace, StructType, TypeKind, limits};

use super::Reader;
use super::fields::Fields;
use crate::error::{Result, malformed, over_limit, require, unknown, unsupported};
use crate::format::types;

#[derive(Default)]
struct Progress {
    declared_count: u64,
    /// The name of the next struct.
    name: Option<Box<str>>,
    /// How many structs had an identity but no name.
    numbered_structs: usize,
}

impl Progress {
    fn take_name(&mut self) -> Option<Box<str>> {
        self.name.take().filter(|name| !name.is_empty()).or_else(|| {
            self.numbered_structs += 1;
            Some((self.numbered_structs - 1).to_string().into())
        })
    }
}

impl Reader<'_> {
    pub(super) fn type_table(&mut self) -> Result<()> {
        require(self.types.is_empty(), "there are two type tables")?;
        let mut progress = Progress::default();
        self.records(|reader, code, mut fields| {
            match code {
                types::COUNT => progress.declared_count = fields.take()?,
                types::STRUCT_NAME => progress.name = Some(fields.text(&mut reader.text)?.into()),
                _ => {
                    let kind = reader.type_kind(code, fields, &mut progress)?;
                    let ty = reader.cx.types.intern(kind);
                    if reader.cx.types.depth(ty) > limits::NESTING {
                        return Err(over_limit("the nesting of a type", limits::NESTING));
                    }
                    if reader.cx.types.parts(ty) > limits::TYPE_PARTS {
                        return Err(over_limit("the number of parts of a type", limits::TYPE_PARTS));
                    }
                    reader.types.push(ty);
                }
            }
            Ok(())
        })?;
        require(self.types.len() as u64 == progress.declared_count, "the number of types is not as declared")
    }

    fn type_kind(&self, code: u32, mut fields: Fields<'_>, progress: &mut Progress) -> Result<TypeKind> {
        let declared_count = progress.declared_count;
        let part = |field: u64, role: Role| {
            if (self.types.len() as u64..declared_count).contains(&field) {
                return Err(unsupported("types that refer to themselves or to later types"));
            }
            let ty = self.ty(field)?;
            role.check(&self.cx.types[ty]).map(|()| ty)
        };
        let parts = |fields: Fields<'_>, role| fields.0.iter().map(|&field| part(field, role)).collect::<Result<_>>();
        Ok(match code {
            types::VOID => TypeKind::Void,
            types::LABEL => TypeKind::Label,
            types::METADATA => TypeKind::Metadata,
            types::HALF => TypeKind::Half,
            types::FLOAT => TypeKind::Float,
            types::DOUBLE => TypeKind::Double,
            types::INT => match fields.take()? {
                0 => return Err(malformed("an integer type has no bits")),
                bits if bits <= limits::INTEGER_WIDTH.into() => TypeKind::Int(bits as u32),
                _ => return Err(over_limit("the width of an integer type", limits::INTEGER_WIDTH)),
            },
            types::POINTER => TypeKind::Pointer {
                pointee: part(fields.take()?, Role::Pointee)?,
                space: AddressSpace(if let &[space] = fields.0 { space as u32 } else { 0 }),
            },
            types::ARRAY => TypeKind::Array { len: fields.take()?, element: part(fields.take()?, Role::Member)? },
            types::VECTOR => {
                let len = fields.take()? as u32;
                require(len != 0, "a vector type has no elements")?;
                if len > limits::VECTOR_LENGTH {
                    return Err(over_limit("the length of a vector", limits::VECTOR_LENGTH));
                }
                TypeKind::Vector { len, element: part(fields.take()?, Role::Lane)? }
            }
            types::FUNCTION | types::OLD_FUNCTION => {
                let variadic = fields.flag()?;
                if code == types::OLD_FUNCTION {
                    fields.take()?;
                }
                let result = part(fields.take()?, Role::Result)?;
                TypeKind::Function { result, params: parts(fields, Role::Parameter)?, variadic }
            }
            types::LITERAL_STRUCT | types::NAMED_STRUCT => {
                let name = if code == types::NAMED_STRUCT { progress.take_name() } else { None };
                let packed = fields.flag()?;
                TypeKind::Struct(StructType { name, fields: parts(fields, Role::Member)?, packed, opaque: false })
            }
            types::OPAQUE => {
                fields.take()?;
                fields.finish()?;
                TypeKind::Struct(StructType { name: progress.take_name(), opaque: true, ..Default::default() })
            }
            types::X86_FP80 | types::FP128 | types::PPC_FP128 => return Err(unsupported("floats of over 64 bits")),
            types::X86_MMX => return Err(unsupported("MMX types")),
            _ => return Err(unknown("kind of type", code.into())),
        })
    }
}

/// Fails unless a pointer can point to such a type.
pub fn check_pointee(kind: &TypeKind) -> Result<()> {
    Role::Pointee.check(kind)
}

/// What one type is to another.
#[derive(Clone, Copy)]
enum Role {
    Pointee,
    Member,
    Lane,
    Result,
    Parameter,
}

impl Role {
    fn check(self, kind: &TypeKind) -> Result<()> {
        use TypeKind::{Double, Float, Function, Half, Int, Label, Metadata, Pointer, Void};
        match (self, kind) {
            (Self::Pointee, Void | Label | Metadata) => Err(malformed("a pointer cannot point to this type")),
            (Self::Member, Void | Label | Metadata | Function { .. }) => {
                Err(malformed("an array or struct cannot hold this type"))
            }
            (Self::Lane, Int(_) | Half | Float | Double | Pointer { .. }) => Ok(()),
            (Self::Lane, _) => Err(malformed("a vector cannot hold this type")),
            (Self::Result, Label | Metadata | Function { .. }) => Err(malformed("a function cannot return this type")),
            (Self::Parameter, Void | Function { .. }) => Err(malformed("a parameter cannot have this type")),
            _ => Ok(()),
        }
    }
}
