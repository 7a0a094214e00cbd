//! Matches the resources of two shaders, and makes one up for each.

use std::sync::Arc;

use dxil_shader::{ComponentType, Resource, ResourceClass, ResourceKind, ResourceProperties, Shader};

use super::world::{World, hash};
use crate::ray::Scene;
use crate::texture::{Dimension, Format, Sampler, Shape, Texture};
use crate::{BufferView, Descriptor, Handle, Layout, Request, Resources, Slot, Storage};

/// The size of a buffer that is not compared. What goes beyond is dropped.
const IGNORED_BYTES: usize = 1 << 16;

/// The read-only textures of an array or heap repeat after this many, since making them takes time.
const DISTINCT_TEXTURES: u32 = 7;

/// Whether resources of one name have different registers, as when the compiler assigns them after removing dead code.
pub(super) fn need_names(shaders: [&Shader; 2]) -> bool {
    let [ours, theirs] = shaders.map(|shader| &shader.facts.resources);
    let has_moved = |own: &Resource| {
        let namesakes = || theirs[own.properties.class].iter().filter(|other| other.name == own.name);
        namesakes().next().is_some() && namesakes().all(|other| other.binding != own.binding)
    };
    ours.iter().chain(theirs.iter()).all(|resource| !resource.name.is_empty()) && ours.iter().any(has_moved)
}

/// What makes a resource the same one in both shaders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Identity<'a> {
    Slot(Slot),
    Name(ResourceClass, &'a str, u32),
}

fn shape_of(kind: ResourceKind) -> Option<(Dimension, bool, bool)> {
    use ResourceKind::*;
    let dimension = match kind {
        Texture1D | Texture1DArray => Dimension::One,
        Texture2D | Texture2DArray | Texture2DMs | Texture2DMsArray => Dimension::Two,
        Texture3D => Dimension::Three,
        TextureCube | TextureCubeArray => Dimension::Cube,
        _ => return None,
    };
    let is_array = matches!(kind, Texture1DArray | Texture2DArray | Texture2DMsArray | TextureCubeArray);
    Some((dimension, is_array, matches!(kind, Texture2DMs | Texture2DMsArray)))
}

fn format_of(properties: ResourceProperties) -> Format {
    use ComponentType::*;
    let is_float = matches!(properties.component_type, F16 | F32 | SNormF16 | UNormF16 | SNormF32 | UNormF32);
    if is_float { Format::FLOAT4 } else { Format::INT4 }
}

impl World<'_> {
    pub(super) fn resource(&mut self, resources: &mut Resources, request: Request<'_>) -> Handle {
        let Request { mut slot, declaration, properties } = request;
        let (Slot::Register { register: position, .. } | Slot::Heap(position) | Slot::SamplerHeap(position)) =
            &mut slot;
        let first = declaration.map_or(0, |resource| resource.binding.register);
        let mut index = position.wrapping_sub(first);
        if properties.class == ResourceClass::Srv && shape_of(properties.kind).is_some() {
            index %= DISTINCT_TEXTURES;
            *position = first.wrapping_add(index);
        }
        let identity = match declaration {
            Some(resource) if self.matches_by_name || !resource.binding.is_assigned() => {
                Identity::Name(properties.class, &resource.name, index)
            }
            _ => Identity::Slot(slot),
        };
        // A made-up position in the heap may well be used for several kinds of resource.
        let key = hash(&(
            identity,
            properties.class,
            properties.kind,
            properties.stride,
            format_of(properties).channel() as u8,
        ));
        if let Some(&handle) = self.handles.get(&key) {
            return handle;
        }
        let name = match declaration.filter(|resource| !resource.name.is_empty()) {
            Some(Resource { name, binding, .. }) if binding.count != 1 => format!("{name}[{index}]"),
            Some(Resource { name, .. }) => name.clone(),
            None => slot.to_string(),
        };
        let descriptor = match slot {
            Slot::Register { space, .. } if Some(space) == self.ignored_space => {
                Descriptor::Buffer(BufferView::new(resources.add_buffer(vec![0; IGNORED_BYTES]), Layout::Raw))
            }
            _ => self.descriptor(resources, key, name, properties),
        };
        *self.handles.entry(key).or_insert(resources.add_descriptor(descriptor))
    }

    fn descriptor(
        &mut self,
        resources: &mut Resources,
        key: u64,
        name: String,
        properties: ResourceProperties,
    ) -> Descriptor {
        let (inputs, format, is_writable) =
            (self.inputs, format_of(properties), properties.class == ResourceClass::Uav);
        let mut random = inputs.random(key);
        if let Some((dimension, is_array, is_multisampled)) = shape_of(properties.kind) {
            let mut shape = Shape::seeded(dimension, is_array, is_multisampled, &mut random);
            shape.mips = if is_writable { 1 } else { shape.mips };
            // Runs of empty texels stand for sky, holes and the like, which code tests whole neighbourhoods for.
            let (is_float, gaps) = (format.channel().is_float(), if random.u8(..4) == 0 { random.u64(..) } else { 0 });
            let texel = |index: usize| {
                if gaps >> (index / 96 % 64) & 1 == 0 {
                    [(); 4].map(|()| inputs.channel(&mut random, is_float))
                } else {
                    [0; 4]
                }
            };
            let texture = resources.add_texture(Texture::from_fn(shape, format, texel));
            let label = self.label(key, || name);
            self.textures.push((label, resources.textures[texture].clone()));
            return Descriptor::Texture(texture);
        }
        let layout = match properties.kind {
            ResourceKind::AccelerationStructure => return Descriptor::Scene(Arc::new(Scene::seeded(&mut random))),
            ResourceKind::Sampler => return Descriptor::Sampler(Sampler::seeded(&mut random)),
            ResourceKind::StructuredBuffer => Layout::Structured(properties.stride),
            ResourceKind::TypedBuffer | ResourceKind::TBuffer => Layout::Typed(format),
            _ => Layout::Raw,
        };
        let size = random.u32(40..160).saturating_mul(if layout == Layout::Raw { 16 } else { layout.stride() });
        let counter = self.label(key ^ 1, || format!("the counter of {name}"));
        let memory = self.label(key, || name);
        let label = &mut self.labels[memory as usize];
        label.stride = layout.stride();
        label.size = (inputs.has_bounds && properties.class != ResourceClass::CBuffer).then_some(size.into());
        let counter = Some(Storage::Hosted { memory: counter, size: 4 });
        Descriptor::Buffer(BufferView { storage: Storage::Hosted { memory, size }, layout, counter, unmapped: 0 })
    }
}
