//! What stands outside functions: their heads, structs, namespaces, aliases and global variables.

use std::ops::Range;

use dxil_ir::limits;

use crate::declarations::{Declaration, Packing};
use crate::preprocessor::Unit;
use crate::row::Row;
use crate::{Orientation, Outline, Position, Token, effects, statements};

struct Reader<'t, 'a> {
    tokens: &'t [Token<'a>],
    packings: &'t [(usize, Orientation)],
    packing: Packing,
    /// The namespaces that are open, as in `A::B::`.
    namespace: String,
    outline: Outline,
}

pub(crate) fn outline(Unit { tokens, files, packings, mut doubts }: Unit<'_>) -> Outline {
    let outline = Outline { files, is_doubtful: !doubts.is_empty(), ..Outline::default() };
    let (packing, namespace) = Default::default();
    let mut reader = Reader { tokens: &tokens, packings: &packings, packing, namespace, outline };
    reader.items(0..tokens.len(), None, 0);
    effects::add_effects_of_calls(&mut reader.outline);
    doubts.sort_unstable();
    let next_doubt = |from: Position| doubts.get(doubts.partition_point(|&doubt| doubt < from));
    reader.outline.functions.retain(|function| {
        next_doubt(function.position).zip(function.statements.last()).is_none_or(|(&doubt, end)| doubt > end.start)
    });
    reader.outline
}

impl Reader<'_, '_> {
    /// Reads what is in a file or namespace, or in the struct `owner`.
    fn items(&mut self, range: Range<usize>, owner: Option<&str>, depth: usize) {
        let (tokens, mut at) = (&self.tokens[..range.end], range.start);
        while at < range.end && depth < limits::HLSL_NESTING {
            let passed = self.packings.partition_point(|&(first, _)| first <= at);
            self.packing.pragma = self.packings[..passed].last().map(|&(_, orientation)| orientation);
            if tokens.text(at) == "template" {
                at = tokens.skip_template(at + 1);
                continue;
            }
            let brace = tokens.find(at, &[";", "{"]);
            let (head, end) = (&tokens[at..brace], tokens.skip(brace));
            let has_body = tokens.text(brace) == "{";
            let is_initialized = head.find(0, &["="]) < head.find(0, &["operator"]);
            let keyword = head.find(0, &["struct", "class", "namespace"]);
            if !has_body || is_initialized {
                self.declaration(head, owner);
            } else if let Some((name, parameters)) = function_head(head) {
                let is_method = owner.is_some() || self.outline.types.contains(qualifier(head, name));
                let mut function =
                    statements::read(&tokens[at + name..end], parameters - name, brace - at - name, &self.packing);
                function.is_method = is_method;
                function.namespace = match qualifier(head, name) {
                    "" => self.namespace.clone(),
                    inner => format!("{}{inner}::", self.namespace),
                };
                self.outline.functions.push(function);
            } else if keyword < head.len() {
                let name = (keyword + 1..head.find(keyword, &[":"])).rev().find(|&at| head.text(at + 1) != "]");
                let name = name.and_then(|at| head.word(at)).or(tokens.word(end)).unwrap_or_default();
                let owner = (head.text(keyword) != "namespace").then_some(name);
                self.outline.types.extend(owner.map(str::to_owned));
                let outer = self.namespace.len();
                if owner.is_none() && head.word(keyword + 1).is_some() {
                    self.namespace.extend([name, "::"]);
                }
                self.items(brace + 1..(end - 1).max(brace + 1), owner, depth + 1);
                self.namespace.truncate(outer);
            }
            at = end.max(at + 1);
        }
    }

    fn declaration(&mut self, tokens: &[Token<'_>], owner: Option<&str>) {
        // `using Name = Type` has a declaration's modifiers at its end.
        if tokens.text(0) == "using" && tokens.text(2) == "=" {
            let stated = tokens.iter().find_map(|token| Orientation::named(&token.text));
            return self.alias(tokens.text(1), stated.or(self.packing.pragma));
        }
        let Some(declaration) = Declaration::parse(tokens) else { return };
        let orientation = declaration.orientation(&self.packing);
        for name in declaration.declarators.iter().map(|declarator| declarator.text(0)) {
            match owner {
                _ if declaration.has("typedef") => self.alias(name, orientation),
                Some(owner) if !declaration.has("static") => {
                    self.outline.fields.insert((owner.to_owned(), name.to_owned()), orientation);
                }
                _ => _ = self.outline.globals.insert(self.namespace.clone() + name, orientation),
            }
        }
    }

    fn alias(&mut self, name: &str, orientation: Option<Orientation>) {
        self.outline.types.insert(name.to_owned());
        self.packing.aliases.extend(orientation.map(|orientation| (name.to_owned(), orientation)));
    }
}

/// Where a function's name and parameters are. Attributes are in brackets, and `register(b0)` follows a colon.
fn function_head(head: &[Token<'_>]) -> Option<(usize, usize)> {
    let (head, operator) = (&head[..head.find(0, &[":"])], head.find(0, &["operator"]));
    let is_operator = operator < head.len();
    let parameters = head.find(if is_operator { head.skip(operator + 1) } else { 0 }, &["("]);
    let name = if is_operator { operator } else { head.find(0, &["<", "("]).checked_sub(1)? };
    // The first `<` may belong to the type of the result.
    let name = if head.word(parameters.wrapping_sub(1)).is_some() && !is_operator { parameters - 1 } else { name };
    (parameters < head.len() && head.word(name).is_some()).then_some((name, parameters))
}

/// The `S` of `S::name`.
fn qualifier<'t>(head: &'t [Token<'_>], name: usize) -> &'t str {
    if head.text(name.wrapping_sub(1)) == "::" { head.text(name.wrapping_sub(2)) } else { "" }
}
