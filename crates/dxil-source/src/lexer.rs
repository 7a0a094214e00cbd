//! From text to tokens.

use std::borrow::Cow;

/// A place in the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// Its position in [`Outline::files`](crate::Outline::files).
    pub file: usize,
    /// Counted from one.
    pub line: u32,
    /// In bytes, counted from one.
    pub column: u32,
}

/// The kinds of token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A name or keyword.
    Word,
    /// A number, with its suffix.
    Number,
    /// A string or character, with its quotes.
    Quoted,
    /// An operator, or any other sign.
    Symbol,
    /// A comment of either kind.
    Comment,
}

/// A piece of the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    /// Its kind.
    pub kind: TokenKind,
    /// Its text.
    pub text: Cow<'a, str>,
    /// Where it starts. What a macro expands to is where the macro's name was.
    pub position: Position,
    /// The same in bytes from the start of the text.
    pub offset: usize,
    /// Whether only comments precede it on a line that does not continue another.
    pub starts_line: bool,
}

/// Longer ones come first.
const OPERATORS: [&str; 23] = [
    "<<=", ">>=", "...", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--", "+=", "-=", "*=", "/=", "%=",
    "&=", "|=", "^=", "::", "##",
];

/// The tokens of `text`, which may be anything.
pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let (mut offset, mut line, mut line_start, mut is_fresh) = (0, 1, 0, true);
    std::iter::from_fn(move || {
        loop {
            let (rest, start) = (&text[offset..], offset);
            let (kind, length) = measure(rest, rest.chars().next()?);
            let position = Position { file: 0, line, column: (start - line_start) as u32 + 1 };
            offset += length;
            for (at, _) in rest.as_bytes()[..length].iter().enumerate().filter(|(_, byte)| **byte == b'\n') {
                (line, line_start) = (line + 1, start + at + 1);
            }
            let Some(kind) = kind else {
                is_fresh |= rest.starts_with('\n');
                continue;
            };
            let token = Token { kind, text: rest[..length].into(), position, offset: start, starts_line: is_fresh };
            is_fresh &= kind == TokenKind::Comment;
            return Some(token);
        }
    })
}

/// The kind and length of what `rest` starts with. White space has no kind.
fn measure(rest: &str, first: char) -> (Option<TokenKind>, usize) {
    let until = |ends: fn(char) -> bool| rest.find(ends).unwrap_or(rest.len());
    let (kind, length) = match (first, rest.as_bytes().get(1)) {
        _ if first.is_whitespace() => return (None, first.len_utf8()),
        ('\\', Some(b'\n')) => return (None, 2),
        ('\\', Some(b'\r')) if rest[2..].starts_with('\n') => return (None, 3),
        ('/', Some(b'/')) => (TokenKind::Comment, until(|it| it == '\n')),
        ('/', Some(b'*')) => (TokenKind::Comment, rest[2..].find("*/").map_or(rest.len(), |end| end + 4)),
        ('0'..='9', _) | ('.', Some(b'0'..=b'9')) => (TokenKind::Number, number(rest)),
        ('"' | '\'', _) => (TokenKind::Quoted, quoted(rest, first)),
        _ if first == '_' || first.is_alphabetic() => (TokenKind::Word, until(|it| it != '_' && !it.is_alphanumeric())),
        _ => (
            TokenKind::Symbol,
            OPERATORS.iter().find(|it| rest.starts_with(**it)).map_or(first.len_utf8(), |it| it.len()),
        ),
    };
    (Some(kind), length)
}

fn number(rest: &str) -> usize {
    let (bytes, is_hex) = (rest.as_bytes(), rest.starts_with("0x") || rest.starts_with("0X"));
    let goes_on = |&at: &usize| match bytes[at] {
        b'+' | b'-' => !is_hex && bytes[at - 1].eq_ignore_ascii_case(&b'e'),
        byte => byte == b'.' || byte.is_ascii_alphanumeric(),
    };
    1 + (1..bytes.len()).take_while(goes_on).count()
}

/// A quote that is not closed ends with its line.
fn quoted(rest: &str, quote: char) -> usize {
    let mut characters = rest.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            '\n' => return at,
            _ if character == quote => return at + 1,
            _ => {}
        }
    }
    rest.len()
}

impl Token<'_> {
    /// How it changes the number of open brackets.
    pub(crate) fn bracket_step(&self) -> isize {
        match &*self.text {
            "(" | "[" | "{" => 1,
            ")" | "]" | "}" => -1,
            _ => 0,
        }
    }
}
