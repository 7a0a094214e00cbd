//! Puts a pipeline's resources where shaders find them, and reads back what they wrote.

use std::ops::Range;

use dxil_container::RootSignature;
use dxil_container::root_signature::{DescriptorKind, DescriptorRange, ParameterKind, Register};
use dxil_shader::{ResourceKind, Shader};

use super::Buffer;
use super::resources::{Declarations, Resource, RootArgument, Site, Source, View};
use super::samplers::static_sampler;
use super::yaml::{Place, Result};
use crate::texture::Texture;
use crate::{BufferView, Descriptor, Resources, Slot, Storage};

/// A pipeline's resources during a run.
pub(super) struct Bound<'a> {
    pub resources: Resources,
    declarations: &'a Declarations,
    /// For each declared resource, the descriptors of its array.
    descriptors: Vec<Vec<Descriptor>>,
}

impl<'a> Bound<'a> {
    pub fn new(
        declarations: &'a Declarations,
        buffers: &[Buffer],
        root_signature: Option<&RootSignature>,
    ) -> Result<Self> {
        let mut resources = Resources::default();
        let descriptors =
            declarations.all.iter().map(|resource| create(&mut resources, &resource.source, buffers)).collect();
        let mut bound = Self { resources, declarations, descriptors };
        for (resource, descriptors) in declarations.all.iter().zip(&bound.descriptors) {
            for (offset, descriptor) in (0..).zip(descriptors) {
                let slot = match resource.site {
                    Site::Register(register) => register_slot(resource.kind, register, offset),
                    Site::Heap(index) if resource.kind == DescriptorKind::Sampler => Slot::SamplerHeap(index + offset),
                    Site::Heap(index) => Slot::Heap(index + offset),
                    Site::Root => continue,
                };
                // A root signature rebinds the registers, so their numbers in the file may be anything.
                if root_signature.is_none() && bound.resources.handle(slot).is_some() {
                    return Err(resource.place.error(format_args!("an earlier resource is bound to {slot} too")));
                }
                bound.resources.bind(slot, descriptor.clone());
            }
        }
        if let Some(signature) = root_signature {
            bound.apply(signature)?;
        } else if let Some(resource) = declarations.all.iter().find(|resource| matches!(resource.site, Site::Root)) {
            return Err(resource.place.error("this root parameter needs a shader with a root signature"));
        }
        Ok(bound)
    }

    /// As on Direct3D, a root signature's tables take the resources in the order of the file, whatever their bindings.
    fn apply(&mut self, signature: &RootSignature) -> Result<()> {
        for sampler in &signature.samplers {
            self.resources.bind(
                register_slot(DescriptorKind::Sampler, sampler.register, 0),
                Descriptor::Sampler(static_sampler(sampler)),
            );
        }
        let arguments = &self.declarations.root_arguments;
        if arguments.is_empty() {
            return self.fill_tables_in_order(signature);
        }
        if let Some((place, _)) = arguments.get(signature.parameters.len()) {
            return Err(place.error(format_args!(
                "the shader's root signature has only {} parameters",
                signature.parameters.len()
            )));
        }
        for (&(place, argument), parameter) in arguments.iter().zip(&signature.parameters) {
            let (resource, kind, register) = match (argument, &parameter.kind) {
                (RootArgument::Table(first), ParameterKind::Table(ranges)) => {
                    self.fill_table(ranges, &self.heap(ranges, first..self.descriptors.len()))?;
                    continue;
                }
                (RootArgument::Constants(resource), &ParameterKind::Constants { register, .. }) => {
                    (resource, DescriptorKind::Cbv, register)
                }
                (RootArgument::Descriptor(resource), ParameterKind::Cbv(root)) => {
                    (resource, DescriptorKind::Cbv, root.register)
                }
                (RootArgument::Descriptor(resource), ParameterKind::Srv(root)) => {
                    (resource, DescriptorKind::Srv, root.register)
                }
                (RootArgument::Descriptor(resource), ParameterKind::Uav(root)) => {
                    (resource, DescriptorKind::Uav, root.register)
                }
                _ => return Err(place.error("the shader's root signature has another kind of parameter here")),
            };
            self.rebind((resource, 0), kind, register_slot(kind, register, 0))?;
        }
        Ok(())
    }

    /// Without root arguments, each table starts where the last ended. That cannot serve a signature that has other
    /// parameters too, so then the file's own bindings stand.
    fn fill_tables_in_order(&mut self, signature: &RootSignature) -> Result<()> {
        let tables = signature.parameters.iter().map(|parameter| match &parameter.kind {
            ParameterKind::Table(ranges) => Some(ranges),
            _ => None,
        });
        let mut used = [0; 2];
        for ranges in tables.collect::<Option<Vec<_>>>().unwrap_or_default() {
            let (heap, used) =
                (self.heap(ranges, 0..self.descriptors.len()), &mut used[usize::from(holds_samplers(ranges))]);
            self.fill_table(ranges, heap.get(*used..).unwrap_or_default())?;
            *used = ranges.iter().fold(*used, |used, range| used.saturating_add(range.count as usize));
        }
        Ok(())
    }

    /// The descriptors of some resources that a table of `ranges` can hold, each as a resource and an array index.
    fn heap(&self, ranges: &[DescriptorRange], resources: Range<usize>) -> Vec<(usize, usize)> {
        let fits = |&resource: &usize| {
            let Resource { kind, site, .. } = self.declarations.all[resource];
            matches!(site, Site::Register(_)) && (kind == DescriptorKind::Sampler) == holds_samplers(ranges)
        };
        resources
            .filter(fits)
            .flat_map(|resource| (0..self.descriptors[resource].len()).map(move |index| (resource, index)))
            .collect()
    }

