//! Declared resources and their bindings.

use std::fmt;

use dxil_shader::{Binding, ComponentType, Resource, ResourceClass, ResourceKind, Stage};

use crate::findings::{Findings, Site};
use crate::subject::Subject;
use crate::{Rule, cbuffer};

/// A resource as a message names it: `Texture2D albedo (t3, space 1)`.
pub fn describe(resource: &Resource) -> impl fmt::Display + Copy {
    #[derive(Clone, Copy)]
    struct Described<'a>(&'a Resource);

    impl fmt::Display for Described<'_> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            let Resource { name, binding: Binding { register, space, .. }, properties, .. } = self.0;
            write!(f, "{}{}{name} ", properties.kind, if name.is_empty() { "" } else { " " })?;
            match *register {
                Binding::UNASSIGNED => f.write_str("(unbound)"),
                _ => write!(f, "({}{register}, space {space})", properties.class),
            }
        }
    }
    Described(resource)
}

pub fn check(subject: &Subject<'_>, findings: &mut Findings) {
    const INVALID_SAMPLER: u32 = 3;

    findings.at(Site::Module);
    for &class in ResourceClass::ALL {
        let resources = &subject.facts.resources[class];
        for (resource, position) in resources.iter().zip(0..) {
            let it = describe(resource);
            findings.require_of(resource.id == position, Rule::MetaDenseResIds, it);
            let detail = format_args!("the symbol of {it} must be a pointer");
            findings.require_of(resource.declared_type(subject.cx).is_some(), Rule::MetaWellFormed, detail);
            match class {
                ResourceClass::Srv => check_view(subject, resource, findings),
                ResourceClass::Uav => check_uav(subject, resource, findings),
                ResourceClass::CBuffer => cbuffer::check(subject, resource, findings),
                ResourceClass::Sampler => {
                    findings.require_of(
                        resource.properties.sampler_mode != INVALID_SAMPLER,
                        Rule::MetaValidSamplerMode,
                        it,
                    );
                }
            }
            let first = resource.variable(subject.cx).and_then(|variable| subject.resources[variable]);
            let is_unambiguous = first.is_none_or(|first| first.properties == resource.properties);
            findings.require_of(is_unambiguous, Rule::InstrResourceMapToSingleEntry, it);
        }
        check_overlaps(subject, resources, findings);
    }
}

pub fn is_array(subject: &Subject<'_>, resource: &Resource) -> bool {
    resource.declared_type(subject.cx).is_some_and(|ty| subject.cx.types.as_array(ty).is_some())
}

fn check_uav(subject: &Subject<'_>, resource: &Resource, findings: &mut Findings) {
    let (it, properties) = (describe(resource), resource.properties);
    let can_order = matches!(subject.facts.stage, Stage::Pixel | Stage::Library);
    findings.require_of(can_order || !properties.rasterizer_ordered, Rule::SmRovOnlyInPs, it);

    findings.require_of(!properties.kind.is_cube(), Rule::SmInvalidTextureKindOnUav, it);
    if properties.has_counter {
        findings.require_of(properties.kind == ResourceKind::StructuredBuffer, Rule::SmCounterOnlyOnStructBuf, it);
        let is_coherent = properties.globally_coherent || properties.reorder_coherent;
        findings.require_of(!is_coherent, Rule::MetaCoherenceNotOnAppendConsume, it);
    }
    check_view(subject, resource, findings);
}

fn check_view(subject: &Subject<'_>, resource: &Resource, findings: &mut Findings) {
    use ComponentType::{F16, F32, F64, I16, I32, I64, SNormF32, U16, U32, U64, UNormF32};
    use ResourceKind::*;

    let (it, properties, types) = (describe(resource), resource.properties, &subject.cx.types);
    findings.require_of(
        !properties.reorder_coherent || subject.has_model(9),
        Rule::InstrReorderCoherentRequiresSm69,
        it,
    );
    match properties.kind {
        Invalid | CBuffer | Sampler => return findings.report(Rule::SmInvalidResourceKind, it),
        FeedbackTexture2D | FeedbackTexture2DArray => {
            findings.require_of(properties.feedback_kind <= 1, Rule::SmInvalidSamplerFeedbackType, it);
            return;
        }
        Texture2DMs | Texture2DMsArray | AccelerationStructure => {}
        _ => findings.require_of(properties.sample_count == 0, Rule::SmSampleCountOnlyOn2DMs, it),
    }
    if properties.kind == StructuredBuffer {
        let stride = properties.stride;
        let detail = format_args!("{it} has {stride} bytes");
        findings.require_of(
            stride % 4 == 0 || !subject.facts.has_min_precision(),
            Rule::MetaStructBufAlignment,
            detail,
        );
        findings.require_of(stride <= 2048, Rule::MetaStructBufAlignmentOutOfBound, detail);
    } else if properties.kind != RawBuffer {
        let is_allowed = matches!(
            properties.component_type,
            F16 | F32 | F64 | SNormF32 | UNormF32 | I16 | U16 | I32 | U32 | I64 | U64
        );
        findings.require_of(is_allowed, Rule::SmInvalidResourceCompType, it);
    }
    if properties.kind.is_typed() {
        let object = resource.declared_type(subject.cx).and_then(|ty| types.as_struct(types.without_arrays(ty)));
        let texel = object.and_then(|object| object.fields.first());
        findings.require_of(texel.is_some_and(|&texel| subject.cx.size_of(texel) <= 16), Rule::MetaTextureType, it);
    }
}

fn check_overlaps(subject: &Subject<'_>, resources: &[Resource], findings: &mut Findings) {
    let is_bound = |resource: &&Resource| resource.binding.is_assigned() || !subject.facts.is_library();
    let mut sorted: Vec<&Resource> = resources.iter().filter(is_bound).collect();
    sorted.sort_by_key(|resource| resource.binding);
    let last = |Binding { register, count, .. }: Binding| u64::from(register) + u64::from(count.wrapping_sub(1));
    for space in sorted.chunk_by(|a, b| a.binding.space == b.binding.space) {
        let mut widest = space[0];
        for &resource in space[1..].iter().filter(|resource| resource.binding.count != 0) {
            let is_apart = last(widest.binding) < resource.binding.register.into();
            let detail = format_args!("{} and {}", describe(widest), describe(resource));
            findings.require_of(is_apart, Rule::SmResourceRangeOverlap, detail);
            widest = std::cmp::max_by_key(widest, resource, |resource| last(resource.binding));
        }
    }
}
