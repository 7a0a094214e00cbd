//! Includes, conditions, macros and `#line`: from files to the tokens that the compiler parsed.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use crate::expression::{Expression, Scalar, literal};
use crate::lexer::Row;
use crate::outline::path_steps;
use crate::{File, MAX_NESTING, Orientation, Position, Source, Token, TokenKind, tokens};

/// How many tokens includes and macros may produce. What comes after is left out.
const MAX_TOKENS: usize = 1 << 23;
/// How many lines `#line` may add to files by skipping them.
const MAX_SKIPPED_LINES: usize = 1 << 22;

/// What the compiler parsed.
#[derive(Default)]
pub(crate) struct Unit<'a> {
    pub tokens: Vec<Token<'a>>,
    /// The sources, then the files that only `#line` names.
    pub files: Vec<File>,
    /// Each `#pragma pack_matrix`, and the first token after it.
    pub packings: Vec<(usize, Orientation)>,
}

struct Macro<'a> {
    parameters: Option<Vec<String>>,
    body: Vec<Token<'a>>,
}

/// One `#if` that has not ended.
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
    spent: usize,
    skipped_lines: usize,
    unit: Unit<'a>,
}

/// The first source is the main file. `defines` are as on the command line: `NAME` or `NAME=VALUE`.
pub(crate) fn preprocess<'a>(sources: &[Source<'a>], defines: &'a [String]) -> Unit<'a> {
    let file = |it: &Source<'_>| File { name: it.name.to_owned(), lines: it.text.lines().map(str::to_owned).collect() };
    let unit = Unit { files: sources.iter().map(file).collect(), ..Unit::default() };
    let (macros, once) = Default::default();
    let mut state = Preprocessor { sources, macros, once, spent: 0, skipped_lines: 0, unit };
    for define in defines {
        let (name, value) = define.split_once('=').unwrap_or((define, "1"));
        state.macros.insert(name.to_owned(), Rc::new(Macro { parameters: None, body: tokens(value).collect() }));
    }
    if !sources.is_empty() {
        state.include(0, 0);
    }
    state.unit
}

