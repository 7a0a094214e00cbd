//! That a root signature is sound, and binds all of a shader's resources.

use dxil_container::RootSignature;
use dxil_container::root_signature::{
    DescriptorFlags, DescriptorKind, DescriptorRange, ParameterKind, Register, RootFlags, StaticSampler, Visibility,
};
use dxil_shader::{Binding, Facts, Resource, ResourceClass, ResourceKind, Stage};

use crate::Rule;
use crate::findings::Findings;
use crate::resources::describe;

const RULE: Rule = Rule::ContainerRootSignatureIncompatible;
/// From here on, register spaces are the system's.
const RESERVED_SPACES: u32 = 0xffff_fff0;
const DATA_FLAGS: DescriptorFlags = DescriptorFlags::DATA_VOLATILE
    .union(DescriptorFlags::DATA_STATIC_WHILE_SET_AT_EXECUTE)
    .union(DescriptorFlags::DATA_STATIC);

/// Registers that the root signature binds.
struct Slot {
    kind: DescriptorKind,
    binding: Binding,
    visibility: Visibility,
    /// The application passes a bare address, so there is no format and no counter.
    is_address: bool,
}

pub fn check(bytes: &[u8], facts: &Facts, findings: &mut Findings) {
    let Some(signature) = findings.unless_failed(RootSignature::parse(bytes), RULE) else { return };
    findings.require_of(RootFlags::all().contains(signature.flags), RULE, "it has unknown flags");
    let mut slots = slots(&signature, findings);
    slots.sort_by_key(|slot| (slot.kind, slot.binding));
    check_overlaps(&slots, findings);

    let denial = RootFlags::denying(facts.stage);
    let visibility = match facts.stage {
        Stage::Vertex => Visibility::Vertex,
        Stage::Hull => Visibility::Hull,
        Stage::Domain => Visibility::Domain,
        Stage::Geometry => Visibility::Geometry,
        Stage::Pixel => Visibility::Pixel,
        Stage::Amplification => Visibility::Amplification,
        Stage::Mesh => Visibility::Mesh,
        _ => Visibility::All,
    };
    slots.retain(|slot| [Visibility::All, visibility].contains(&slot.visibility));
    for resource in facts.resources.iter() {
        findings.require_of(!signature.flags.intersects(denial), RULE, "it denies this stage access");
        check_bound(resource, &slots, findings);
    }
}

fn slots(signature: &RootSignature, findings: &mut Findings) -> Vec<Slot> {
    let slot = |kind, Register { index, space }, count, visibility, is_address| Slot {
        kind,
        binding: Binding { space, register: index, count },
        visibility,
        is_address,
    };
    let mut slots = Vec::new();
    for (position, parameter) in signature.parameters.iter().enumerate() {
        let (kind, descriptor) = match &parameter.kind {
            ParameterKind::Table(ranges) => {
                if let Some(fault) = table_fault(ranges) {
                    findings.report(RULE, format_args!("the table of parameter {position} {fault}"));
                }
                slots.extend(ranges.iter().map(|it| slot(it.kind, it.register, it.count, parameter.visibility, false)));
                continue;
            }
            ParameterKind::Constants { register, .. } => {
                slots.push(slot(DescriptorKind::Cbv, *register, 1, parameter.visibility, false));
                continue;
            }
            ParameterKind::Cbv(descriptor) => (DescriptorKind::Cbv, descriptor),
            ParameterKind::Srv(descriptor) => (DescriptorKind::Srv, descriptor),
            ParameterKind::Uav(descriptor) => (DescriptorKind::Uav, descriptor),
        };
        let is_sound = DATA_FLAGS.contains(descriptor.flags) && descriptor.flags.bits().count_ones() <= 1;
        findings.require_of(is_sound, RULE, format_args!("parameter {position} has unknown or conflicting flags"));
        slots.push(slot(kind, descriptor.register, 1, parameter.visibility, true));
    }
    for (position, sampler) in signature.samplers.iter().enumerate() {
        findings.require_of(is_sound(sampler), RULE, format_args!("static sampler {position} has an invalid setting"));
        slots.push(slot(DescriptorKind::Sampler, sampler.register, 1, sampler.visibility, false));
    }
    slots
}

