//! The passes that look at a module or bring it up to date, and those that DXC needs and we do not.

use std::fmt::Write;

use dxil_analysis::{Group, ModuleUnit, OptionKind, Pass, PassError, PassOption, Run};
use dxil_container::derive;
use dxil_validate::Options;

use crate::listing::text_of;
use crate::loading;

type Outcome = Result<bool, PassError>;

const fn pass(name: &'static str, summary: &'static str, run: fn(&mut ModuleUnit<'_>) -> Outcome) -> Pass {
    Pass { name, group: Group::Core, summary, options: &[], run: Run::Module(run) }
}

const FATAL_ERRORS: PassOption = PassOption {
    name: "FatalErrors",
    kind: OptionKind::Bool(true),
    summary: "Stops at ill-formed code, instead of only reporting it",
};

pub(crate) static PASSES: &[&Pass] = &[
    &Pass {
        options: &[FATAL_ERRORS, PassOption::ignored("verify-debug-info")],
        ..pass("verify", "Checks that the code and its debug information are well formed", verify)
    },
    &Pass {
        group: Group::Report,
        ..pass("lint", "Prints the rules that the shader breaks now, and what may break on some drivers", lint)
    },
    &pass("print-module", "Prints the module", print_module),
    &pass(
        "hlsl-dxilfinalize",
        "Drops unused declarations and derives flags, masks and tables, as saving does",
        finalize,
    ),
    &pass("viewid-state", "Works out which outputs depend on which inputs, with all else that is derived", finalize),
    &pass("hlsl-dxilload", "Changes nothing: metadata is always decoded on loading", |_| Ok(false)),
    &pass("hlsl-dxilemit", "Changes nothing: metadata is always encoded on saving", |_| Ok(false)),
    &pass("barrier", "Changes nothing: each pass always finishes before the next starts", |_| Ok(false)),
];

fn verify(unit: &mut ModuleUnit<'_>) -> Outcome {
    match loading::verify(&unit.shader.module) {
        Err(problems) if unit.options.bool(&FATAL_ERRORS) => return Err(PassError(problems)),
        Err(problems) => _ = writeln!(unit.report, "{problems}"),
        Ok(()) => {}
    }
    Ok(false)
}

fn lint(unit: &mut ModuleUnit<'_>) -> Outcome {
    let mut shader = unit.shader.clone();
    derive::update(&mut shader);
    let report = dxil_validate::validate_module(shader.into_module(), Options { lints: true, ..Options::default() });
    let text = if report.diagnostics.is_empty() { "The lints find nothing.".to_owned() } else { report.to_string() };
    _ = writeln!(unit.report, "{}", text.trim_end());
    Ok(false)
}

fn print_module(unit: &mut ModuleUnit<'_>) -> Outcome {
    unit.report.push_str(&text_of(unit.shader));
    Ok(false)
}

fn finalize(unit: &mut ModuleUnit<'_>) -> Outcome {
    derive::update(unit.shader);
    // The container's parts may be stale even where the facts were not, so they are always written afresh.
    Ok(true)
}
