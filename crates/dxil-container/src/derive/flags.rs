//! The flags that follow from declarations, and how each version of the validator combines flags.
//!
//! A validator repeats the mistakes of the version that a shader names, so each of those is kept here.

use dxil_shader::{
    EntryPoint, Facts, ResourceClass, ResourceKind, Semantic, ShaderFlags as F, SignatureElement, Stage, SubobjectKind,
};

use super::flag_if;

/// The flags that the validator computes and compares. The rest are options, or taken on trust.
pub const CHECKED_FLAGS: F = F::all()
    .difference(F::DISABLE_OPTIMIZATIONS)
    .difference(F::DISABLE_MATH_REFACTORING)
    .difference(F::FORCE_EARLY_DEPTH_STENCIL)
    .difference(F::ALL_RESOURCES_BOUND)
    .difference(F::LEVEL9_COMPARISON_FILTERING)
    .difference(F::ROVS)
    .difference(F::NATIVE_LOW_PRECISION)
    .difference(F::RESERVED);

/// The flags that describe a function to its callers, and that no module has.
const LOCAL_FLAGS: F = F::USES_DERIVATIVES.union(F::REQUIRES_GROUP);

/// How many UAVs every device can bind.
const BASIC_UAV_SLOTS: u64 = 8;

/// `D3D12_STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS`.
const ALLOW_STATE_OBJECT_ADDITIONS: u32 = 4;

/// What each function has, whatever its code. Before 1.8, a UAV counts as used by all of them.
pub(super) fn of_every_function(facts: &Facts) -> F {
    let options = facts.flags & (F::DISABLE_OPTIMIZATIONS | F::ALL_RESOURCES_BOUND | F::NATIVE_LOW_PRECISION);
    let uavs = if facts.validator.at_least(1, 8) { &[][..] } else { &facts.resources[ResourceClass::Uav] };
    options
        | flag_if(!uavs.is_empty(), F::RESOURCES_MAY_NOT_ALIAS)
        | flag_if(uavs.iter().any(|uav| uav.properties.kind.is_multisampled()), F::WRITEABLE_MSAA_TEXTURES)
}

/// A function's flags, from those that were `found` in it.
pub(super) fn of_function(facts: &Facts, entry: Option<&EntryPoint>, found: F) -> F {
    let mut flags = found | entry.map_or(F::empty(), |entry| of_signatures(facts, entry));
    // A module that declares no flag at all is taken to make the promise.
    let promises = facts.flags.contains(F::RESOURCES_MAY_NOT_ALIAS) || facts.flags.is_empty();
    flags -= flag_if(!promises || !facts.dxil_version.at_least(1, 7), F::RESOURCES_MAY_NOT_ALIAS);
    flags -= flag_if(!facts.validator.at_least(1, 6), F::BARYCENTRICS);
    if !facts.validator.at_least(1, 8) {
        let derives = entry.is_some() && is_in_mesh_pipeline(facts.stage) && flags.contains(F::USES_DERIVATIVES);
        flags = (flags - LOCAL_FLAGS) | flag_if(derives, F::DERIVATIVES_IN_MESH_AND_AMPLIFICATION);
    }
    flags
}

fn of_signatures(facts: &Facts, entry: &EntryPoint) -> F {
    let (stage, signatures) = (entry.stage, &entry.signatures);
    let tessellates = matches!(stage, Stage::Hull | Stage::Domain);
    let of_input = |element: &SignatureElement| match element.semantic {
        Semantic::ViewportArrayIndex | Semantic::RenderTargetArrayIndex => {
            let counts = stage == Stage::Geometry || tessellates && facts.validator.at_least(1, 4);
            flag_if(counts, F::VIEWPORT_AND_RT_ARRAY_INDEX)
        }
        Semantic::ShadingRate => F::SHADING_RATE,
        Semantic::Barycentrics => F::BARYCENTRICS,
        _ => F::empty(),
    };
    let of_output = |element: &SignatureElement| match element.semantic {
        Semantic::ViewportArrayIndex | Semantic::RenderTargetArrayIndex => {
            flag_if(stage == Stage::Vertex || tessellates, F::VIEWPORT_AND_RT_ARRAY_INDEX)
        }
        Semantic::ShadingRate => F::SHADING_RATE,
        Semantic::StencilRef if stage == Stage::Pixel => F::STENCIL_REF,
        Semantic::InnerCoverage if stage == Stage::Pixel => F::INNER_COVERAGE,
        _ => F::empty(),
    };
    signatures.input.iter().map(of_input).chain(signatures.output.iter().map(of_output)).collect()
}