impl<'a> Preprocessor<'_, 'a> {
    fn include(&mut self, source: usize, depth: usize) {
        if depth > MAX_NESTING || self.spent > MAX_TOKENS || self.once.contains(&source) {
            return;
        }
        let text = self.sources[source].text;
        let all: Vec<_> = tokens(text).filter(|token| token.kind != TokenKind::Comment).collect();
        self.spent += all.len() + 1;
        let (mut arms, mut code, mut file, mut shift) = (Vec::new(), Vec::new(), source, 0);
        // Where the last `#line` stands, and the number that it gave.
        let mut renumbered = None;
        for line in all.chunk_by(|_, next| !next.starts_line) {
            let is_active = arms.iter().all(|&arm| arm == Arm::Taken);
            if line.text(0) != "#" {
                for token in line.iter().filter(|_| is_active) {
                    let line = token.position.line.wrapping_add(shift);
                    code.push(Token { position: Position { file, line, ..token.position }, ..token.clone() });
                }
                continue;
            }
            self.flush(&mut code);
            let (name, rest) = (line.text(1), line.get(2..).unwrap_or_default());
            match name {
                "if" | "ifdef" | "ifndef" => arms.push(if is_active { self.arm(name, rest) } else { Arm::Done }),
                "elif" | "else" => {
                    let next = arms.pop().map(|arm| if arm == Arm::Waiting { self.arm(name, rest) } else { Arm::Done });
                    arms.extend(next);
                }
                "endif" => _ = arms.pop(),
                _ if !is_active => {}
                "define" => self.define(rest),
                "undef" => _ = self.macros.remove(rest.text(0)),
                "include" => self.find(source, rest).into_iter().for_each(|found| self.include(found, depth + 1)),
                "pragma" => self.pragma(source, rest),
                _ => {
                    let rest = if name == "line" { rest } else { &line[1..] };
                    let Some(Scalar::Int(number)) = literal(rest.text(0)) else { continue };
                    if let Some((start, first)) = renumbered.replace((line[0].offset, number as u32)) {
                        self.copy_lines(&text[start..line[0].offset], file, first);
                    }
                    file = rest.get(1).map_or(file, |name| self.file_named(&unquote(&name.text).replace("\\\\", "\\")));
                    shift = (number as u32).wrapping_sub(line[0].position.line + 1);
                }
            }
        }
        self.flush(&mut code);
        if let Some((start, first)) = renumbered {
            self.copy_lines(&text[start..], file, first);
        }
    }

    fn flush(&mut self, code: &mut Vec<Token<'a>>) {
        let expanded = self.expand(std::mem::take(code), &[], 0);
        self.unit.tokens.extend(expanded);
    }

    fn arm(&mut self, directive: &str, condition: &[Token<'a>]) -> Arm {
        let holds = match directive {
            "else" => true,
            "ifdef" | "ifndef" => self.macros.contains_key(condition.text(0)) == (directive == "ifdef"),
            _ => {
                let (mut plain, mut at) = (Vec::new(), 0);
                while let Some(token) = condition.get(at) {
                    at += 1;
                    if token.text != "defined" {
                        plain.push(token.clone());
                        continue;
                    }
                    let name = condition.text(at + usize::from(condition.text(at) == "("));
                    plain.extend(tokens(if self.macros.contains_key(name) { "1" } else { "0" }));
                    at = condition.skip(at);
                }
                let expression = Expression::of_tokens(&self.expand(plain, &[], 0));
                expression.and_then(|it| it.evaluate(&|_, _| Ok(Scalar::Int(0)))).is_ok_and(Scalar::is_true)
            }
        };
        if holds { Arm::Taken } else { Arm::Waiting }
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

    fn file_named(&mut self, name: &str) -> usize {
        File::find(&self.unit.files, name).unwrap_or_else(|| {
            self.unit.files.push(File { name: name.to_owned(), lines: Vec::new() });
            self.unit.files.len() - 1
        })
    }

    /// Puts the lines after a `#line`, with which `text` starts, where that says they are.
    fn copy_lines(&mut self, text: &str, file: usize, first: u32) {
        let (lines, first) = (&mut self.unit.files[file].lines, first.max(1) as usize - 1);
        self.skipped_lines += first.saturating_sub(lines.len());
        for (line, at) in text.lines().skip(1).zip(first..).filter(|_| self.skipped_lines <= MAX_SKIPPED_LINES) {
            lines.resize(lines.len().max(at + 1), String::new());
            lines[at] = line.to_owned();
        }
    }

    /// Replaces macros, except those that are being replaced already.
    fn expand(&mut self, mut pending: Vec<Token<'a>>, outer: &[String], depth: usize) -> Vec<Token<'a>> {
        // Each active macro, and how many tokens are pending once its replacement has been read.
        let (mut active, mut done) = (Vec::<(String, usize)>::new(), Vec::with_capacity(pending.len()));
        pending.reverse();
        while let Some(token) = pending.pop() {
            active.retain(|&(_, rest)| rest <= pending.len());
            let names = || outer.iter().chain(active.iter().map(|(name, _)| name));
            let is_called = pending.last().is_some_and(|next| next.text == "(");
            let found = self.macros.get(&*token.text).filter(|it| it.parameters.is_none() || is_called);
            let has_room = depth + active.len() < MAX_NESTING && self.spent < MAX_TOKENS;
            let Some(definition) = found.filter(|_| has_room && names().all(|it| *it != token.text)).cloned() else {
                done.push(token);
                continue;
            };
            let arguments = definition.parameters.as_ref().map(|names| arguments(&mut pending, names.len()));
            let names: Vec<_> = names().cloned().collect();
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
            result.extend(piece.into_iter().filter(|_| self.spent < MAX_TOKENS));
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

fn unquote(text: &str) -> &str {
    text.trim_matches(['"', '<', '>'])
}