fn table_fault(ranges: &[DescriptorRange]) -> Option<&'static str> {
    const END: u64 = 1 << 32;

    let is_sampler = |range: &DescriptorRange| range.kind == DescriptorKind::Sampler;
    let mut next = 0;
    for range in ranges {
        let start = if range.offset == DescriptorRange::APPEND { next } else { range.offset.into() };
        let count = (range.count != DescriptorRange::UNBOUNDED).then_some(u64::from(range.count));
        next = count.map_or(END, |count| start + count);
        let data_flags = (range.flags & DATA_FLAGS).bits().count_ones();
        let flags_conflict = data_flags > u32::from(!is_sampler(range))
            || range.flags.contains(DescriptorFlags::DATA_STATIC | DescriptorFlags::DESCRIPTORS_VOLATILE);
        if is_sampler(range) != is_sampler(&ranges[0]) {
            return Some("mixes samplers with other resources");
        } else if count == Some(0) {
            return Some("has an empty range");
        } else if start >= END || next > END || u64::from(range.register.index) + count.unwrap_or(0) > END {
            return Some("has a range that goes past the last register or descriptor");
        } else if flags_conflict || !DescriptorFlags::all().contains(range.flags) {
            return Some("has a range with unknown or conflicting flags");
        }
    }
    None
}

fn is_sound(sampler: &StaticSampler) -> bool {
    const REDUCTION: u32 = 0x180;
    const COMPARISON: u32 = 0x80;
    /// One bit each for linear minification, magnification and mips.
    const LINEAR: u32 = 0x15;
    const ANISOTROPIC: u32 = 0x55;

    let filter = sampler.filter & !REDUCTION;
    (filter & !LINEAR == 0 || filter == ANISOTROPIC)
        && (sampler.filter & REDUCTION != COMPARISON || (1..=8).contains(&sampler.comparison))
        && (-16.0..=15.99).contains(&sampler.lod_bias)
        && sampler.max_anisotropy <= 16
        && !sampler.max_lod.is_nan()
}

fn check_overlaps(sorted: &[Slot], findings: &mut Findings) {
    for space in sorted.chunk_by(|a, b| (a.kind, a.binding.space) == (b.kind, b.binding.space)) {
        let mut last_taken = [None; Visibility::ALL.len()];
        for Slot { kind, binding, visibility, .. } in space {
            let Binding { register, space, .. } = *binding;
            findings.require_of(space < RESERVED_SPACES, RULE, format_args!("space {space:#x} is the system's"));
            let sees = |stage: &&Visibility| [Visibility::All, **stage].contains(visibility);
            for stage in Visibility::ALL.iter().filter(sees) {
                let last = &mut last_taken[*stage as usize];
                let detail = format_args!("it binds {kind} {register} of space {space} twice");
                findings.require_of(*last < Some(register), RULE, detail);
                *last = Some(binding.last()).max(*last);
            }
        }
    }
}

fn check_bound(resource: &Resource, sorted: &[Slot], findings: &mut Findings) {
    let (it, Resource { binding, properties, .. }) = (describe(resource), resource);
    let kind = match properties.class {
        ResourceClass::Srv => DescriptorKind::Srv,
        ResourceClass::Uav => DescriptorKind::Uav,
        ResourceClass::CBuffer => DescriptorKind::Cbv,
        ResourceClass::Sampler => DescriptorKind::Sampler,
    };
    let last = if binding.last() == u32::MAX { binding.register } else { binding.last() };
    let covers = |slot: &&Slot| {
        (slot.kind, slot.binding.space) == (kind, binding.space)
            && slot.binding.contains(binding.register)
            && slot.binding.contains(last)
    };
    // Slots that overlap have been reported, so only the last that starts early enough can cover the resource.
    let start = (kind, binding.space, binding.register);
    let earlier = sorted.partition_point(|slot| (slot.kind, slot.binding.space, slot.binding.register) <= start);
    let Some(slot) = sorted[..earlier].last().filter(covers) else {
        return findings.report(RULE, format_args!("it does not bind all of {it}"));
    };
    let is_bare = match properties.kind {
        ResourceKind::StructuredBuffer => !properties.has_counter,
        other => matches!(other, ResourceKind::RawBuffer | ResourceKind::CBuffer | ResourceKind::AccelerationStructure),
    };
    findings.require_of(is_bare || !slot.is_address, RULE, format_args!("{it} needs a table, not a root descriptor"));
}
