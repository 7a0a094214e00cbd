//! The table of subobjects, which a finished library has nowhere else. A record is a kind, a name and four words.

use dxil_shader::{Subobject, SubobjectKind};

use super::reader::RuntimeData;
use super::{Builder, Section};
use crate::Result;
use crate::record::{Reader, U32};

const STATE_OBJECT_CONFIG: u32 = 0;
const GLOBAL_ROOT_SIGNATURE: u32 = 1;
const LOCAL_ROOT_SIGNATURE: u32 = 2;
const EXPORTS_ASSOCIATION: u32 = 8;
const SHADER_CONFIG: u32 = 9;
const PIPELINE_CONFIG: u32 = 10;
const HIT_GROUP: u32 = 11;
const PIPELINE_CONFIG_1: u32 = 12;

pub(super) fn add(builder: &mut Builder, subobject: &Subobject) {
    let name = builder.string(&subobject.name);
    let (kind, [a, b, c, d]) = match &subobject.kind {
        SubobjectKind::StateObjectConfig { flags } => (STATE_OBJECT_CONFIG, [*flags, 0, 0, 0]),
        SubobjectKind::RootSignature { local, serialized, .. } => {
            let kind = if *local { LOCAL_ROOT_SIGNATURE } else { GLOBAL_ROOT_SIGNATURE };
            (kind, [builder.bytes(serialized), serialized.len() as u32, 0, 0])
        }
        SubobjectKind::ExportsAssociation { subobject, exports } => {
            let subobject = builder.string(subobject);
            let exports: Vec<u32> = exports.iter().map(|export| builder.string(export)).collect();
            (EXPORTS_ASSOCIATION, [subobject, builder.list(&exports), 0, 0])
        }
        SubobjectKind::ShaderConfig { max_payload_size, max_attribute_size } => {
            (SHADER_CONFIG, [*max_payload_size, *max_attribute_size, 0, 0])
        }
        SubobjectKind::PipelineConfig { max_recursion_depth, flags } => {
            let kind = if flags.is_some() { PIPELINE_CONFIG_1 } else { PIPELINE_CONFIG };
            (kind, [*max_recursion_depth, flags.unwrap_or(0), 0, 0])
        }
        SubobjectKind::HitGroup { geometry, any_hit, closest_hit, intersection } => {
            (HIT_GROUP, [*geometry, builder.string(any_hit), builder.string(closest_hit), builder.string(intersection)])
        }
    };
    builder.record(Section::Subobjects, &[kind, name, a, b, c, d]);
}

/// The subobjects in an `RDAT` part, in order.
pub fn read_subobjects(part: &[u8]) -> Result<Vec<Subobject>> {
    let mut data = RuntimeData::parse(part)?;
    data.records(Section::Subobjects)?.into_iter().map(|record| read(&mut data, record)).collect()
}

fn read(data: &mut RuntimeData<'_>, record: Reader<'_>) -> Result<Subobject> {
    let [kind, name, a, b, c, d] = { record }.read::<[U32; 6]>("a subobject")?.map(U32::get);
    let kind = match kind {
        STATE_OBJECT_CONFIG => SubobjectKind::StateObjectConfig { flags: a },
        GLOBAL_ROOT_SIGNATURE | LOCAL_ROOT_SIGNATURE => SubobjectKind::RootSignature {
            local: kind == LOCAL_ROOT_SIGNATURE,
            serialized: data.bytes(a, b)?,
            text: String::new(),
        },
        EXPORTS_ASSOCIATION => {
            SubobjectKind::ExportsAssociation { subobject: data.string(a)?, exports: data.strings(b)? }
        }
        SHADER_CONFIG => SubobjectKind::ShaderConfig { max_payload_size: a, max_attribute_size: b },
        PIPELINE_CONFIG => SubobjectKind::PipelineConfig { max_recursion_depth: a, flags: None },
        PIPELINE_CONFIG_1 => SubobjectKind::PipelineConfig { max_recursion_depth: a, flags: Some(b) },
        HIT_GROUP => SubobjectKind::HitGroup {
            geometry: a,
            any_hit: data.string(b)?,
            closest_hit: data.string(c)?,
            intersection: data.string(d)?,
        },
        _ => return Err(record.error(format!("{kind} is no kind of subobject"))),
    };
    Ok(Subobject { name: data.string(name)?, kind })
}