/// Validators 1.5 to 1.7 charge every function with what the subobjects need.
pub(super) fn of_subobjects(facts: &Facts) -> F {
    let needs_tier_1_1 = facts.subobjects.iter().any(|subobject| match subobject.kind {
        SubobjectKind::PipelineConfig { flags, .. } => flags.is_some(),
        SubobjectKind::StateObjectConfig { flags } => flags & ALLOW_STATE_OBJECT_ADDITIONS != 0,
        _ => false,
    });
    flag_if(needs_tier_1_1 && counts_subobjects(facts), F::RAYTRACING_TIER_1_1)
}

fn counts_subobjects(facts: &Facts) -> bool {
    facts.validator.at_least(1, 5) && !facts.validator.at_least(1, 8)
}

/// The flags that the validator expects of a module whose functions have `in_functions` between them.
pub(super) fn of_module(facts: &Facts, in_functions: F) -> F {
    let (uavs, validator) = (&facts.resources[ResourceClass::Uav], facts.validator);
    let slots: u64 = uavs.iter().map(|uav| u64::from(uav.binding.count)).sum();
    let counted = if validator.at_least(1, 6) { slots } else { uavs.len() as u64 };
    let is_unusual_stage = match facts.stage {
        Stage::Vertex | Stage::Hull | Stage::Domain | Stage::Geometry => true,
        Stage::Pixel | Stage::Compute => false,
        _ => !validator.at_least(1, 8),
    };
    let has_buffers = (facts.resources[ResourceClass::Srv].iter().chain(uavs))
        .any(|view| matches!(view.properties.kind, ResourceKind::RawBuffer | ResourceKind::StructuredBuffer));
    let derives = is_in_mesh_pipeline(facts.stage) && in_functions.contains(F::USES_DERIVATIVES);
    // The validator cannot see subobjects when it checks flags, so it believes the flag that they may have caused.
    let computed = CHECKED_FLAGS.bits() & !flag_if(counts_subobjects(facts), F::RAYTRACING_TIER_1_1).bits();
    F::from_bits_retain(facts.flags.bits() & !computed)
        | (in_functions - LOCAL_FLAGS)
        | flag_if(derives, F::DERIVATIVES_IN_MESH_AND_AMPLIFICATION)
        | flag_if(counted > BASIC_UAV_SLOTS, F::MANY_UAVS)
        | flag_if(slots != 0 && is_unusual_stage, F::UAVS_AT_EVERY_STAGE)
        | flag_if(has_buffers, F::RAW_AND_STRUCTURED_BUFFERS)
}

/// The flags to write, given those that the validator `expected` of the shader as it was declared.
pub(super) fn to_declare(facts: &Facts, expected: F, uses_uavs: bool) -> F {
    let has_rovs = facts.resources[ResourceClass::Uav].iter().any(|uav| uav.properties.rasterizer_ordered);
    let unpromised = F::RESOURCES_MAY_NOT_ALIAS - facts.flags;
    let flags = (expected - unpromised) | flag_if(has_rovs, F::ROVS) | of_subobjects(facts);
    // With no flag at all the validator would demand a promise that the source did not make. Precise arithmetic is
    // the one option that is always safe to state instead.
    flags | flag_if(flags.is_empty() && uses_uavs && facts.dxil_version.at_least(1, 7), F::DISABLE_MATH_REFACTORING)
}

pub(super) fn is_in_mesh_pipeline(stage: Stage) -> bool {
    matches!(stage, Stage::Mesh | Stage::Amplification)
}
