//! How the facts are spelt in metadata.

use dxil_ir::{Context, Meta};
use dxil_shader::{Facts, FlawKind, LoadError, TRIPLE};

use crate::Rule;
use crate::findings::{Findings, Site};

const KNOWN_LISTS: [&str; 11] = [
    "dx.version",
    "dx.valver",
    "dx.shaderModel",
    "dx.entryPoints",
    "dx.resources",
    "dx.typeAnnotations",
    "dx.viewIdState",
    "dx.dxrPayloadAnnotations",
    "dx.targetTypes",
    "llvm.ident",
    "llvm.module.flags",
];

/// The integer that an operand of a node is.
pub fn integer(cx: &Context, operand: Option<Meta>) -> Option<u64> {
    let constant = cx.metadata.as_const(operand?)?;
    cx.types.int_width(cx.constants.ty(constant)).and(cx.bits(constant))
}

/// Checks the target, and the names of a module's lists. A loaded shader still has those that are not its facts.
pub fn check_names(cx: &Context, findings: &mut Findings) {
    findings.at(Site::Module).require_of(cx.triple == TRIPLE, Rule::MetaTarget, format_args!("{:?}", cx.triple));
    for name in cx.metadata.named.iter().map(|list| &*list.name) {
        findings.require_of(KNOWN_LISTS.contains(&name), Rule::MetaKnown, format_args!("!{name}"));
    }
}

/// Only a reflection module has counters.
pub fn check_counters(facts: &Facts, findings: &mut Findings) {
    findings.require_of(facts.counters.is_empty(), Rule::MetaKnown, "!dx.counters");
}

/// Checks that a container's module lacks what belongs in other parts.
pub fn check_moved_to_parts(facts: &Facts, findings: &mut Findings) {
    findings.require_of(facts.root_signature.is_none(), Rule::MetaKnown, "!dx.rootSignature");
    findings.require_of(facts.subobjects.is_empty(), Rule::MetaKnown, "!dx.subobjects");
}

pub fn check_flaws(facts: &Facts, findings: &mut Findings) {
    for flaw in &facts.flaws {
        let rule = match flaw.kind {
            FlawKind::WaveSizeTwice => Rule::SmWaveSizeTagDuplicate,
            FlawKind::WaveSizeOutsideItsModels => Rule::SmWaveSizeNeedsSm66or67,
            FlawKind::WaveSizeOperands => Rule::SmWaveSizeExpectsOneParam,
            FlawKind::WaveSizeRangeTooEarly => Rule::SmWaveSizeRangeNeedsSm68Plus,
            FlawKind::WaveSizeRangeOperands => Rule::SmWaveSizeRangeExpectsThreeParams,
            _ => {
                findings.at(Site::Module).report(Rule::MetaWellFormed, flaw);
                continue;
            }
        };
        findings.at(Site::Module).report(rule, &flaw.place);
    }
}

/// The rule for metadata that cannot be read at all, by where it is.
pub fn rule_of(error: &LoadError) -> Rule {
    match &*error.place {
        "!dx.entryPoints" => Rule::MetaNoEntryPropsForEntry,
        "!dx.shaderModel[0]" => Rule::SmName,
        place if place.contains("wave size") && !place.ends_with("wave size") && !place.ends_with("range") => {
            Rule::SmWaveSizeNeedsConstantOperands
        }
        _ => Rule::MetaWellFormed,
    }
}
