//! The table of subobjects, which a finished library has nowhere else. A record is a kind, a name and four words.

use dxil_shader::{Subobject, SubobjectKind, SubobjectType};

use super::reader::RuntimeData;
use super::{Builder, Section};
use crate::Result;
use crate::record::{Reader, U32};

pub(super) fn add(builder: &mut Builder, subobject: &Subobject) {
    let name = builder.string(&subobject.name);
    let [a, b, c, d] = match &subobject.kind {
        SubobjectKind::StateObjectConfig { flags } => [*flags, 0, 0, 0],
        SubobjectKind::RootSignature { serialized, .. } => [builder.bytes(serialized), serialized.len() as u32, 0, 0],
        SubobjectKind::ExportsAssociation { subobject, exports } => {
            let subobject = builder.string(subobject);
            let exports: Vec<u32> = exports.iter().map(|export| builder.string(export)).collect();
            [subobject, builder.list(&exports), 0, 0]
        }
        SubobjectKind::ShaderConfig { max_payload_size, max_attribute_size } => {
            [*max_payload_size, *max_attribute_size, 0, 0]
        }
        SubobjectKind::PipelineConfig { max_recursion_depth, flags } => {
            [*max_recursion_depth, flags.unwrap_or(0), 0, 0]
        }
        SubobjectKind::HitGroup { geometry, any_hit, closest_hit, intersection } => {
            [*geometry, builder.string(any_hit), builder.string(closest_hit), builder.string(intersection)]
        }
    };
    builder.record(Section::Subobjects, &[subobject.kind.ty().code(), name, a, b, c, d]);
}

/// The subobjects in an `RDAT` part, in order.
pub fn read_subobjects(part: &[u8]) -> Result<Vec<Subobject>> {
    let mut data = RuntimeData::parse(part)?;
    data.records(Section::Subobjects)?.into_iter().map(|record| read(&mut data, record)).collect()
}

fn read(data: &mut RuntimeData<'_>, record: Reader<'_>) -> Result<Subobject> {
    let [kind, name, a, b, c, d] = { record }.read::<[U32; 6]>("a subobject")?.map(U32::get);
    let unknown = || record.error(format!("{kind} is no kind of subobject"));
    let ty = SubobjectType::from_code(kind.into()).ok_or_else(unknown)?;
    let kind = match ty {
        SubobjectType::StateObjectConfig => SubobjectKind::StateObjectConfig { flags: a },
        SubobjectType::GlobalRootSignature | SubobjectType::LocalRootSignature => SubobjectKind::RootSignature {
            local: ty == SubobjectType::LocalRootSignature,
            serialized: data.bytes(a, b)?,
            text: String::new(),
        },
        SubobjectType::ExportsAssociation => {
            SubobjectKind::ExportsAssociation { subobject: data.string(a)?, exports: data.strings(b)? }
        }
        SubobjectType::ShaderConfig => SubobjectKind::ShaderConfig { max_payload_size: a, max_attribute_size: b },
        SubobjectType::PipelineConfig => SubobjectKind::PipelineConfig { max_recursion_depth: a, flags: None },
        SubobjectType::PipelineConfig1 => SubobjectKind::PipelineConfig { max_recursion_depth: a, flags: Some(b) },
        SubobjectType::HitGroup => SubobjectKind::HitGroup {
            geometry: a,
            any_hit: data.string(b)?,
            closest_hit: data.string(c)?,
            intersection: data.string(d)?,
        },
    };
    Ok(Subobject { name: data.string(name)?, kind })
}
