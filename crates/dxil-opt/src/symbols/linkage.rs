//! Who else can see a definition. Once nobody can, the passes that need to know all its uses may work on it.
//!
//! ```text
//! define float @helper(float %x) { ... }                        =>      define internal float @helper(float %x) { ... }
//! define available_externally float @copy(float %x) { ... }     =>      declare float @copy(float)
//! ```

use dxil_analysis::{Group, ModuleUnit, OptionKind, Pass, PassError, PassOption, Run};
use dxil_ir::{Func, Global, Linkage, Module, Symbol};
use dxil_shader::Shader;

use super::is_reserved;
use crate::dead::unneeded;

const PUBLIC: PassOption = PassOption {
    name: "internalize-public-api-list",
    kind: OptionKind::Text(""),
    summary: "The names that stay visible, separated by semicolons",
};

pub(crate) static INTERNALIZE: Pass = Pass {
    name: "internalize",
    group: Group::Catalogue,
    summary: "Makes every definition internal but the entry points and those listed, so a library exports less",
    options: &[PUBLIC],
    run: Run::Module(internalize),
};

pub(crate) static ELIMINATE_AVAILABLE_EXTERNALLY: Pass = Pass {
    name: "elim-avail-extern",
    group: Group::Catalogue,
    summary: "Turns definitions that are only copies of another library's into declarations",
    options: &[],
    run: Run::Module(|unit| Ok(drop_copies(unit.shader))),
};

fn internalize(unit: &mut ModuleUnit<'_>) -> Result<bool, PassError> {
    let (Shader { module: Module { cx, bodies }, facts }, list) = (&mut *unit.shader, unit.options.text(&PUBLIC));
    // Nothing would be left of a library of plain functions.
    if list.is_empty() && facts.entry_points.iter().all(|entry| entry.function.is_none()) {
        return Ok(false);
    }
    let mut changed = false;
    let mut hide = |symbol: &mut Symbol| {
        let is_public = list.split(';').any(|name| name == symbol.name() || name == source_name(symbol.name()));
        let is_copy = symbol.linkage == Linkage::AvailableExternally;
        if !(symbol.linkage.is_local() || is_public || is_copy || is_reserved(symbol.name())) {
            (symbol.linkage, symbol.comdat, changed) = (Linkage::Internal, None, true);
        }
    };
    for (function, _) in bodies.iter().filter(|&(function, _)| facts.entry_of(function).is_none()) {
        hide(&mut cx.globals[function].symbol);
    }
    let is_resource = |global| facts.resource_of(cx, global).is_some();
    let is_own = |&global: &Global| cx.globals[global].initializer.is_some() && !is_resource(global);
    for global in cx.globals.variables().filter(is_own).collect::<Vec<_>>() {
        hide(&mut cx.globals[global].symbol);
    }
    Ok(changed)
}

/// `shade` for `\01?shade@@YAMM@Z`.
fn source_name(name: &str) -> &str {
    name.strip_prefix("\u{1}?").and_then(|mangled| mangled.split('@').next()).unwrap_or(name)
}

/// Only a library is ever linked. Any other shader has to keep the copies that it uses.
fn drop_copies(shader: &mut Shader) -> bool {
    let globals = &shader.module.cx.globals;
    let is_copy = |symbol: &Symbol| symbol.linkage == Linkage::AvailableExternally;
    let mut functions: Vec<Func> = globals.functions().filter(|&it| is_copy(&globals[it].symbol)).collect();
    let mut variables: Vec<Global> = globals.variables().filter(|&it| is_copy(&globals[it].symbol)).collect();
    functions.retain(|&function| shader.facts.entry_of(function).is_none());
    if !shader.facts.is_library() {
        let unused = unneeded(shader);
        functions.retain(|function| unused.functions.contains(function));
        variables.retain(|variable| unused.variables.contains(variable));
    }
    let Module { cx, bodies } = &mut shader.module;
    let declare = |symbol: &mut Symbol| (symbol.linkage, symbol.comdat) = (Linkage::External, None);
    for &function in &functions {
        bodies.remove(function);
        cx.globals[function].extras = dxil_ir::Extras::NONE;
        declare(&mut cx.globals[function].symbol);
    }
    for &variable in &variables {
        cx.globals[variable].initializer = None;
        declare(&mut cx.globals[variable].symbol);
    }
    !(functions.is_empty() && variables.is_empty())
}
