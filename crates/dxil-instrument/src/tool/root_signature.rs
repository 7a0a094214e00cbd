//! Making room for a buffer in every root signature that a shader carries.

use dxil_container::RootSignature;
use dxil_container::root_signature::{Parameter, ParameterKind, Register, RootDescriptor, RootFlags, Visibility};
use dxil_shader::{Binding, Facts, ResourceClass, Stage, SubobjectKind};

use super::buffer::taken;
use crate::{Error, Result};

/// The 32-bit words that the arguments of a global root signature may take.
const MAX_WORDS: u64 = 64;

/// Registers that a root signature binds.
#[derive(Clone, Copy)]
pub(crate) struct RootRange {
    class: ResourceClass,
    pub binding: Binding,
    /// Whether it is a buffer that is bound by its address alone, and so cannot be asked for its size.
    pub is_sizeless: bool,
}

impl RootRange {
    /// Whether it has the first register of `binding`.
    pub fn contains(self, class: ResourceClass, binding: Binding) -> bool {
        (self.class, self.binding.space) == (class, binding.space) && self.binding.contains(binding.register)
    }
}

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

/// What all of the root signatures bind.
pub(crate) fn root_ranges(facts: &Facts) -> Result<Vec<RootRange>> {
    let of_entries = facts.entry_points.iter().flat_map(|entry| &entry.root_signature);
    let of_subobjects = facts.subobjects.iter().filter_map(|subobject| match &subobject.kind {
        SubobjectKind::RootSignature { serialized, .. } => Some(serialized),
        _ => None,
    });
    let mut all = Vec::new();
    for bytes in facts.root_signature.iter().chain(of_entries).chain(of_subobjects) {
        all.extend(parse(bytes)?.parameters.iter().flat_map(ranges));
    }
    Ok(all)
}

/// How many parameters of the shader's own root signature lie in [`RESERVED_SPACE`](super::RESERVED_SPACE).
pub fn reserved_parameters(facts: &Facts) -> usize {
    let signature = facts.root_signature.as_ref().and_then(|bytes| parse(bytes).ok()).unwrap_or_default();
    signature.parameters.iter().flat_map(ranges).filter(|range| range.binding.space == super::RESERVED_SPACE).count()
}

fn parse(bytes: &[u8]) -> Result<RootSignature> {
    RootSignature::parse(bytes).map_err(|error| Error::Unsupported(format!("a root signature is damaged: {error}")))
}

fn extend(bytes: &mut Vec<u8>, stage: Stage, class: ResourceClass, binding: Binding) -> Result<Option<u32>> {
    let mut signature = parse(bytes)?;
    let register = Register { index: binding.register, space: binding.space };
    let descriptor = RootDescriptor { register, ..RootDescriptor::default() };
    let kind =
        if class == ResourceClass::Uav { ParameterKind::Uav(descriptor) } else { ParameterKind::Cbv(descriptor) };
    let wanted = Parameter { visibility: Visibility::All, kind };
    let is_local = signature.flags.contains(RootFlags::LOCAL_ROOT_SIGNATURE);
    let is_there = |parameter| ranges(parameter).iter().any(|range| range.contains(class, binding));
    let position = match signature.parameters.iter().position(is_there) {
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

fn ranges(parameter: &Parameter) -> Vec<RootRange> {
    let is_sizeless = matches!(parameter.kind, ParameterKind::Srv(_) | ParameterKind::Uav(_));
    let range = |class, Register { index, space }, count| RootRange {
        class,
        binding: Binding { space, register: index, count },
        is_sizeless,
    };
    match &parameter.kind {
        ParameterKind::Table(ranges) => ranges.iter().map(|it| range(it.kind.class(), it.register, it.count)).collect(),
        ParameterKind::Constants { register, .. } => vec![range(ResourceClass::CBuffer, *register, 1)],
        ParameterKind::Cbv(root) => vec![range(ResourceClass::CBuffer, root.register, 1)],
        ParameterKind::Srv(root) => vec![range(ResourceClass::Srv, root.register, 1)],
        ParameterKind::Uav(root) => vec![range(ResourceClass::Uav, root.register, 1)],
    }
}
