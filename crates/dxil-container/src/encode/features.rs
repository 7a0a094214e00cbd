//! `SFI0`: the features that the device must have.

use dxil_shader::{Facts, ShaderFlags};

const MINIMUM_PRECISION_BIT: u32 = 4;
const NATIVE_LOW_PRECISION_BIT: u32 = 18;

/// Each flag that stands for a feature by itself, and the feature's bit.
const FEATURES: [(ShaderFlags, u32); 32] = [
    (ShaderFlags::DOUBLES, 0),
    (ShaderFlags::RAW_AND_STRUCTURED_VIA_SHADER_4X, 1),
    (ShaderFlags::UAVS_AT_EVERY_STAGE, 2),
    (ShaderFlags::MANY_UAVS, 3),
    (ShaderFlags::DOUBLE_EXTENSIONS, 5),
    (ShaderFlags::MSAD, 6),
    (ShaderFlags::LEVEL9_COMPARISON_FILTERING, 7),
    (ShaderFlags::TILED_RESOURCES, 8),
    (ShaderFlags::STENCIL_REF, 9),
    (ShaderFlags::INNER_COVERAGE, 10),
    (ShaderFlags::UAV_LOAD_ADDITIONAL_FORMATS, 11),
    (ShaderFlags::ROVS, 12),
    (ShaderFlags::VIEWPORT_AND_RT_ARRAY_INDEX, 13),
    (ShaderFlags::WAVE_OPS, 14),
    (ShaderFlags::INT64_OPS, 15),
    (ShaderFlags::VIEW_ID, 16),
    (ShaderFlags::BARYCENTRICS, 17),
    (ShaderFlags::SHADING_RATE, 19),
    (ShaderFlags::RAYTRACING_TIER_1_1, 20),
    (ShaderFlags::SAMPLER_FEEDBACK, 21),
    (ShaderFlags::ATOMIC_INT64_ON_TYPED_RESOURCE, 22),
    (ShaderFlags::ATOMIC_INT64_ON_GROUP_SHARED, 23),
    (ShaderFlags::DERIVATIVES_IN_MESH_AND_AMPLIFICATION, 24),
    (ShaderFlags::RESOURCE_HEAP_INDEXING, 25),
    (ShaderFlags::SAMPLER_HEAP_INDEXING, 26),
    (ShaderFlags::ATOMIC_INT64_ON_HEAP_RESOURCE, 28),
    (ShaderFlags::ADVANCED_TEXTURE_OPS, 29),
    (ShaderFlags::WRITEABLE_MSAA_TEXTURES, 30),
    (ShaderFlags::SAMPLE_CMP_GRADIENT_OR_BIAS, 31),
    (ShaderFlags::EXTENDED_COMMAND_INFO, 32),
    (ShaderFlags::USES_DERIVATIVES, 40),
    (ShaderFlags::REQUIRES_GROUP, 41),
];

/// The features that `flags` ask for, numbered as in `SFI0` and `RDAT`.
pub fn feature_bits(flags: ShaderFlags) -> u64 {
    let is_native = flags.contains(ShaderFlags::NATIVE_LOW_PRECISION);
    let precision_bit = if is_native { NATIVE_LOW_PRECISION_BIT } else { MINIMUM_PRECISION_BIT };
    let features = FEATURES.into_iter().chain([(ShaderFlags::LOW_PRECISION, precision_bit)]);
    features.fold(0, |bits, (flag, bit)| bits | u64::from(flags.contains(flag)) << bit)
}

/// The content of the `SFI0` part.
pub fn features(facts: &Facts) -> [u8; 8] {
    feature_bits(facts.flags).to_le_bytes()
}
