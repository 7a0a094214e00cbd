//! The rules that a DXIL shader must keep before it is signed.
//!
//! The verdict is that of DXC's validator, under its rule names. A [`Report`] has every broken [`Rule`], with the
//! instruction, its line in HLSL, and what to do about it.
//!
//! ```
//! use dxil_container::{Container, FourCC};
//! use dxil_validate::{Options, Rule, validate};
//!
//! # let compiled = include_bytes!("../../../examples/ui_sdf_text_ps.dxil");
//! assert!(validate(compiled, Options::default()).is_valid());
//!
//! let mut container = Container::parse(compiled)?;
//! container.remove(FourCC::PSV0);
//! assert!(validate(&container.to_bytes()?, Options::default()).breaks(Rule::ContainerPartMissing));
//! # Ok::<(), dxil_container::Error>(())
//! ```

mod cbuffer;
mod code;
mod container;
mod entry;
mod findings;
mod flow;
mod lints;
mod metadata;
mod needs;
mod preamble;
mod report;
mod resources;
mod rule;
mod signature;
mod subject;
mod symbols;
mod target;
mod types;

use std::borrow::Cow;

use dxil_container::derive::Needs;
use dxil_container::{Container, Finalized, FourCC, Pdb};
use dxil_ir::Module;
use dxil_shader::{Facts, Phase, Shader, Stage, Version};

pub use report::{Diagnostic, Report, SourceLine};
pub use rule::{Rule, Severity};

use findings::{Findings, Site};
use subject::Subject;

/// The latest version of DXC's validator whose rules these are.
pub const VERSION: Version = Version::new(1, 9);

/// What validation does besides giving the verdict.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// Also warn of what is valid, but breaks on some drivers.
    pub lints: bool,
    /// Where to find source lines if the container has no debug information of its own.
    pub pdb: Option<&'a Pdb>,
}

/// Validates a container. Bytes that are no container, or no shader, give an error like any other.
pub fn validate(bytes: &[u8], options: Options<'_>) -> Report {
    let mut findings = Findings::default();
    let Some(container) = findings.unless_failed(Container::parse(bytes), Rule::ContainerContentInvalid) else {
        return findings.into_report(None, None);
    };
    let Some(module) = container::read_code(&container, FourCC::DXIL, &mut findings) else {
        return findings.into_report(None, None);
    };
    let debug =
        container.part(FourCC::ILDB).and_then(|_| container::read_code(&container, FourCC::ILDB, &mut findings));
    metadata::check_names(&module.cx, &mut findings);
    let mut shader = match load(module, &mut findings) {
        Ok(shader) => shader,
        Err(module) => return findings.into_report(Some(&module), None),
    };
    shader.facts.subobjects = container::subobjects(&container, &mut findings);
    let needs = check(&shader, Some(&container), &mut findings);
    if options.lints && !findings.has_errors() {
        lints::check(&shader, &needs, Some(bytes), &mut findings);
    }
    if !findings.names_code() {
        return findings.into_report(None, None);
    }
    let debug = debug.or_else(|| options.pdb?.debug_module().ok());
    findings.into_report(Some(&shader.into_module()), debug.as_ref())
}

/// Validates a bare module as it would be in a container: with its facts as declared, and with its debug information,
/// root signature and subobjects in parts of their own.
pub fn validate_module(module: Module, options: Options<'_>) -> Report {
    let mut findings = Findings::default();
    preamble::check(&module, &mut findings);
    let mut shader = match load(module, &mut findings) {
        Ok(shader) => shader,
        Err(module) => return findings.into_report(Some(&module), None),
    };
    let listed = shader.debug_info().is_present().then(|| shader.clone());
    shader.strip_debug_info();
    metadata::check_names(&shader.module.cx, &mut findings);
    metadata::check_counters(&shader.facts, &mut findings);
    let needs = check(&shader, None, &mut findings);
    if let Some(bytes) = &shader.facts.root_signature {
        container::check_root_signature(bytes, &shader.facts, findings.at(Site::Module));
    }
    if options.lints && !findings.has_errors() {
        lints::check(&shader, &needs, None, &mut findings);
    }
    findings.into_report(Some(&listed.unwrap_or(shader).into_module()), None)
}

