//! Which functions of two shaders are to be compared.

use dxil_ir::Func;
use dxil_shader::{EntryPoint, Shader, Stage, plain_name};

use super::Difference;

/// A function of each shader.
pub(super) struct Pair {
    /// What the first shader says of it. An exported function is an entry point of the stage `Library`.
    pub entries: [EntryPoint; 2],
    pub functions: [Func; 2],
}

/// The entry points, the patch-constant functions and a library's exports, each with the name that it is matched by.
fn functions(shader: &Shader) -> Vec<(String, EntryPoint, Func)> {
    let (facts, globals) = (&shader.facts, &shader.module.cx.globals);
    let mut list = Vec::new();
    for entry in &facts.entry_points {
        let name = if facts.is_library() { &entry.name } else { "the entry point" };
        let patch_constants = entry.hull.and_then(|hull| hull.patch_constant_function);
        list.extend(entry.function.map(|func| (name.to_owned(), entry.clone(), func)));
        list.extend(patch_constants.map(|func| (format!("the patch constants of {name}"), entry.clone(), func)));
    }
    for (func, _) in shader.module.bodies.iter() {
        let symbol = &globals[func].symbol;
        if facts.is_library() && facts.entry_of(func).is_none() && !symbol.linkage.is_local() {
            let entry = EntryPoint::new(plain_name(symbol.name()), Some(func), Stage::Library);
            list.push((symbol.name().trim_start_matches('\u{1}').to_owned(), entry, func));
        }
    }
    list
}

/// What has to be the same for two functions to run on the same inputs.
fn interface(shader: &Shader, entry: &EntryPoint, func: Func) -> String {
    let threads = entry.threads.map(|[x, y, z]| format!(" with {x},{y},{z} threads")).unwrap_or_default();
    format!("a {}{threads} and {} parameters", entry.stage, shader.module.cx.signature(func).1.len())
}

pub(super) fn find(shaders: [&Shader; 2]) -> Result<Vec<Pair>, Box<Difference>> {
    let [ours, mut theirs] = shaders.map(functions);
    let mismatch = |entry: &EntryPoint, place: &str, values: [&str; 2]| {
        let (entry, place, values) = (entry.name.clone(), place.to_owned(), values.map(str::to_owned));
        Box::new(Difference { entry, trial: None, place, values, others: 0 })
    };
    let mut pairs = Vec::new();
    for (name, entry, func) in ours {
        let Some(position) = theirs.iter().position(|(other, ..)| *other == name) else {
            return Err(mismatch(&entry, &name, ["there", "missing"]));
        };
        let (_, other_entry, other_func) = theirs.remove(position);
        let interfaces = [interface(shaders[0], &entry, func), interface(shaders[1], &other_entry, other_func)];
        if interfaces[0] != interfaces[1] {
            return Err(mismatch(&entry, &name, [&interfaces[0], &interfaces[1]]));
        }
        pairs.push(Pair { entries: [entry, other_entry], functions: [func, other_func] });
    }
    theirs.first().map_or(Ok(pairs), |(name, entry, _)| Err(mismatch(entry, name, ["missing", "there"])))
}
