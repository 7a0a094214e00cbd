//! What a statement assigns through the functions that it calls.

use std::collections::BTreeSet;
use std::ops::RangeFrom;

use dxil_ir::limits;
use foldhash::HashMap;

use crate::{Access, Call, Function, Orientation, Outline, Passing, Root, Selector, Statement, Write, WriteKind};

/// Adds to each statement the writes of its calls.
pub(crate) fn add_effects_of_calls(Outline { functions, globals, fields, .. }: &mut Outline) {
    qualify_globals(functions, globals, fields.keys().map(|(_, name)| name).collect());
    // Functions are mostly defined before they are called, so the second round seldom finds more.
    let mut effects = HashMap::<String, Effects>::default();
    for _ in 0..limits::HLSL_NESTING {
        let before = effects.clone();
        for function in &*functions {
            let found = effects_of(function, &effects);
            effects.insert(function.name.clone(), found);
        }
        if effects == before {
            break;
        }
    }
    for statement in functions.iter_mut().flat_map(|function| &mut function.statements) {
        let indirect = indirect_writes(statement, &effects);
        statement.writes.splice(..0, indirect);
    }
}

/// Gives globals their namespaces, and turns the fields that methods name into parts of `this`.
fn qualify_globals(
    functions: &mut [Function],
    globals: &HashMap<String, Option<Orientation>>,
    field_names: BTreeSet<&String>,
) {
    for function in functions {
        for Statement { writes, calls, .. } in &mut function.statements {
            let passed =
                calls.iter_mut().flat_map(|call| call.arguments.iter_mut().chain([&mut call.object]).flatten());
            for Access { root, path } in writes.iter_mut().map(|write| &mut write.access).chain(passed) {
                let Root::Global(name) = root else { continue };
                *name = qualified(name, &function.namespace, |whole| globals.contains_key(whole));
                if function.is_method && field_names.contains(name) && !globals.contains_key(name) {
                    path.insert(0, Selector::Member(std::mem::take(name)));
                    *root = Root::This;
                }
            }
        }
    }
}

/// What functions of one name may change, besides their locals.
#[derive(Clone, Default, PartialEq)]
struct Effects {
    /// The `out` parameters: their number, and the position.
    outputs: BTreeSet<(usize, usize)>,
    object: bool,
    globals: BTreeSet<String>,
}

/// The global that a name means in a namespace, which is the innermost that has one; or else its last part.
fn qualified(name: &str, namespace: &str, is_global: impl Fn(&str) -> bool) -> String {
    let ends = namespace.rmatch_indices("::").map(|(at, sign)| at + sign.len()).chain([0]);
    let found = ends.map(|end| format!("{}{name}", &namespace[..end])).find(|whole| is_global(whole));
    found.unwrap_or_else(|| name.rsplit("::").next().unwrap_or(name).to_owned())
}

fn effects_of(function: &Function, known: &HashMap<String, Effects>) -> Effects {
    let mut effects = known.get(&function.name).cloned().unwrap_or_default();
    let parameters: Vec<_> = function.locals.iter().map_while(|local| local.passing).collect();
    let outputs = (0..parameters.len()).filter(|&position| parameters[position] != Passing::In);
    effects.outputs.extend(outputs.map(|position| (parameters.len(), position)));
    for statement in &function.statements {
        for Write { access, .. } in statement.writes.iter().chain(&indirect_writes(statement, known)) {
            match &access.root {
                Root::Local(_) => {}
                Root::This => effects.object |= function.is_method,
                Root::Global(name) => _ = effects.globals.insert(name.clone()),
            }
        }
    }
    effects
}

fn indirect_writes(statement: &Statement, known: &HashMap<String, Effects>) -> Vec<Write> {
    let mut writes = Vec::new();
    for (index, call) in statement.calls.iter().enumerate() {
        let mut add =
            |access: &Option<Access>, kind| writes.extend(access.clone().map(|access| Write { access, kind }));
        let Some(effects) = known.get(&call.name) else {
            let outputs = intrinsic_outputs(call).and_then(|range| call.arguments.get(range)).unwrap_or_default();
            // The first argument of `GetDimensions` may be a mip level.
            let kind = |at| {
                if at == 0 && call.name == "GetDimensions" { WriteKind::Conditional } else { WriteKind::Assignment }
            };
            outputs.iter().enumerate().for_each(|(at, output)| add(output, kind(at)));
            continue;
        };
        // Default arguments may be left out.
        let fits = |&(count, at): &(usize, usize), position| at == position && count >= call.arguments.len();
        for (position, argument) in call.arguments.iter().enumerate() {
            if effects.outputs.iter().any(|output| fits(output, position)) {
                add(argument, WriteKind::Argument(index));
            }
        }
        if effects.object {
            add(&call.object, WriteKind::Argument(index));
        }
        for name in &effects.globals {
            add(&Some(Access { root: Root::Global(name.clone()), path: Vec::new() }), WriteKind::SideEffect(index));
        }
    }
    writes
}

/// The arguments that an intrinsic or a resource's method assigns.
fn intrinsic_outputs(call: &Call) -> Option<RangeFrom<usize>> {
    let (name, count) = (&*call.name, call.arguments.len());
    Some(match name {
        "sincos" | "modf" | "frexp" | "asuint" => 1..,
        "GetDimensions" => 0..,
        "TraceRay" | "CallShader" | "Invoke" => count.checked_sub(1)?..,
        _ if name.starts_with("InterlockedCompareExchange") => 3..,
        _ if name.starts_with("Interlocked") && !name.starts_with("InterlockedCompareStore") => 2..,
        _ => return None,
    })
}
