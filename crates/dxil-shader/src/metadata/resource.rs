//! Resources as metadata.

use dxil_ir::Meta;

use super::decoder::{Decode, Item, Result};
use super::encoder::{Encode, Encoder, non_empty};
use super::tags;
use crate::{
    Binding, ComponentType, FlawKind, Resource, ResourceClass, ResourceKind, ResourceProperties, Resources, UnknownTags,
};

tags! {
    enum ViewTag {
        ComponentType = 0 "component type",
        Stride = 1 "stride",
        FeedbackKind = 2 "feedback kind",
        Atomic64Use = 3 "64-bit atomic use",
        ReorderCoherent = 4 "reordercoherent",
    }
}

tags! {
    enum BufferTag {
        IsTextureBuffer = 0 "tbuffer",
    }
}

/// The stride of a structured buffer that states none.
const DEFAULT_STRIDE: u32 = 4;

impl Decode for Resources {
    fn decode(item: &Item<'_>) -> Result<Self> {
        let lists = item.fields(["SRVs", "UAVs", "constant buffers", "samplers"])?;
        let mut resources = Self::default();
        for (&class, list) in ResourceClass::ALL.iter().zip(lists).filter(|(_, list)| list.meta().is_some()) {
            resources[class] = list.each(|record| decode_resource(&record, class))?;
        }
        Ok(resources)
    }
}

impl Encode for Resources {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        self.iter().next()?;
        [0, 1, 2, 3].map(|class| non_empty(&self[ResourceClass::ALL[class]])).encode(encoder)
    }
}

/// All operands of a record: the six that every class starts with, and then its own.
macro_rules! record {
    ($item:expr, $($name:literal),*) => {
        $item.fields(["ID", "symbol", "name", "space", "first register", "register count", $($name),*])?
    };
}

fn decode_resource(item: &Item<'_>, class: ResourceClass) -> Result<Resource> {
    let start = |[id, symbol, name, space, register, count]: [Item<'_>; 6], kind| -> Result<Resource> {
        Ok(Resource {
            id: id.get()?,
            name: name.get()?,
            symbol: Some(symbol.get()?),
            binding: Binding { space: space.get()?, register: register.get()?, count: count.get()? },
            properties: ResourceProperties { class, kind, ..ResourceProperties::default() },
            has_atomic64_use: false,
            unknown: UnknownTags::new(),
        })
    };
    let kind = |shape: Item<'_>| shape.code_or(ResourceKind::from_code, ResourceKind::Invalid);
    match class {
        ResourceClass::Srv => {
            let [common @ .., shape, samples, tags] = record!(item, "shape", "sample count", "properties");
            let mut resource = start(common, kind(shape)?)?;
            resource.properties.sample_count = samples.get()?;
            decode_view_tags(&tags, resource)
        }
        ResourceClass::Uav => {
            let [common @ .., shape, coherent, counter, ordered, tags] =
                record!(item, "shape", "globallycoherent", "counter", "rasterizer ordered", "properties");
            let mut resource = start(common, kind(shape)?)?;
            resource.properties.globally_coherent = coherent.get()?;
            resource.properties.has_counter = counter.get()?;
            resource.properties.rasterizer_ordered = ordered.get()?;
            decode_view_tags(&tags, resource)
        }
        ResourceClass::CBuffer => {
            let [common @ .., size, tags] = record!(item, "size", "properties");
            let mut resource = start(common, ResourceKind::CBuffer)?;
            resource.properties.size = size.get()?;
            resource.unknown = tags.optional_tags(|BufferTag::IsTextureBuffer, value| {
                resource.properties.kind = if value.get()? { ResourceKind::TBuffer } else { ResourceKind::CBuffer };
                Ok(())
            })?;
            Ok(resource)
        }
        ResourceClass::Sampler => {
            let [common @ .., mode, tags] = record!(item, "mode", "properties");
            let mut resource = start(common, ResourceKind::Sampler)?;
            resource.properties.sampler_mode = mode.get()?;
            // No tag is defined, and DXC does not look: whatever stands here is no flaw.
            if let Ok(pairs) = tags.items().and_then(|items| tags.pairs(items)) {
                resource.unknown = pairs.filter_map(|(tag, value)| Some((tag.get().ok()?, value.meta()))).collect();
            }
            Ok(resource)
        }
    }
}

fn decode_view_tags(tags: &Item<'_>, mut resource: Resource) -> Result<Resource> {
    let properties = &mut resource.properties;
    if properties.kind == ResourceKind::StructuredBuffer {
        properties.stride = DEFAULT_STRIDE;
    }
    let unknown = tags.optional_tags(|tag, value| {
        match tag {
            ViewTag::ComponentType => {
                properties.component_type = value.code_or(ComponentType::from_code, ComponentType::Invalid)?;
            }
            ViewTag::Stride => properties.stride = value.get()?,
            _ if properties.class == ResourceClass::Srv => {
                tags.flaw(FlawKind::UnknownTag(tag.code()));
                resource.unknown.push((tag.code(), value.meta()));
            }
            ViewTag::FeedbackKind => properties.feedback_kind = value.get()?,
            ViewTag::Atomic64Use => resource.has_atomic64_use = value.get()?,
            ViewTag::ReorderCoherent => properties.reorder_coherent = value.get()?,
        }
        Ok(())
    })?;
    resource.unknown.extend(unknown);
    Ok(resource)
}

impl Encode for Resource {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        let Self { id, name, binding, properties: it, .. } = self;
        let (tags, shape) = (encode_tags(self, encoder), it.kind.code());
        let own: &[&dyn Encode] = match it.class {
            ResourceClass::Srv => &[&shape, &it.sample_count, &tags],
            ResourceClass::Uav => &[&shape, &it.globally_coherent, &it.has_counter, &it.rasterizer_ordered, &tags],
            ResourceClass::CBuffer => &[&it.size, &tags],
            ResourceClass::Sampler => &[&it.sampler_mode, &tags],
        };
        let symbol = self.symbol.map(|symbol| {
            if encoder.dangles(symbol) { encoder.cx.undef(encoder.cx.constants.ty(symbol)) } else { symbol }
        });
        let common: [&dyn Encode; 6] = [id, &symbol, name, &binding.space, &binding.register, &binding.count];
        encoder.tuple_of(common.iter().chain(own).copied())
    }
}

fn encode_tags(resource: &Resource, encoder: &mut Encoder<'_>) -> Option<Meta> {
    use ResourceKind::*;
    let (it, validator) = (&resource.properties, encoder.validator);
    let mut tags = encoder.tags();
    if matches!(it.class, ResourceClass::Srv | ResourceClass::Uav) {
        let needs_type = it.class == ResourceClass::Srv && !matches!(it.kind, RawBuffer | StructuredBuffer);
        let has_type = it.component_type != ComponentType::Invalid;
        tags.add_if(needs_type || has_type, ViewTag::ComponentType, &it.component_type.code());
        tags.add_if(it.kind == StructuredBuffer || it.stride != 0, ViewTag::Stride, &it.stride);
    }
    if it.class == ResourceClass::Uav {
        tags.add_if(it.kind.is_feedback(), ViewTag::FeedbackKind, &it.feedback_kind);
        tags.add_if(resource.has_atomic64_use && validator.at_least(1, 6), ViewTag::Atomic64Use, &1_u32);
        tags.add_if(it.reorder_coherent && validator.at_least(1, 9), ViewTag::ReorderCoherent, &true);
    }
    tags.add_if(it.class == ResourceClass::CBuffer && it.kind == TBuffer, BufferTag::IsTextureBuffer, &true);
    tags.finish(&resource.unknown)
}
