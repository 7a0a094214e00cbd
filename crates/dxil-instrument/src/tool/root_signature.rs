//! Making room for a buffer in every root signature that a shader carries.

use dxil_container::RootSignature;
use dxil_container::root_signature::{
    DescriptorKind, Parameter, ParameterKind, Register, RootDescriptor, RootFlags, Visibility,
};
use dxil_shader::{Binding, Facts, Resource, ResourceClass, Stage, SubobjectKind};

use super::buffer::taken;
use crate::{Error, Result};

/// The 32-bit words that the arguments of a global root signature may take.
const MAX_WORDS: u64 = 64;

/// Adds a root descriptor to each global root signature, and gives its position in the shader's own.
pub(super) fn extend_all(facts: &mut Facts, class: ResourceClass, binding: Binding) -> Result<Option<u32>> {
    for entry in &mut facts.entry_points {
        if let Some(bytes) = &mut entry.root_signature {
            extend(bytes, entry.stage, class, binding)?;
        }
    }
    for subobject in &mut facts.subobjects {
        if let SubobjectKind::RootSignature { serialized, text, .. } = &mut subobject.kind {
            let old_size = serialized.len();
            extend(serialized, Stage::Library, class, binding)?;
            if serialized.len() != old_size && !text.trim().is_empty() {
                let Binding { register, space, .. } = binding;
                let kind = if class == ResourceClass::Uav { "UAV" } else { "CBV" };
                *text += &format!(", {kind}({class}{register}, space={space})");
            }
        }
    }
    facts.root_signature.as_mut().map_or(Ok(None), |bytes| extend(bytes, facts.stage, class, binding))
}

/// The register spaces that any of the root signatures names.
pub(super) fn spaces(facts: &Facts) -> Result<Vec<u32>> {
    Ok(parameters(facts)?.iter().flat_map(ranges).map(|(_, binding)| binding.space).collect())
}

/// The buffers that any of the root signatures binds by their address alone.
pub(crate) fn root_descriptors(facts: &Facts) -> Result<Vec<(ResourceClass, Binding)>> {
    let of = |parameter: &Parameter| match parameter.kind {
        ParameterKind::Srv(_) => Some((ResourceClass::Srv, ranges(parameter)[0].1)),
        ParameterKind::Uav(_) => Some((ResourceClass::Uav, ranges(parameter)[0].1)),
        _ => None,
    };
    Ok(parameters(facts)?.iter().filter_map(of).collect())
}

/// Whether any of the root signatures has a place for `resource`, and so tells how it is bound.
pub(crate) fn is_in_root_signature(facts: &Facts, resource: &Resource) -> Result<bool> {
    let is_its_place = |(kind, range): (DescriptorKind, Binding)| {
        let class = match kind {
            DescriptorKind::Srv => ResourceClass::Srv,
            DescriptorKind::Uav => ResourceClass::Uav,
            DescriptorKind::Cbv => ResourceClass::CBuffer,
            DescriptorKind::Sampler => ResourceClass::Sampler,
        };
        (class, range.space) == (resource.properties.class, resource.binding.space)
            && range.contains(resource.binding.register)
    };
    Ok(parameters(facts)?.iter().flat_map(ranges).any(is_its_place))
}

fn parameters(facts: &Facts) -> Result<Vec<Parameter>> {
    let of_entries = facts.entry_points.iter().flat_map(|entry| &entry.root_signature);
    let of_subobjects = facts.subobjects.iter().filter_map(|subobject| match &subobject.kind {
        SubobjectKind::RootSignature { serialized, .. } => Some(serialized),
        _ => None,
    });
    let mut parameters = Vec::new();
    for bytes in facts.root_signature.iter().chain(of_entries).chain(of_subobjects) {
        parameters.extend(parse(bytes)?.parameters);
    }
    Ok(parameters)
}

/// How many parameters of the shader's own root signature lie in [`RESERVED_SPACE`](super::RESERVED_SPACE).
pub fn reserved_parameters(facts: &Facts) -> usize {
    let signature = facts.root_signature.as_ref().and_then(|bytes| parse(bytes).ok()).unwrap_or_default();
    signature.parameters.iter().flat_map(ranges).filter(|(_, binding)| binding.space == super::RESERVED_SPACE).count()
}

fn parse(bytes: &[u8]) -> Result<RootSignature> {
    RootSignature::parse(bytes).map_err(|error| Error::Unsupported(format!("a root signature is damaged: {error}")))
}

fn extend(bytes: &mut Vec<u8>, stage: Stage, class: ResourceClass, binding: Binding) -> Result<Option<u32>> {
    let mut signature = parse(bytes)?;
    let register = Register { index: binding.register, space: binding.space };
    let descriptor = RootDescriptor { register, ..RootDescriptor::default() };
    let (descriptor_kind, kind) = match class {
        ResourceClass::Uav => (DescriptorKind::Uav, ParameterKind::Uav(descriptor)),
        _ => (DescriptorKind::Cbv, ParameterKind::Cbv(descriptor)),
    };
    let wanted = Parameter { visibility: Visibility::All, kind };
    let is_local = signature.flags.contains(RootFlags::LOCAL_ROOT_SIGNATURE);
    let is_there = |(kind, range): (DescriptorKind, Binding)| {
        kind == descriptor_kind && range.space == binding.space && range.contains(binding.register)
    };
    let position = match signature.parameters.iter().position(|parameter| ranges(parameter).into_iter().any(is_there)) {
        // An engine may keep a parameter ready for tools.
        Some(position) if !is_local && signature.parameters[position] == wanted => position,
        Some(position) => return Err(taken(class, binding, format!("parameter {position} of a root signature"))),
        None if is_local => return Ok(None),
        None => {
            signature.parameters.push(wanted);
            let words: u64 = signature.parameters.iter().map(words).sum();
            if words > MAX_WORDS {
                return Err(Error::NoRoom(format!(
                    "in the root signature: it would take {words} of {MAX_WORDS} words"
                )));
            }
            signature.parameters.len() - 1
        }
    };
    signature.flags.remove(RootFlags::denying(stage));
    *bytes = signature.to_bytes();
    Ok(Some(position as u32))
}

fn words(parameter: &Parameter) -> u64 {
    match parameter.kind {
        ParameterKind::Table(_) => 1,
        ParameterKind::Constants { count, .. } => count.into(),
        ParameterKind::Cbv(_) | ParameterKind::Srv(_) | ParameterKind::Uav(_) => 2,
    }
}

fn ranges(parameter: &Parameter) -> Vec<(DescriptorKind, Binding)> {
    let range = |kind, Register { index, space }, count| (kind, Binding { space, register: index, count });
    match &parameter.kind {
        ParameterKind::Table(ranges) => ranges.iter().map(|it| range(it.kind, it.register, it.count)).collect(),
        ParameterKind::Constants { register, .. } => vec![range(DescriptorKind::Cbv, *register, 1)],
        ParameterKind::Cbv(root) => vec![range(DescriptorKind::Cbv, root.register, 1)],
        ParameterKind::Srv(root) => vec![range(DescriptorKind::Srv, root.register, 1)],
        ParameterKind::Uav(root) => vec![range(DescriptorKind::Uav, root.register, 1)],
    }
}
