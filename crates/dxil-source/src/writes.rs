//! What a statement assigns: itself, and through the functions that it calls.

use std::collections::BTreeSet;
use std::ops::RangeFrom;

use dxil_ir::limits;
use foldhash::HashMap;

use crate::expression::{Scalar, literal};
use crate::lexer::Row;
use crate::{Access, Call, Function, Outline, Passing, Root, Selector, Statement, Token, Write, WriteKind};

const ASSIGNMENTS: [&str; 13] = ["=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", "++", "--"];

/// Finds the local that a name means.
type Lookup<'a> = &'a dyn Fn(&str) -> Option<usize>;

/// Adds the assignments and calls in an expression to `statement`.
pub(crate) fn scan(code: &[Token<'_>], local: Lookup<'_>, statement: &mut Statement) {
    let mut kind = WriteKind::Assignment;
    for at in 0..code.len() {
        if matches!(code.text(at), "?" | "&&" | "||") {
            kind = WriteKind::Conditional;
        }
        let (Some(name), before) = (code.word(at), code.text(at.wrapping_sub(1))) else { continue };
        if code.text(code.skip_template(at + 1)) == "(" {
            // A method of a variable is found from the variable.
            let is_known = before == "." && statement.calls.iter().rev().any(|call| call.head[1] == code[at].position);
            let object = (before != ".").then(|| Access { root: Root::This, path: Vec::new() });
            let first = if before == "::" { at.saturating_sub(2) } else { at };
            statement.calls.extend((!is_known).then(|| call(code, [first, at], object, local)));
        } else if before != "." && (before != "::" || code.word(at.wrapping_sub(2)).is_none()) {
            let (access, start, end) = access(code, at, name, local);
            if code.text(end) == "." && end + 1 < code.len() {
                statement.calls.push(call(code, [at, end + 1], Some(access), local));
            } else if ASSIGNMENTS.contains(&code.text(end)) || matches!(code.text(start.wrapping_sub(1)), "++" | "--") {
                statement.writes.push(Write { access, kind });
            }
        }
    }
}

/// The part of a variable whose name is at `at`, and its first token and the one after it. Macros write `(a).x`.
fn access(code: &[Token<'_>], at: usize, name: &str, local: Lookup<'_>) -> (Access, usize, usize) {
    let (mut name, mut path, mut start, mut end) = (name.to_owned(), Vec::new(), at, at + 1);
    while code.text(end) == "::" {
        name.extend(["::", code.text(end + 1)]);
        end += 2;
    }
    let root = match local(&name) {
        Some(local) => Root::Local(local),
        None if name == "this" => Root::This,
        None => Root::Global(name),
    };
    loop {
        match code.text(end) {
            "." if code.text(code.skip_template(end + 2)) != "(" => {
                path.push(Selector::Member(code.text(end + 1).to_owned()));
                end += 2;
            }
            "[" => {
                path.push(match literal(code.text(end + 1)).filter(|_| code.text(end + 2) == "]") {
                    Some(Scalar::Int(index)) => Selector::Index(index as u32),
                    _ => Selector::Computed,
                });
                end = code.skip(end);
            }
            ")" if code.text(start.wrapping_sub(1)) == "(" && code.word(start.wrapping_sub(2)).is_none() => {
                (start, end) = (start - 1, end + 1);
            }
            _ => return (Access { root, path }, start, end),
        }
    }
}

fn call(code: &[Token<'_>], head: [usize; 2], object: Option<Access>, local: Lookup<'_>) -> Call {
    let argument = |part: &[Token<'_>]| {
        let at = part.iter().position(|token| token.text != "(")?;
        let (access, start, end) = access(part, at, part.word(at)?, local);
        (start == 0 && end == part.len()).then_some(access)
    };
    let arguments = code.inside(code.skip_template(head[1] + 1)).list().into_iter().map(argument).collect();
    Call { name: code.text(head[1]).to_owned(), head: head.map(|at| code[at].position), object, arguments }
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

/// Gives globals their namespaces, and turns calls into writes and the fields that methods name into parts of `this`.
pub(crate) fn add_effects_of_calls(Outline { functions, globals, fields, .. }: &mut Outline) {
    let field_names: BTreeSet<_> = fields.keys().map(|(_, name)| name).collect();
    for function in functions.iter_mut() {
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
