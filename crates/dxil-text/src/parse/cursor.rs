//! Reading tokens, and saying what is wrong with them.

use std::borrow::Cow;
use std::str::FromStr;

use dxil_ir::limits::NESTING;

use super::lexer::{Kind, Token, unescape};
use super::{Parser, Result};
use crate::Error;

/// How much of a token a message quotes.
const QUOTED_CHARACTERS: usize = 80;

/// What follows a sigil or precedes a label's colon.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Name<'a> {
    Number(u32),
    Text(Cow<'a, str>),
}

impl<'a> Parser<'a> {
    #[inline]
    pub(super) fn peek(&self) -> Token {
        self.ahead(0)
    }

    #[inline]
    pub(super) fn ahead(&self, distance: usize) -> Token {
        self.tokens[(self.at + distance).min(self.tokens.len() - 1)]
    }

    #[inline]
    pub(super) fn next(&mut self) -> Token {
        let token = self.peek();
        self.at += 1;
        token
    }

    #[inline]
    pub(super) fn spelling(&self, token: Token) -> &'a str {
        &self.text[token.start as usize..token.end as usize]
    }

    #[inline]
    pub(super) fn sees(&self, mark: u8) -> bool {
        self.peek().kind == Kind::Punctuation(mark)
    }

    #[inline]
    pub(super) fn eat(&mut self, mark: u8) -> bool {
        let found = self.sees(mark);
        self.at += usize::from(found);
        found
    }

    #[inline]
    pub(super) fn expect(&mut self, mark: u8) -> Result<()> {
        if self.eat(mark) { Ok(()) } else { Err(self.expected(&format!("`{}`", char::from(mark)))) }
    }

    pub(super) fn token(&mut self, kind: Kind, what: &str) -> Result<Token> {
        if self.peek().kind == kind { Ok(self.next()) } else { Err(self.expected(what)) }
    }

    /// Takes the next token if it is a word that `meaning` knows.
    #[inline]
    pub(super) fn keyword<T>(&mut self, meaning: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let token = Some(self.peek()).filter(|token| token.kind == Kind::Word)?;
        meaning(self.spelling(token)).inspect(|_| self.at += 1)
    }

    #[inline]
    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        self.keyword(|found| (found == word).then_some(())).is_some()
    }

    pub(super) fn expect_word(&mut self, word: &str) -> Result<()> {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    /// A whole number that fits `T`.
    pub(super) fn number<T: FromStr>(&mut self) -> Result<T> {
        let token = self.token(Kind::Number, "a number")?;
        self.number_in(token, self.spelling(token))
    }

    /// The number of `!5` or `#5`.
    pub(super) fn number_after_sigil(&self, token: Token) -> Result<u32> {
        self.number_in(token, &self.spelling(token)[1..])
    }

    fn number_in<T: FromStr>(&self, token: Token, digits: &str) -> Result<T> {
        digits.parse().map_err(|_| self.about(token, "is not a whole number in the range allowed here"))
    }

    pub(super) fn bytes(&mut self) -> Result<Cow<'a, [u8]>> {
        let token = self.token(Kind::String, "a string")?;
        Ok(unescape(self.spelling(token)))
    }

    pub(super) fn string(&mut self) -> Result<Cow<'a, str>> {
        let token = self.token(Kind::String, "a string")?;
        self.text_in(token, self.spelling(token))
    }

    #[inline]
    pub(super) fn name(&self, token: Token) -> Result<Name<'a>> {
        let bare = self.bare(token);
        if bare.bytes().all(|byte| byte.is_ascii_digit()) {
            self.number_in(token, bare).map(Name::Number)
        } else {
            self.text_in(token, bare).map(Name::Text)
        }
    }

    /// A name as text, even if it is a number.
    pub(super) fn text_of(&self, token: Token) -> Result<Cow<'a, str>> {
        self.text_in(token, self.bare(token))
    }

    /// A token without its sigil or colon.
    #[inline]
    pub(super) fn bare(&self, token: Token) -> &'a str {
        let spelling = self.spelling(token);
        if token.kind == Kind::Label { &spelling[..spelling.len() - 1] } else { &spelling[1..] }
    }

    fn text_in(&self, token: Token, spelling: &'a str) -> Result<Cow<'a, str>> {
        if !spelling.as_bytes().contains(&b'\\') {
            return Ok(spelling.trim_matches('"').into());
        }
        String::from_utf8(unescape(spelling).into_owned())
            .map(Cow::Owned)
            .map_err(|_| self.about(token, "is not UTF-8"))
    }

    /// Items between commas, up to and including `close`.
    #[inline]
    pub(super) fn list(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        if self.eat(close) {
            return Ok(());
        }
        loop {
            item(self)?;
            if self.eat(close) {
                return Ok(());
            }
            if !self.eat(b',') {
                return Err(self.expected(&format!("`,` or `{}`", char::from(close))));
            }
        }
    }

    /// What a [`list`](Self::list) holds.
    pub(super) fn collect<T>(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.list(close, |parser| item(parser).map(|item| items.push(item)))?;
        Ok(items)
    }

    /// Every recursion goes through here. The deepest constant may still hold the deepest type.
    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth > 2 * NESTING {
            return Err(self.too_deep());
        }
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    #[cold]
    pub(super) fn too_deep(&self) -> Error {
        self.error(self.peek(), format!("this is nested more than {NESTING} levels deep"))
    }

    #[cold]
    pub(super) fn error(&self, token: Token, cause: impl Into<String>) -> Error {
        Error::after(&self.text.as_bytes()[..token.start as usize], cause)
    }

    /// An error whose sentence starts with the token.
    #[cold]
    pub(super) fn about(&self, token: Token, predicate: &str) -> Error {
        self.error(token, format!("{} {predicate}", self.quote(token)))
    }

    #[cold]
    pub(super) fn expected(&self, what: &str) -> Error {
        self.error(self.peek(), format!("expected {what}, found {}", self.quote(self.peek())))
    }

    fn quote(&self, token: Token) -> String {
        match token.kind {
            Kind::End => "the end of the text".into(),
            _ => format!("`{:.QUOTED_CHARACTERS$}`", self.spelling(token).replace(char::is_control, "?")),
        }
    }
}
