//! What a statement assigns itself, and what it calls.

use crate::expression::{Scalar, literal};
use crate::row::Row;
use crate::{Access, Call, Root, Selector, Statement, Token, Write, WriteKind};

pub(crate) const ASSIGNMENTS: [&str; 13] =
    ["=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", "++", "--"];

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
