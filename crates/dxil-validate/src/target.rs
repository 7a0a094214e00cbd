//! The module's target: its stage, and the versions that it names.

use dxil_shader::{Facts, ShaderFlags, Stage, Version};

use crate::Rule;
use crate::findings::Findings;

/// The latest minor version of DXIL, of the validator and of shader model 6.
const LATEST: u32 = crate::VERSION.minor;

pub fn check(facts: &Facts, findings: &mut Findings) {
    let Facts { stage, shader_model: model, dxil_version: dxil, validator, .. } = *facts;
    for (what, version) in [("validator", validator), ("DXIL", dxil)] {
        let is_known = version.major == 1 && version.minor <= LATEST;
        findings.require_of(is_known, Rule::MetaVersionSupported, format_args!("{what} {version}"));
    }
    let has_state = matches!(stage, Stage::Hull | Stage::Domain | Stage::Geometry | Stage::Mesh | Stage::Amplification);
    let is_misplaced = has_state && facts.flags.contains(ShaderFlags::FORCE_EARLY_DEPTH_STENCIL);
    findings.require_of(!is_misplaced, Rule::MetaFlagsUsage, "[earlydepthstencil] is for pixel shaders");
    let is_known = stage.has_profile(model) && model != Version::PREVIEW_SHADER_MODEL;
    if findings.passes_of(is_known && model.major == 6, Rule::SmName, format_args!("{stage} {model}")) {
        let detail = format_args!("DXIL {dxil} with shader model {model}");
        findings.require_of(dxil == Version::new(1, model.minor.min(LATEST)), Rule::SmDxilVersion, detail);
    }
}
