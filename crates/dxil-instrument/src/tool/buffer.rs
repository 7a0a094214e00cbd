//! Adding a buffer to a shader, and making its handles.

use dxil_ir::{Builder, Func, Type, Value, limits};
use dxil_shader::{Binding, EmitHandle, Facts, Resource, ResourceClass, ResourceKind, ResourceProperties, Shader};

use super::{Tool, Writer, root_signature};
use crate::{BufferBinding, Error, Result};

/// The register space that Direct3D keeps for PIX. An application's root signature may not name it.
pub const RESERVED_SPACE: u32 = 0xffff_fffe;
/// Far above the spaces that applications count up from zero, so all shaders of a pipeline agree on it.
const FIRST_TOOL_SPACE: u32 = 1000;

/// Where buffers are bound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    /// The register space; by default the first from 1000 on that neither the shader nor its root signatures use.
    pub space: Option<u32>,
    /// The register of the first buffer. Further ones follow it.
    pub register: u32,
}

/// A buffer that was added to the shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Buffer {
    class: ResourceClass,
    id: usize,
}

pub(super) fn free_space(facts: &Facts) -> Result<u32> {
    let mut used: Vec<_> = root_signature::root_ranges(facts)?.iter().map(|range| range.binding.space).collect();
    used.extend(facts.resources.iter().map(|resource| resource.binding.space));
    used.sort_unstable();
    Ok(used.into_iter().fold(FIRST_TOOL_SPACE, |free, space| free + u32::from(space == free)))
}

impl Tool<'_> {
    /// Adds an `RWByteAddressBuffer` of `size` bytes in the next register, to the root signatures too.
    pub fn add_buffer(&mut self, name: &str, size: u64) -> Result<Buffer> {
        if size > limits::RECORD_BYTES {
            return Err(Error::NoRoom(format!("for a buffer of {size} bytes; the most is {}", limits::RECORD_BYTES)));
        }
        let properties =
            ResourceProperties { class: ResourceClass::Uav, kind: ResourceKind::RawBuffer, ..Default::default() };
        let (space, register) = (self.space, self.next_register);
        let (buffer, root_parameter) =
            self.add_resource(name, ("struct.RWByteAddressBuffer", Type::I32), properties)?;
        let (name, size) = (name.to_owned(), size as u32);
        self.buffers.push(BufferBinding { name, space, register, size, root_parameter, presets: Vec::new() });
        Ok(buffer)
    }

    /// Adds a constant buffer of one register, likewise.
    pub fn add_constants(&mut self, name: &str) -> Result<Buffer> {
        let (class, kind) = (ResourceClass::CBuffer, ResourceKind::CBuffer);
        let row = self.shader.module.cx.types.vector(Type::F32, 4);
        let properties = ResourceProperties { class, kind, size: 16, ..Default::default() };
        Ok(self.add_resource(name, (name, row), properties)?.0)
    }

    /// What writes to `buffer` anywhere in `func`.
    pub fn writer(&mut self, buffer: Buffer, func: Func) -> Writer {
        Writer { handle: self.handle(buffer, func), has_raw_access: self.shader.facts.shader_model.at_least(6, 2) }
    }

    /// The handle of `buffer`, made once at the start of `func`.
    pub fn handle(&mut self, buffer: Buffer, func: Func) -> Value {
        if let Some(&(_, handle)) = self.handles[func].iter().find(|&&(known, _)| known == buffer) {
            return handle;
        }
        self.gather_allocas(func);
        let first = self.first_code(func);
        let Shader { module, facts } = &mut *self.shader;
        let mut build = Builder::before(&mut module.cx, &mut module.bodies[func], first);
        let handle = build.resource_handle(facts, &facts.resources[buffer.class][buffer.id]);
        self.handles[func].push((buffer, handle));
        handle
    }

    /// Makes a handle of a buffer that nothing writes, since a library may not have a resource without one.
    pub(crate) fn keep(&mut self, buffer: Buffer) {
        if let Some(&func) = self.functions().first() {
            self.handle(buffer, func);
        }
    }

    fn add_resource(
        &mut self,
        name: &str,
        (type_name, content): (&str, Type),
        properties: ResourceProperties,
    ) -> Result<(Buffer, Option<u32>)> {
        let (class, binding) =
            (properties.class, Binding { space: self.space, register: self.next_register, count: 1 });
        // The last register stands for "unbound".
        self.next_register =
            binding.register.checked_add(1).ok_or_else(|| Error::NoRoom("in the register space".to_owned()))?;
        let Shader { module, facts } = &mut *self.shader;
        let object = module.cx.types.structure(Some(type_name), &[content]);
        let is_there = |it: &&Resource| it.binding.space == binding.space && it.binding.contains(binding.register);
        if let Some(owner) = facts.resources[class].iter().find(is_there) {
            let owner = if owner.name.is_empty() { "a resource".to_owned() } else { format!("`{}`", owner.name) };
            return Err(taken(class, binding, owner));
        }
        let root_parameter = root_signature::extend_all(facts, class, binding)?;

        // PIX knows a library's variable by this name.
        let id =
            self.shader.add_resource(&format!("PIXUAV{}", binding.register), binding, properties, object).id as usize;
        self.shader.facts.resources[class][id].name = name.to_owned();
        Ok((Buffer { class, id }, root_parameter))
    }
}

pub(super) fn taken(class: ResourceClass, binding: Binding, owner: String) -> Error {
    Error::RegisterTaken { register: format!("{class}{}", binding.register), space: binding.space, owner }
}
