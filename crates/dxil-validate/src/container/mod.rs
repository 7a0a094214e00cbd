//! The parts of a container: which there are, and that each is the encoding of the module's facts.

mod root_signature;

use dxil_container::derive::Needs;
use dxil_container::encode;
use dxil_container::parts::{CompilerVersion, Difference, PipelineState, ShaderHash};
use dxil_container::{Container, FourCC, rdat};
use dxil_ir::Module;
use dxil_shader::{Facts, Shader, Side, Stage, Subobject, Version};

pub use root_signature::check as check_root_signature;

use crate::Rule;
use crate::findings::Findings;

const SHADER_PARTS: [FourCC; 4] = [FourCC::SFI0, FourCC::ISG1, FourCC::OSG1, FourCC::PSV0];

/// The module in `DXIL` or `ILDB`.
pub fn read_code(container: &Container<'_>, name: FourCC, findings: &mut Findings) -> Option<Module> {
    let rule = if container.part(name).is_some() { Rule::ContainerContentInvalid } else { Rule::ContainerPartMissing };
    findings.unless_failed(container.code(name), rule)?;
    findings
        .unless_failed(container.module(name), Rule::BitcodeValid)
        .inspect(|module| crate::preamble::check(module, findings))
}

/// A library's subobjects, which only its `RDAT` part has.
pub fn subobjects(container: &Container<'_>, findings: &mut Findings) -> Vec<Subobject> {
    let read = |part| findings.unless_failed(rdat::read_subobjects(part), Rule::ContainerPartMatches);
    container.part(FourCC::RDAT).and_then(read).unwrap_or_default()
}

pub fn check_frame(container: &Container<'_>, facts: &Facts, findings: &mut Findings) {
    let (is_library, mut seen) = (facts.is_library(), foldhash::HashSet::default());
    let has_third_signature = matches!(facts.stage, Stage::Hull | Stage::Domain | Stage::Mesh);
    for part in &container.parts {
        if !findings.passes_of(seen.insert(part.name), Rule::ContainerPartRepeated, part.name) {
            continue;
        }
        let belongs = match part.name {
            FourCC::ISG1 | FourCC::OSG1 | FourCC::PSV0 | FourCC::RTS0 => !is_library,
            FourCC::PSG1 => has_third_signature,
            FourCC::RDAT => is_library,
            FourCC::VERS => is_library && is_compiler_version(&part.data),
            FourCC::HASH => ShaderHash::parse(&part.data).is_ok_and(|hash| hash.to_bytes().len() == part.data.len()),
            FourCC::DXIL | FourCC::ILDB | FourCC::SFI0 | FourCC::STAT | FourCC::ILDN | FourCC::PRIV | FourCC::RDEF => {
                true
            }
            _ => false,
        };
        findings.require_of(belongs, Rule::ContainerPartInvalid, part.name);
    }
    let has_patch = has_third_signature && facts.entry_points.iter().any(|it| !it.signatures.patch_constant.is_empty());
    let required = if is_library { &[FourCC::RDAT][..] } else { &SHADER_PARTS };
    for name in required.iter().chain(has_patch.then_some(&FourCC::PSG1)) {
        findings.require_of(seen.contains(name), Rule::ContainerPartMissing, name);
    }
    for name in [FourCC::DXIL, FourCC::ILDB] {
        if let Ok((major, minor)) = container.code(name).map(|code| code.header.shader_model) {
            let detail = format_args!("{name} has {major}.{minor}, and the module {}", facts.shader_model);
            findings.require_of(Version::new(major, minor) == facts.shader_model, Rule::SmProgramVersion, detail);
        }
    }
    if let Some(bytes) = container.part(FourCC::RTS0).filter(|_| !is_library) {
        check_root_signature(bytes, facts, findings);
    }
}

/// A header, up to two strings with their terminators, and zeros up to a multiple of four bytes.
fn is_compiler_version(part: &[u8]) -> bool {
    const HEADER_BYTES: usize = 16;

    let Some((&[.., a, b, c, d], rest)) = part.split_first_chunk::<HEADER_BYTES>() else { return false };
    let Some((strings, padding)) = rest.split_at_checked(u32::from_le_bytes([a, b, c, d]) as usize) else {
        return false;
    };
    CompilerVersion::parse(part).is_ok()
        && strings.len().next_multiple_of(4) == rest.len()
        && padding.iter().chain(strings.last()).all(|&byte| byte == 0)
        && strings.iter().filter(|&&byte| byte == 0).count() <= 2
}

pub fn check_encodings(container: &Container<'_>, shader: &Shader, needs: &Needs, findings: &mut Findings) {
    let facts = &shader.facts;
    let mut compare = |name: FourCC, expected: &dyn Fn(&[u8]) -> Vec<u8>| {
        let Some((found, expected)) = container.part(name).map(|part| (part, expected(part))) else { return };
        if found != expected {
            let offset = found.iter().zip(&expected).take_while(|(a, b)| a == b).count();
            let meaning = name.meaning().unwrap_or_default();
            findings.report(Rule::ContainerPartMatches, format_args!("{name} ({meaning}) differs at byte {offset}"));
        }
    };
    compare(FourCC::SFI0, &|_| encode::features(facts).to_vec());
    if facts.is_library() {
        return compare(FourCC::RDAT, &|_| rdat::write(shader, needs));
    }
    for side in Side::ALL {
        compare(FourCC::of_signature(side), &|found| encode::signature_like(facts, side, found));
    }
    if let Some(part) = container.part(FourCC::PSV0) {
        check_pipeline_state(part, shader, needs, findings);
    }
}

fn check_pipeline_state(part: &[u8], shader: &Shader, needs: &Needs, findings: &mut Findings) {
    let Some(state) = findings.unless_failed(PipelineState::parse(part), Rule::ContainerContentInvalid) else { return };
    for Difference { field, found, expected } in state.differences(&encode::pipeline_state(shader, needs)) {
        findings.report(Rule::ContainerContentMatches, format_args!("{field}: {found}, not {expected}"));
    }
    for name in &state.unused_names {
        findings.report(Rule::ContainerUnusedItemInTable, format_args!("the name {name:?}"));
    }
    for position in &state.unused_indices {
        findings.report(Rule::ContainerUnusedItemInTable, format_args!("semantic index {position}"));
    }
}
