//! Variables in memory, and the scalars that types consist of.

use std::ops::Range;
use std::sync::Arc;

use dxil_ir::{Const, ConstKind, Context, Global, Type, TypeKind, Value, limits};
use dxil_shader::{ResourceClass, plain_name, spaces};

use super::I32;
use super::compiler::Compiler;
use crate::{Error, Field, Typed, write_scalar};

/// What a pointer's first register names. Accesses never leave their object.
#[derive(Clone, Debug)]
pub(crate) struct Object {
    pub region: Region,
    pub start: u32,
    pub size: u32,
    pub name: Box<str>,
}

impl Object {
    /// Set in the number of memory that the host keeps.
    pub const HOSTED: u32 = 1 << 31;
}

/// Which memory an object is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Region {
    /// Each lane has its own.
    Private,
    /// Each group has its own.
    Shared,
    ReadOnly,
    /// No memory: in a library, the variable that stands for the resource at this position in its class.
    Resource(ResourceClass, usize),
}

/// What a region holds at first.
#[derive(Debug, Default)]
pub(crate) struct Image {
    pub bytes: Vec<u8>,
    pub uninitialized: Vec<Range<usize>>,
}

impl Compiler<'_> {
    /// The scalars of a type, in order. A handle of any kind is one number, and a pointer is two.
    pub(super) fn fields(&mut self, ty: Type) -> Result<Arc<[Field]>, Error> {
        if let Some(fields) = &self.fields[ty] {
            return Ok(fields.clone());
        }
        let (types, layout) = (&self.cx.types, &self.cx.layout);
        let is_handle = |fields: &[Type]| matches!(*fields, [field] if types.pointee(field).is_some());
        let fields = match (&types[ty], types.scalar(ty)) {
            (_, Some(ty)) => vec![Field { offset: 0, ty }],
            (TypeKind::Struct(it), _) if it.opaque || is_handle(&it.fields) => vec![Field { offset: 0, ty: I32 }],
            (TypeKind::Pointer { .. }, _) => vec![Field { offset: 0, ty: I32 }, Field { offset: 4, ty: I32 }],
            (TypeKind::Int(_), _) => return Err(Error::Unsupported(format!("the type {}", types.display(ty)))),
            _ => {
                let (mut fields, count) = (Vec::new(), types.member_count(ty).unwrap_or(0));
                for index in 0..count {
                    let member = self.fields(types.member(ty, index).expect("the index is in range"))?;
                    if count.max((fields.len() + member.len()) as u64) > limits::VALUE_SCALARS.into() {
                        return Err(Error::TooLarge { what: "scalars in one value", limit: limits::VALUE_SCALARS });
                    }
                    let start = layout.member_offset(types, ty, index) as u32;
                    fields.extend(
                        member.iter().map(|field| Field { offset: start.wrapping_add(field.offset), ..*field }),
                    );
                }
                fields
            }
        };
        Ok(self.fields[ty].insert(fields.into()).clone())
    }

    pub(super) fn size_of(&self, ty: Type) -> u32 {
        self.cx.layout.size(&self.cx.types, ty).try_into().unwrap_or(u32::MAX)
    }

    /// Where a pointer points, if that is always the same object.
    pub(super) fn region_of(&mut self, pointer: Value) -> Result<Option<Region>, Error> {
        let object = self.scalar(pointer)?;
        Ok(self.known(object).and_then(|number| self.code.objects.get(number as usize)).map(|object| object.region))
    }

    pub(super) fn local_object(&mut self, ty: Type, count: u32, name: &str) -> Result<u32, Error> {
        self.object(Region::Private, self.size_of(ty).saturating_mul(count), None, name)
    }

    pub(super) fn global_object(&mut self, global: Global) -> Result<u32, Error> {
        if let Some(number) = self.global_objects[global] {
            return Ok(number);
        }
        let (cx, variable) = (self.cx, &self.cx.globals[global]);
        let initializer = variable.initializer.filter(|&constant| !cx.is_undef(constant));
        let region = match self.resource_of(global) {
            Some(resource) => resource,
            None if variable.space() == spaces::GROUP_SHARED => Region::Shared,
            None if variable.constant && initializer.is_some() => Region::ReadOnly,
            None => Region::Private,
        };
        let number = self.object(region, self.size_of(variable.ty()), initializer, plain_name(variable.name()))?;
        Ok(*self.global_objects[global].insert(number))
    }

    fn resource_of(&self, global: Global) -> Option<Region> {
        ResourceClass::ALL.iter().find_map(|&class| {
            let position =
                self.shader.facts.resources[class].iter().position(|it| it.variable(self.cx) == Some(global))?;
            Some(Region::Resource(class, position))
        })
    }

    fn object(&mut self, region: Region, size: u32, initializer: Option<Const>, name: &str) -> Result<u32, Error> {
        let code = &mut self.code;
        let memory = match region {
            Region::Private => Some((&mut code.private, "bytes of variables in a thread", limits::THREAD_BYTES)),
            Region::Shared => Some((&mut code.shared, "bytes of groupshared memory", limits::GROUP_BYTES)),
            Region::ReadOnly => Some((&mut code.read_only, "bytes of constants", limits::GROUP_BYTES)),
            Region::Resource(..) => None,
        };
        let mut object = Object { region, start: 0, size: 0, name: name.into() };
        if let Some((image, what, limit)) = memory {
            let start = image.bytes.len().next_multiple_of(4);
            let end = start.saturating_add(size as usize);
            if end > limit as usize {
                return Err(Error::TooLarge { what, limit });
            }
            image.bytes.resize(end, 0);
            match initializer {
                Some(constant) => write_constant(self.cx, &mut image.bytes, start as u64, constant),
                None => image.uninitialized.push(start..end),
            }
            (object.start, object.size) = (start as u32, size);
        }
        code.objects.push(object);
        Ok(code.objects.len() as u32 - 1)
    }
}

fn write_constant(cx: &Context, bytes: &mut [u8], address: u64, constant: Const) {
    let ty = cx.constants.ty(constant);
    match (&cx.constants[constant], cx.types.scalar(ty)) {
        (&ConstKind::Scalar(bits), Some(ty)) => _ = write_scalar(bytes, address, Typed { ty, bits }),
        (ConstKind::Aggregate(members), _) => {
            for (index, &member) in (0..).zip(members) {
                write_constant(cx, bytes, address + cx.layout.member_offset(&cx.types, ty, index), member);
            }
        }
        _ => {}
    }
}
