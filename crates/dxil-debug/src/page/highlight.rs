//! Source text in coloured pieces.

use dxil_source::{File, TokenKind, is_numeric_type, tokens};
use serde::Serialize;

const KEYWORDS: &str = "break case cbuffer class column_major const continue default discard do else enum export \
    false for groupshared if in inline inout namespace operator out precise register return row_major static struct \
    switch template this true typedef typename uniform using void while";

/// The names are classes of the style sheet.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Class {
    Plain,
    Keyword,
    Type,
    Call,
    Number,
    String,
    Comment,
    Directive,
}

/// The pieces of each line.
pub(super) fn highlight(file: &File) -> Vec<Vec<(Class, String)>> {
    let (text, mut lines) = (file.lines.join("\n"), vec![Vec::<(Class, String)>::new()]);
    let mut add = |class: Class, text: &str| {
        for (position, piece) in text.split('\n').enumerate() {
            lines.extend((position > 0).then(Vec::new));
            let line = lines.last_mut().expect("it starts with one");
            match line.last_mut() {
                Some((last, text)) if *last == class => *text += piece,
                _ => line.extend((!piece.is_empty()).then(|| (class, piece.to_owned()))),
            }
        }
    };
    let (mut end, mut is_directive) = (0, false);
    for token in tokens(&text) {
        add(Class::Plain, &text[end..token.offset]);
        end = token.offset + token.text.len();
        let starts_directive = token.starts_line && token.text == "#";
        let class = match token.kind {
            _ if std::mem::replace(&mut is_directive, starts_directive) || starts_directive => Class::Directive,
            TokenKind::Word if is_numeric_type(&token.text) => Class::Type,
            TokenKind::Word if KEYWORDS.split_whitespace().any(|keyword| keyword == token.text) => Class::Keyword,
            TokenKind::Word if text[end..].starts_with('(') => Class::Call,
            TokenKind::Word | TokenKind::Symbol => Class::Plain,
            TokenKind::Number => Class::Number,
            TokenKind::Quoted => Class::String,
            TokenKind::Comment => Class::Comment,
        };
        add(class, &token.text);
    }
    lines
}