    fn fill_table(&mut self, ranges: &[DescriptorRange], heap: &[(usize, usize)]) -> Result<()> {
        let mut next = 0;
        for range in ranges {
            let start = if range.offset == DescriptorRange::APPEND { next } else { range.offset };
            next = start.saturating_add(range.count);
            for (offset, &descriptor) in (0..range.count).zip(heap.iter().skip(start as usize)) {
                // A range may be longer than what the file puts in it.
                if offset > 0 && self.declarations.all[descriptor.0].kind != range.kind {
                    break;
                }
                self.rebind(descriptor, range.kind, register_slot(range.kind, range.register, offset))?;
            }
        }
        Ok(())
    }

    fn rebind(&mut self, (resource, index): (usize, usize), kind: DescriptorKind, slot: Slot) -> Result<()> {
        let declared = &self.declarations.all[resource];
        if declared.kind != kind {
            let cause =
                format!("by its position, the shader's root signature binds this {} to {slot}", declared.kind.name());
            return Err(declared.place.error(cause));
        }
        self.resources.bind(slot, self.descriptors[resource][index].clone());
        Ok(())
    }

    /// Fails if the shader, listed at `place`, declares a resource that is missing or of the wrong sort.
    pub fn check_against(&self, shader: &Shader, place: Place) -> Result<()> {
        use ResourceKind::{CBuffer, RawBuffer, StructuredBuffer, TBuffer, TypedBuffer};
        for resource in shader.facts.resources.iter() {
            let (binding, class) = (resource.binding, resource.properties.class);
            let slot = |register| Slot::Register { class, space: binding.space, register };
            let name = if resource.name.is_empty() { String::new() } else { format!(" ({})", resource.name) };
            let wanted = match resource.properties.kind {
                ResourceKind::Sampler => "a sampler",
                ResourceKind::AccelerationStructure => "an acceleration structure",
                TypedBuffer | RawBuffer | StructuredBuffer | CBuffer | TBuffer => "a buffer",
                _ => "a texture",
            };
            let found = match self
                .resources
                .handle(slot(binding.register))
                .and_then(|handle| self.resources.descriptor(handle))
            {
                // An array may be bound in part.
                None if binding.count != 1 => continue,
                None => "nothing",
                Some(Descriptor::Buffer(_)) => "a buffer",
                Some(Descriptor::Texture(_)) => "a texture",
                Some(Descriptor::Sampler(_)) => "a sampler",
                Some(Descriptor::Scene(_)) => "an acceleration structure",
            };
            if found != wanted {
                let slot = slot(binding.register);
                return Err(place
                    .error(format_args!("the shader needs {wanted}{name} at {slot}, where this file binds {found}")));
            }
        }
        Ok(())
    }

    /// Copies what shaders could write into the buffers that it came from.
    pub fn read_back(&self, buffers: &mut [Buffer]) {
        for (resource, descriptors) in self.declarations.all.iter().zip(&self.descriptors) {
            let (DescriptorKind::Uav, Source::Buffer { index, .. }) = (resource.kind, &resource.source) else {
                continue;
            };
            let Buffer { data, counters, .. } = &mut buffers[*index];
            counters.clear();
            for (bytes, descriptor) in data.iter_mut().zip(descriptors) {
                match *descriptor {
                    Descriptor::Texture(texture) => *bytes = self.resources[texture].to_bytes(),
                    Descriptor::Buffer(BufferView { storage: Storage::Bytes(buffer), counter, .. }) => {
                        let size = bytes.len();
                        *bytes = self.resources[buffer].to_vec();
                        bytes.resize(size, 0);
                        if let Some(Storage::Bytes(counter)) = counter {
                            counters.extend(self.resources[counter].first_chunk().copied().map(u32::from_le_bytes));
                        }
                    }
                    _ => {}
                }
            }
        }
    }
}

fn create(resources: &mut Resources, source: &Source, buffers: &[Buffer]) -> Vec<Descriptor> {
    match *source {
        Source::Sampler(sampler) => vec![Descriptor::Sampler(sampler)],
        Source::Scenes(ref scenes) => scenes.iter().cloned().map(Descriptor::Scene).collect(),
        Source::Buffer { index, view, has_counter, mapped_bytes } => {
            let descriptor = |bytes: &Vec<u8>| match view {
                View::Texture(shape, format) => {
                    Descriptor::Texture(resources.add_texture(Texture::from_bytes(shape, format, bytes)))
                }
                View::Buffer(layout) => {
                    let counter = has_counter.then(|| Storage::Bytes(resources.add_buffer(vec![0; 4])));
                    let mapped = mapped_bytes.map_or(bytes.len(), |mapped| mapped.min(bytes.len() as u64) as usize);
                    let storage = Storage::Bytes(resources.add_buffer(bytes[..mapped].to_vec()));
                    Descriptor::Buffer(BufferView { storage, layout, counter, unmapped: (bytes.len() - mapped) as u32 })
                }
            };
            buffers[index].data.iter().map(descriptor).collect()
        }
    }
}

fn holds_samplers(ranges: &[DescriptorRange]) -> bool {
    ranges.first().is_some_and(|range| range.kind == DescriptorKind::Sampler)
}

fn register_slot(kind: DescriptorKind, register: Register, offset: u32) -> Slot {
    Slot::Register { class: kind.class(), space: register.space, register: register.index.wrapping_add(offset) }
}
