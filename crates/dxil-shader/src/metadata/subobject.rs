//! Subobjects as metadata. A container keeps them in `RDAT` instead.

use dxil_ir::{Meta, Type};

use super::decoder::{Decode, Item, Result};
use super::encoder::{Encode, Encoder};
use crate::{Subobject, SubobjectKind, SubobjectType};

const STATE_OBJECT_FLAGS: u32 = 0x7;
const PIPELINE_FLAGS: u32 = 0x700;

fn decode_flags(item: &Item<'_>, known: u32) -> Result<u32> {
    match item.get::<u32>()? {
        flags if flags & !known == 0 => Ok(flags),
        flags => Err(item.error(format_args!("the flags {:#x} are not defined", flags & !known))),
    }
}

impl Decode for Subobject {
    fn decode(item: &Item<'_>) -> Result<Self> {
        let [name, kind] = item.leading(["name", "kind"])?;
        let code = kind.get::<u32>()?;
        let code =
            SubobjectType::from_code(code.into()).ok_or_else(|| kind.error(format_args!("{code} is no subobject")))?;
        let kind = match code {
            SubobjectType::StateObjectConfig => {
                let [.., flags] = item.leading(["name", "kind", "flags"])?;
                SubobjectKind::StateObjectConfig { flags: decode_flags(&flags, STATE_OBJECT_FLAGS)? }
            }
            SubobjectType::GlobalRootSignature | SubobjectType::LocalRootSignature => {
                let [.., bytes, text] = item.leading(["name", "kind", "root signature", "text"])?;
                let local = code == SubobjectType::LocalRootSignature;
                SubobjectKind::RootSignature { local, serialized: bytes.blob()?, text: text.get()? }
            }
            SubobjectType::ExportsAssociation => {
                let [.., subobject, exports] = item.leading(["name", "kind", "subobject", "exports"])?;
                SubobjectKind::ExportsAssociation { subobject: subobject.get()?, exports: exports.get()? }
            }
            SubobjectType::ShaderConfig => {
                let [.., payload, attributes] = item.leading(["name", "kind", "payload size", "attribute size"])?;
                SubobjectKind::ShaderConfig { max_payload_size: payload.get()?, max_attribute_size: attributes.get()? }
            }
            SubobjectType::PipelineConfig => {
                let [.., depth] = item.leading(["name", "kind", "recursion depth"])?;
                SubobjectKind::PipelineConfig { max_recursion_depth: depth.get()?, flags: None }
            }
            SubobjectType::PipelineConfig1 => {
                let [.., depth, flags] = item.leading(["name", "kind", "recursion depth", "flags"])?;
                let flags = Some(decode_flags(&flags, PIPELINE_FLAGS)?);
                SubobjectKind::PipelineConfig { max_recursion_depth: depth.get()?, flags }
            }
            SubobjectType::HitGroup => {
                let [.., geometry, intersection, any_hit, closest_hit] =
                    item.leading(["name", "kind", "geometry", "intersection", "any hit", "closest hit"])?;
                SubobjectKind::HitGroup {
                    geometry: geometry.get()?,
                    any_hit: any_hit.get()?,
                    closest_hit: closest_hit.get()?,
                    intersection: intersection.get()?,
                }
            }
        };
        Ok(Self { name: name.get()?, kind })
    }
}

impl Encode for Subobject {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        let fields: &[&dyn Encode] = match &self.kind {
            SubobjectKind::StateObjectConfig { flags } => &[flags],
            SubobjectKind::RootSignature { serialized, text, .. } => &[&encoder.array(Type::I8, serialized), text],
            SubobjectKind::ExportsAssociation { subobject, exports } => &[subobject, exports],
            SubobjectKind::ShaderConfig { max_payload_size, max_attribute_size } => {
                &[max_payload_size, max_attribute_size]
            }
            SubobjectKind::PipelineConfig { max_recursion_depth, flags: None } => &[max_recursion_depth],
            SubobjectKind::PipelineConfig { max_recursion_depth, flags } => &[max_recursion_depth, flags],
            SubobjectKind::HitGroup { geometry, any_hit, closest_hit, intersection } => {
                &[geometry, intersection, any_hit, closest_hit]
            }
        };
        encoder.tuple_of([&self.name as &dyn Encode, &self.kind.ty().code()].iter().chain(fields).copied())
    }
}
