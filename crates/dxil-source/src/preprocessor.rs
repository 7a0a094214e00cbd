//! Includes, conditions and macros: from files to the tokens that the compiler parsed.
//!
//! `#line` changes nothing, since DXC's debug information counts the lines that a file really has.
//!
//! Some conditions only the compiler could decide, such as `#if __has_include("a.h")`. Their places are *doubts*, and
//! so are those of the macros that they define.

use std::rc::Rc;

use dxil_ir::limits;
use foldhash::{HashMap, HashSet};

use crate::expression::{Expression, Scalar};
use crate::outline::path_steps;
use crate::row::Row;
use crate::{File, Orientation, Position, Source, Token, TokenKind, tokens};

/// How the names start that DXC defines, and whose values a shader does not record.
const BUILT_IN: &str = "__BASE_FILE__ __BYTE_ORDER__ __COUNTER__ __DATE__ __DBL_ __DECIMAL_DIG__ __DXC_VERSION_ \
    __FAST_MATH__ __FILE__ __FLT_ __GNUC_ __GXX_ __INCLUDE_LEVEL__ __LINE__ __LITTLE_ENDIAN__ __ORDER_ __TIME__ \
    __TIMESTAMP__ __VERSION__ __clang_ __has_ __is_identifier __llvm__";

/// What the compiler parsed.
#[derive(Default)]
pub(crate) struct Unit<'a> {
    pub tokens: Vec<Token<'a>>,
    pub files: Vec<File>,
    /// Each `#pragma pack_matrix`, and the first token after it.
    pub packings: Vec<(usize, Orientation)>,
    /// Where the compiler may have read something else.
    pub doubts: Vec<Position>,
}

struct Macro<'a> {
    parameters: Option<Vec<String>>,
    body: Vec<Token<'a>>,
}

/// One `#if` that has not ended.
#[derive(Clone, Copy)]
struct Condition {
    arm: Arm,
    /// Whether the compiler may have taken another arm, of this or of one around it.
    is_doubtful: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Arm {
    Taken,
    Waiting,
    Done,
}

struct Preprocessor<'s, 'a> {
    sources: &'s [Source<'a>],
    macros: HashMap<String, Rc<Macro<'a>>>,
    once: HashSet<usize>,
    /// How many tokens includes and macros have produced, and may. What comes after is left out.
    spent: usize,
    allowance: usize,
    /// The macros that a doubtful condition defines or removes, and the files that were searched for such.
    doubted: HashSet<String>,
    searched: HashSet<usize>,
    unit: Unit<'a>,
}

/// The first source is the main file. `defines` are as on the command line: `NAME` or `NAME=VALUE`.
pub(crate) fn preprocess<'a>(sources: &[Source<'a>], defines: &'a [String]) -> Unit<'a> {
    let file = |it: &Source<'_>| File { name: it.name.to_owned(), lines: it.text.lines().map(str::to_owned).collect() };
    let unit = Unit { files: sources.iter().map(file).collect(), ..Unit::default() };
    let (macros, once, doubted, searched) = Default::default();
    let bytes: usize = sources.iter().map(|source| source.text.len()).sum();
    let allowance = bytes.saturating_mul(limits::HLSL_EXPANSION).clamp(limits::FEW_HLSL_TOKENS, limits::HLSL_TOKENS);
    let mut state = Preprocessor { sources, macros, once, spent: 0, allowance, doubted, searched, unit };
    for define in defines {
        let (name, value) = define.split_once('=').unwrap_or((define, "1"));
        state.macros.insert(name.to_owned(), Rc::new(Macro { parameters: None, body: tokens(value).collect() }));
    }
    if !sources.is_empty() {
        state.include(0, Condition { arm: Arm::Taken, is_doubtful: false }, 0);
    }
    state.unit.leave_out_deep_brackets();
    state.unit
}

impl Unit<'_> {
    /// No compiler has taken such a text, and each bracket costs a search for its partner.
    fn leave_out_deep_brackets(&mut self) {
        let mut depth = 0_usize;
        let is_too_deep = |token: &Token<'_>| {
            depth = depth.saturating_add_signed(token.bracket_step());
            depth > limits::HLSL_NESTING
        };
        if let Some(end) = self.tokens.iter().position(is_too_deep) {
            self.doubts.push(self.tokens[end].position);
            self.tokens.truncate(end);
        }
    }
}

