//! Giving, hiding and removing the names that mean nothing to anyone outside the module.
//!
//! ```text
//! %1 = add i32 %0, 1               instnamer        %tmp = add i32 %arg, 1
//! %lit = call @shade(%normal)      metarenamer      %tmp = call @foo(%arg)
//! %lit = call @shade(%normal)      strip            %1 = call @0(%0)
//! ```
//!
//! Entry points, exports, resources and types keep theirs, since applications and linkers look them up.

use dxil_analysis::{Group, Pass, Run};
use dxil_ir::{Body, Func, Global, Module, Symbol, Type, Value};
use dxil_shader::Shader;

use super::is_reserved;

pub(crate) static INSTNAMER: Pass = Pass {
    name: "instnamer",
    group: Group::Catalogue,
    summary: "Names every numbered value and block, so that a listing can be edited",
    options: &[],
    run: Run::Module(|unit| Ok(name_the_rest(&mut unit.shader.module))),
};

pub(crate) static METARENAMER: Pass = Pass {
    name: "metarenamer",
    group: Group::Catalogue,
    summary: "Gives values, blocks and internal symbols names that tell nothing",
    options: &[],
    run: Run::Module(|unit| {
        const WORDS: [&str; 8] = ["foo", "bar", "baz", "quux", "barney", "snork", "zot", "wibble"];
        let stripped = strip_names(unit.shader);
        // The usual suffix would count the declarations of debug records, which must not change the result.
        let renamed = rename_symbols(unit.shader, |position| match position / WORDS.len() {
            0 => WORDS[position].to_owned(),
            round => format!("{}.{round}", WORDS[position % WORDS.len()]),
        });
        Ok(name_the_rest(&mut unit.shader.module) | stripped | renamed)
    }),
};

pub(crate) static STRIP_NONDEBUG: Pass = Pass {
    name: "strip-nondebug",
    group: Group::Catalogue,
    summary: "Removes the names of values, blocks and internal symbols",
    options: &[],
    run: Run::Module(|unit| Ok(strip_names(unit.shader))),
};

pub(crate) static STRIP: Pass = Pass {
    name: "strip",
    group: Group::Catalogue,
    summary: "Removes debug information, and the names of values, blocks and internal symbols",
    options: &[],
    run: Run::Module(|unit| {
        let shader = &mut *unit.shader;
        let had_debug_info =
            shader.debug_info().is_present() || shader.module.bodies.iter().any(|(_, body)| body.has_debug_info());
        shader.strip_debug_info();
        Ok(strip_names(shader) | had_debug_info)
    }),
};

/// All that can have a name in a body, with the name that it gets by default.
fn nameable(body: &Body) -> impl Iterator<Item = (Value, &'static str)> + '_ {
    let results = body.all_insts().filter(|&inst| body[inst].ty != Type::VOID).map(|inst| (inst.into(), "tmp"));
    body.args().map(|arg| (arg.into(), "arg")).chain(body.blocks().map(|block| (block.into(), "bb"))).chain(results)
}

fn name_the_rest(module: &mut Module) -> bool {
    let mut changed = false;
    for (_, body) in module.bodies.iter_mut() {
        for (value, name) in nameable(body).filter(|&(value, _)| body.name(value).is_none()).collect::<Vec<_>>() {
            body.set_name(value, name);
            changed = true;
        }
    }
    changed
}

fn strip_names(shader: &mut Shader) -> bool {
    let mut changed = rename_symbols(shader, |_| String::new());
    for (_, body) in shader.module.bodies.iter_mut() {
        changed |= nameable(body).any(|(value, _)| body.name(value).is_some());
        body.strip_names();
    }
    changed
}

/// Renames the internal symbols, each by its position among them. Answers whether any name is new.
fn rename_symbols(Shader { module: Module { cx, .. }, facts }: &mut Shader, name_at: fn(usize) -> String) -> bool {
    let is_free = |symbol: &Symbol| symbol.linkage.is_local() && !is_reserved(symbol.name());
    let is_resource = |global| facts.resource_of(cx, global).is_some();
    let functions: Vec<Func> =
        cx.globals.functions().filter(|&it| is_free(&cx.globals[it].symbol) && facts.entry_of(it).is_none()).collect();
    let variables: Vec<Global> =
        cx.globals.variables().filter(|&it| is_free(&cx.globals[it].symbol) && !is_resource(it)).collect();
    let (mut names, mut changed) = ((0..).map(name_at), false);
    for (function, name) in functions.into_iter().zip(&mut names) {
        changed |= cx.globals[function].name() != name;
        cx.globals.rename_function(function, &name);
    }
    for (variable, name) in variables.into_iter().zip(&mut names) {
        changed |= cx.globals[variable].name() != name;
        cx.globals.rename_variable(variable, &name);
    }
    changed
}
