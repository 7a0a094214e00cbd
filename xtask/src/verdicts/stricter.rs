//! Where our validator is stricter than DXC's.

use dxil::container::{Container, FourCC};
use dxil::shader::{EntryPoint, Shader, Stage};
use dxil::validator::{Diagnostic, Rule};

/// What we refuse on purpose although DXC accepts it: a rule, words of its message, and the row of
/// `docs/validation.md` that says why.
const STRICTER: &[(Rule, &str, &str)] = &[
    (Rule::BitcodeValid, "does not dominate its edge", "a phi's value that is not there yet"),
    (Rule::BitcodeValid, "the intervals of !range", "an empty !range"),
    (Rule::BitcodeValid, "the data ends too early", "bitcode that is cut short"),
    (Rule::InstrOpCodeReserved, "", "a reserved opcode"),
    (Rule::FlowReducible, "", "an irreducible loop before the last function"),
    (Rule::MetaFlagsUsage, "[earlydepthstencil]", "[earlydepthstencil] on another stage"),
    (Rule::MetaWellFormed, "!dx.viewIdState does not fit", "view-ID tables that do not fit"),
    (Rule::MetaWellFormed, "the number names nothing", "a number that names nothing"),
    (Rule::MetaWellFormed, "must be a pointer", "a resource's symbol that is no pointer"),
    (Rule::MetaWellFormed, "has no stage", "an entry point without a stage"),
];

/// The reason for refusing `input`, if an error is one that we raise on purpose.
pub fn excuse(input: &[u8], errors: &[Diagnostic]) -> Option<&'static str> {
    let is_raised = |rule, words| errors.iter().any(|error| error.rule == rule && error.message.contains(words));
    if let Some(&(.., reason)) = STRICTER.iter().find(|&&(rule, words, _)| is_raised(rule, words)) {
        return Some(reason);
    }
    // The errors for the rest are those for other faults too, so the library has to show the cause.
    let library = Container::parse(input).ok().filter(|container| container.part(FourCC::RDAT).is_some())?;
    if is_raised(Rule::MetaWellFormed, "!dx.entryPoints[0] > signatures") {
        return Some("malformed signatures of a library itself");
    }
    let reason = |entry: &EntryPoint| match (entry.node.as_ref()?, entry.stage, entry.threads) {
        (_, Stage::Node, None) => {
            is_raised(Rule::SmThreadGroupChannelRange, "").then_some("a node without a group size")
        }
        (_, Stage::Node, _) => None,
        _ => Some("a node's properties on another stage"),
    };
    Shader::load(library.module(FourCC::DXIL).ok()?).ok()?.facts.entry_points.iter().find_map(reason)
}