impl<'a> Preprocessor<'_, 'a> {
    fn include(&mut self, file: usize, outer: Condition, depth: usize) {
        let is_done = self.once.contains(&file) || outer.arm != Arm::Taken && !self.searched.insert(file);
        if depth > limits::HLSL_NESTING || self.spent > self.allowance || is_done {
            return;
        }
        let placed = |token: Token<'a>| Token { position: Position { file, ..token.position }, ..token };
        let all = tokens(self.sources[file].text).filter(|token| token.kind != TokenKind::Comment);
        let all: Vec<_> = all.map(placed).collect();
        self.spent += all.len() + 1;
        let (mut conditions, mut code) = (Vec::new(), Vec::new());
        for line in all.chunk_by(|_, next| !next.starts_line) {
            let inner: Condition = conditions.last().copied().unwrap_or(outer);
            let is_active = inner.arm == Arm::Taken;
            if line.text(0) != "#" {
                code.extend(line.iter().filter(|_| is_active).cloned());
                continue;
            }
            self.flush(&mut code);
            let (name, rest) = (line.text(1), line.get(2..).unwrap_or_default());
            if inner.is_doubtful && matches!(name, "define" | "undef") {
                self.doubted.insert(rest.text(0).to_owned());
            }
            match name {
                "if" | "ifdef" | "ifndef" => conditions.push(self.next_arm(inner, Arm::Taken, line)),
                "elif" | "else" => {
                    let next = conditions.pop().map(|last| self.next_arm(last, Arm::Waiting, line));
                    conditions.extend(next);
                }
                "endif" => _ = conditions.pop(),
                "include" if is_active || inner.is_doubtful => {
                    let (known, found) = (self.unit.doubts.len(), self.find(file, rest));
                    found.into_iter().for_each(|found| self.include(found, inner, depth + 1));
                    if self.unit.doubts.len() > known || is_active && found.is_none() {
                        self.unit.doubts.push(line[0].position);
                    }
                }
                _ if !is_active => {}
                "define" => self.define(rest),
                "undef" => _ = self.macros.remove(rest.text(0)),
                "pragma" => self.pragma(file, rest),
                _ => {}
            }
        }
        self.flush(&mut code);
    }

    fn flush(&mut self, code: &mut Vec<Token<'a>>) {
        let expanded = self.expand(std::mem::take(code), &[], 0);
        self.unit.tokens.extend(expanded);
    }

    /// The arm that a directive opens. It is tested only if the one before it, or around it, is `ready`.
    fn next_arm(&mut self, before: Condition, ready: Arm, line: &[Token<'a>]) -> Condition {
        if before.arm != ready {
            return Condition { arm: Arm::Done, ..before };
        }
        let known = self.unit.doubts.len();
        let holds = self.holds(line.text(1), line.get(2..).unwrap_or_default());
        self.unit.doubts.extend(holds.is_none().then_some(line[0].position));
        let arm = if holds == Some(true) { Arm::Taken } else { Arm::Waiting };
        Condition { arm, is_doubtful: before.is_doubtful || self.unit.doubts.len() > known }
    }

    /// Whether a condition holds, if that can be told.
    fn holds(&mut self, directive: &str, condition: &[Token<'a>]) -> Option<bool> {
        match directive {
            "else" => return Some(true),
            "ifdef" | "ifndef" => return Some(self.is_defined(condition.text(0))? == (directive == "ifdef")),
            _ => {}
        }
        let (mut plain, mut at) = (Vec::new(), 0);
        while let Some(token) = condition.get(at) {
            at += 1;
            if token.text != "defined" {
                plain.push(token.clone());
                continue;
            }
            let name = condition.text(at + usize::from(condition.text(at) == "("));
            plain.extend(tokens(if self.is_defined(name)? { "1" } else { "0" }));
            at = condition.skip(at);
        }
        let expression = Expression::of_tokens(&self.expand(plain, &[], 0)).ok()?;
        let value =
            expression.evaluate(&|name, _| (!is_built_in(name)).then_some(Scalar::Int(0)).ok_or_else(String::new));
        value.ok().map(Scalar::is_true)
    }

    fn is_defined(&self, name: &str) -> Option<bool> {
        let is_defined = self.macros.contains_key(name) || name.starts_with("__DXC_VERSION_");
        (!self.doubted.contains(name) && (is_defined || !is_built_in(name))).then_some(is_defined)
    }

    fn define(&mut self, line: &[Token<'a>]) {
        let Some(name) = line.first() else { return };
        let has_parameters = line.get(1).is_some_and(|it| it.text == "(" && it.offset == name.offset + name.text.len());
        let parameter = |part: &[Token<'_>]| part.word(0).unwrap_or("__VA_ARGS__").to_owned();
        let parameters = has_parameters.then(|| line.inside(1).list().into_iter().map(parameter).collect());
        let body = line[if has_parameters { line.skip(1) } else { 1 }..].to_vec();
        self.macros.insert(name.text.to_string(), Rc::new(Macro { parameters, body }));
    }

    fn pragma(&mut self, source: usize, line: &[Token<'a>]) {
        match line.text(0) {
            "once" => _ = self.once.insert(source),
            "pack_matrix" => {
                self.unit.packings.extend(Orientation::named(line.text(2)).map(|it| (self.unit.tokens.len(), it)))
            }
            _ => {}
        }
    }

    /// The source that an `#include` means. The search path is not known, so of those whose names end alike it is
    /// the one nearest to the including file.
    fn find(&mut self, from: usize, line: &[Token<'a>]) -> Option<usize> {
        let line = if line.word(0).is_some() { &self.expand(line.to_vec(), &[], 0) } else { line };
        let name: String = line.iter().map(|token| &*token.text).collect();
        let wanted = || path_steps(unquote(&name)).rev().take_while(|&step| step != "..");
        let fits = |&source: &usize| path_steps(self.sources[source].name).rev().take(wanted().count()).eq(wanted());
        let nearness = |&source: &usize| {
            let [own, other] = [from, source].map(|it| path_steps(self.sources[it].name));
            let shared = own.zip(other.clone()).take_while(|(own, other)| own == other).count();
            (source != from, shared, std::cmp::Reverse(other.count()))
        };
        (0..self.sources.len()).filter(fits).max_by_key(nearness)
    }

    /// Replaces macros, except those that are being replaced already.
    fn expand(&mut self, mut pending: Vec<Token<'a>>, outer: &[String], depth: usize) -> Vec<Token<'a>> {
        // Each active macro, and how many tokens are pending once its replacement has been read.
        let (mut active, mut done) = (Vec::<(String, usize)>::new(), Vec::with_capacity(pending.len()));
        pending.reverse();
        while let Some(token) = pending.pop() {
            active.retain(|&(_, rest)| rest <= pending.len());
            self.unit.doubts.extend(self.doubted.contains(&*token.text).then_some(token.position));
            let names = || outer.iter().chain(active.iter().map(|(name, _)| name));
            let is_called = pending.last().is_some_and(|next| next.text == "(");
            let found = self.macros.get(&*token.text).filter(|it| it.parameters.is_none() || is_called);
            let has_room = depth + active.len() < limits::HLSL_NESTING && self.spent < self.allowance;
            let Some(definition) = found.filter(|_| has_room && names().all(|it| *it != token.text)).cloned() else {
                done.push(token);
                continue;
            };
            let arguments = definition.parameters.as_ref().map(|names| arguments(&mut pending, names.len()));
            let names: Vec<_> = names().cloned().collect();
            // Each level of nested calls holds several copies of its arguments.
            self.spent += names.len() / 8 + 4 * arguments.iter().flatten().map(Vec::len).sum::<usize>();
            let replacement = self.substitute(&definition, &arguments.unwrap_or_default(), &names, depth);
            active.retain(|&(_, rest)| rest <= pending.len());
            active.push((token.text.to_string(), pending.len()));
            pending.extend(replacement.into_iter().rev().map(|it| Token { position: token.position, ..it }));
        }
        done
    }

    fn substitute(
        &mut self,
        Macro { parameters, body }: &Macro<'a>,
        arguments: &[Vec<Token<'a>>],
        active: &[String],
        depth: usize,
    ) -> Vec<Token<'a>> {
        let (mut result, mut can_paste) = (Vec::<Token<'a>>::new(), false);
        for (at, token) in body.iter().enumerate().filter(|(_, token)| !matches!(&*token.text, "#" | "##")) {
            let before = body.text(at.wrapping_sub(1));
            let argument = parameters.iter().flatten().zip(arguments).find(|(name, _)| **name == token.text);
            let mut piece = match argument {
                None => vec![token.clone()],
                Some(_) if before == "#" => tokens("\"\"").collect(),
                Some((_, argument)) if before == "##" || body.text(at + 1) == "##" => argument.clone(),
                Some((_, argument)) => self.expand(argument.clone(), active, depth + 1),
            };
            self.spent += piece.iter().map(|token| 1 + token.text.len() / 16).sum::<usize>() + 1;
            let is_pasted = before == "##" && can_paste;
            can_paste = is_pasted || !piece.is_empty();
            if let Some(last) = result.last_mut().filter(|last| is_pasted && !piece.is_empty() && last.text != ",") {
                *last.text.to_mut() += &piece.remove(0).text;
            }
            result.extend(piece.into_iter().filter(|_| self.spent < self.allowance));
        }
        result
    }
}

/// Takes a macro's arguments, with their parentheses, off the stack. The last one gets any that are too many.
fn arguments<'a>(pending: &mut Vec<Token<'a>>, count: usize) -> Vec<Vec<Token<'a>>> {
    let (mut arguments, mut current, mut depth) = (vec![Vec::new(); count.max(1)], 0, 0);
    pending.pop();
    while let Some(token) = pending.pop().filter(|token| depth > 0 || token.text != ")") {
        depth += i32::from(token.text == "(") - i32::from(token.text == ")");
        if token.text == "," && depth == 0 && current + 1 < count {
            current += 1;
        } else {
            arguments[current].push(token);
        }
    }
    arguments
}

fn is_built_in(name: &str) -> bool {
    BUILT_IN.split_whitespace().any(|start| name.starts_with(start))
}

fn unquote(text: &str) -> &str {
    text.trim_matches(['"', '<', '>'])
}