/// Validates only the root signature in a container: that it is sound, and binds all of the shader beside it, if any.
pub fn validate_root_signature(bytes: &[u8]) -> Report {
    let mut findings = Findings::default();
    if let Some(container) = findings.unless_failed(Container::parse(bytes), Rule::ContainerContentInvalid) {
        let facts = match container.part(FourCC::DXIL) {
            Some(_) => findings.unless_failed(container.shader(FourCC::DXIL), Rule::BitcodeValid).map(|it| it.facts),
            None => Some(Facts::new(Stage::Library, VERSION)),
        };
        match (container.part(FourCC::RTS0), facts) {
            (None, _) => findings.report(Rule::ContainerPartMissing, FourCC::RTS0),
            (Some(part), Some(facts)) => container::check_root_signature(part, &facts, &mut findings),
            (Some(_), None) => {}
        }
    }
    findings.into_report(None, None)
}

/// Validates what finalizing moves out of sight, into the debug module. It goes with [`validate_finalized`].
pub fn validate_preamble(module: &Module) -> Report {
    let mut findings = Findings::default();
    preamble::check(module, &mut findings);
    findings.into_report(None, None)
}

/// Validates a program that is about to be signed, without reading its code again. Like finalizing, this takes it
/// that the code has passed [`dxil_ir::verify`].
pub fn validate_finalized(finalized: &Finalized) -> Report {
    let (mut findings, container) = (Findings::default(), finalized.container());
    let mut shader = Cow::Borrowed(finalized.shader());
    metadata::check_names(&shader.module.cx, &mut findings);
    metadata::check_counters(&shader.facts, &mut findings);
    metadata::check_moved_to_parts(&shader.facts, &mut findings);
    let subobjects = container::subobjects(container, &mut findings);
    if !subobjects.is_empty() {
        shader.to_mut().facts.subobjects = subobjects;
    }
    check(&shader, Some(container), &mut findings);
    if !findings.names_code() {
        return findings.into_report(None, None);
    }
    let from_pdb = || Pdb::parse(&finalized.pdb()?.bytes).ok()?.debug_module().ok();
    let debug = container.module(FourCC::ILDB).ok().or_else(from_pdb);
    findings.into_report(Some(&shader.into_owned().into_module()), debug.as_ref())
}

/// The module as a shader that the rules can be asked about, or else the module itself.
fn load(mut module: Module, findings: &mut Findings) -> Result<Shader, Box<Module>> {
    if let Err(errors) = dxil_ir::verify(&module) {
        for error in errors {
            let site =
                error.function.zip(error.inst).map_or(error.function.into(), |(func, inst)| Site::Inst(func, inst));
            findings.at(site).report(Rule::BitcodeValid, error.problem);
        }
        return Err(module.into());
    }
    match Facts::decode(&module.cx) {
        Ok(facts) if facts.phase == Phase::Dxil => {
            Facts::erase(&mut module.cx);
            return Ok(Shader { module, facts });
        }
        Ok(_) => findings.report_with_advice(
            Rule::MetaKnown,
            "!dx.fnprops marks high-level IR, which has yet to be lowered",
            "lower it with `dxil opt`, which validates its result",
        ),
        Err(error) => findings.report(metadata::rule_of(&error), error),
    }
    Err(module.into())
}

fn check(shader: &Shader, container: Option<&Container<'_>>, findings: &mut Findings) -> Needs {
    let needs = Needs::of(shader);
    let subject = Subject::new(shader, &needs);
    metadata::check_flaws(&shader.facts, findings);
    let usage = code::check(&subject, findings);
    symbols::check(&subject, &usage, findings);
    flow::check_calls(&subject, &usage, findings);
    needs::check(&subject, findings);

    let before_interface = findings.count();
    target::check(&shader.facts, findings.at(Site::Module));
    entry::check(&subject, findings);
    resources::check(&subject, findings);
    for (entry, usage) in shader.facts.entry_points.iter().zip(&usage.entries) {
        signature::check(&subject, entry, usage, findings);
    }
    if let Some(container) = container {
        // An interface that is wrong has no right encoding.
        let has_encoding = findings.count() == before_interface;
        container::check_frame(container, &shader.facts, findings.at(Site::Module));
        if has_encoding {
            container::check_encodings(container, shader, &needs, findings);
        }
    }
    needs
}
