//! Finding the way in a row of tokens: over brackets, lists and templates.

use crate::{Token, TokenKind};

/// Questions about a row of tokens. None minds an index past the end.
pub(crate) trait Row<'a> {
    /// The text of a token; empty past the end.
    fn text(&self, at: usize) -> &str;
    /// The same, if it is a word.
    fn word(&self, at: usize) -> Option<&str>;
    /// The index after the token at `at`, or after its closing bracket if it is an opening one.
    fn skip(&self, at: usize) -> usize;
    /// The first index from `at` on, outside brackets, that has one of these texts; or else the length.
    fn find(&self, at: usize, wanted: &[&str]) -> usize;
    /// What is inside the bracket at `at`.
    fn inside(&self, at: usize) -> &[Token<'a>];
    /// The parts between the commas that are outside brackets.
    fn list(&self) -> Vec<&[Token<'a>]>;
    /// The index after the arguments of a template, if those start at `at`; or else `at`.
    fn skip_template(&self, at: usize) -> usize;
}

impl<'a> Row<'a> for [Token<'a>] {
    fn text(&self, at: usize) -> &str {
        self.get(at).map_or("", |token| &token.text)
    }

    fn word(&self, at: usize) -> Option<&str> {
        self.get(at).filter(|token| token.kind == TokenKind::Word).map(|token| &*token.text)
    }

    fn skip(&self, at: usize) -> usize {
        let mut depth = 0usize;
        let closes = |&at: &usize| {
            depth = depth.saturating_add_signed(self[at].bracket_step());
            depth == 0
        };
        (at..self.len()).find(closes).map_or(self.len(), |end| end + 1)
    }

    fn find(&self, mut at: usize, wanted: &[&str]) -> usize {
        while at < self.len() && !wanted.contains(&self.text(at)) {
            at = self.skip(at);
        }
        at.min(self.len())
    }

    fn inside(&self, at: usize) -> &[Token<'a>] {
        self.get(at + 1..self.skip(at).saturating_sub(1)).unwrap_or_default()
    }

    fn list(&self) -> Vec<&[Token<'a>]> {
        let (mut parts, mut start, mut at) = (Vec::new(), 0, 0);
        while at < self.len() {
            if self.text(at) == "," {
                parts.push(&self[start..at]);
                start = at + 1;
            }
            at = if matches!(self.text(at), "vector" | "matrix") { self.skip_template(at + 1) } else { self.skip(at) };
        }
        parts.extend((!self.is_empty()).then(|| &self[start..]));
        parts
    }

    fn skip_template(&self, start: usize) -> usize {
        let (mut at, mut depth) = (start, 0);
        while at < self.len() && self.text(start) == "<" {
            match self.text(at) {
                "<" => depth += 1,
                ">" => depth -= 1,
                ">>" => depth -= 2,
                ";" | ")" | "=" | "?" | "&&" | "||" | "{" => break,
                _ => {}
            }
            at = self.skip(at);
            if depth <= 0 {
                return at;
            }
        }
        start
    }
}
