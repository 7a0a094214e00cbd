//! Parsing. Text may mention anything before defining it, so the top-level items are found first, and then read in
//! the order in which they depend on each other. Nothing is folded, and what the verifier checks is left to it.

mod attributes;
mod body;
mod constants;
mod cursor;
mod instructions;
mod lexer;
mod metadata;
mod outline;
mod symbols;
mod types;

use std::borrow::Cow;

use dxil_ir::{Attribute, Bodies, Const, Context, DataLayout, Meta, Module};
use foldhash::HashMap;

use crate::Error;
use cursor::Name;
use lexer::{Kind, Token};
use outline::{Item, Outline};

type Result<T> = std::result::Result<T, Error>;

/// Reads a module. Line endings and a byte-order mark make no difference.
pub fn parse(text: &str) -> Result<Module> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let mut parser = Parser { text, tokens: lexer::tokenize(text)?, ..Parser::default() };
    let bodies = parser.module()?;
    Ok(Module { cx: parser.cx, bodies })
}

/// Reads a module from a file's content, as [`decode`] takes it.
pub fn parse_bytes(bytes: &[u8]) -> Result<Module> {
    parse(&decode(bytes)?)
}

/// The text of a file, without its byte-order mark: UTF-8, or UTF-16 as Windows PowerShell redirects it.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    if let Some(units) = bytes.strip_prefix(b"\xFF\xFE") {
        let units: Vec<u16> = units.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
        return Ok(String::from_utf16_lossy(&units).into());
    }
    match str::from_utf8(bytes) {
        Ok(text) => Ok(text.strip_prefix('\u{feff}').unwrap_or(text).into()),
        Err(error) => Err(Error::after(&bytes[..error.valid_up_to()], "the text is not UTF-8")),
    }
}

/// The other files of this module each add the methods for one subject.
#[derive(Default)]
struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    /// The position of the next token.
    at: usize,
    depth: u32,
    cx: Context,
    named_types: HashMap<Cow<'a, str>, types::Definition>,
    /// The address of each variable and function.
    symbols: HashMap<Name<'a>, Const>,
    groups: HashMap<u32, Vec<Attribute>>,
    nodes: HashMap<u32, Meta>,
    function: body::OpenBody<'a>,
}

impl Parser<'_> {
    fn module(&mut self) -> Result<Bodies> {
        self.kind_table();
        let outline = Outline::of(self)?;
        self.each(&outline.targets, Self::target)?;
        self.named_types(&outline.types)?;
        self.each(&outline.groups, Self::attribute_group)?;
        self.each(&outline.comdats, Self::comdat)?;
        self.reserve_nodes(&outline.nodes)?;
        let variables = self.begin_each(&outline.variables, Self::declare_variable)?;
        let functions = self.begin_each(&outline.functions, Self::declare_function)?;
        for (rest, variable) in variables {
            self.whole(rest, |parser| parser.finish_variable(variable))?;
        }
        self.each(&outline.nodes, Self::define_node)?;
        self.named_metadata(&outline.named_metadata)?;
        let mut bodies = Bodies::default();
        for (rest, header) in functions {
            self.whole(rest, |parser| parser.finish_function(header, &mut bodies))?;
        }
        Ok(bodies)
    }

    /// Reads an item, all of which `parse` has to use.
    fn whole<T>(&mut self, item: Item, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.at = item.start;
        let result = parse(self)?;
        if self.at == item.end { Ok(result) } else { Err(self.expected(outline::ANY_ITEM)) }
    }

    fn each(&mut self, items: &[Item], parse: fn(&mut Self) -> Result<()>) -> Result<()> {
        items.iter().try_for_each(|&item| self.whole(item, parse))
    }

    /// Reads the start of each item, and says what is left of it.
    fn begin_each<T>(&mut self, items: &[Item], parse: fn(&mut Self) -> Result<T>) -> Result<Vec<(Item, T)>> {
        let begin = |item: &Item| {
            self.at = item.start;
            parse(self).map(|result| (Item { start: self.at, end: item.end }, result))
        };
        items.iter().map(begin).collect()
    }

    fn target(&mut self) -> Result<()> {
        self.expect_word("target")?;
        let is_triple = self.eat_word("triple");
        if !is_triple && !self.eat_word("datalayout") {
            return Err(self.expected("`triple` or `datalayout`"));
        }
        self.expect(b'=')?;
        match self.string()? {
            triple if is_triple => self.cx.triple = triple.into(),
            layout => self.cx.layout = DataLayout::new(&layout),
        }
        Ok(())
    }

    /// Takes a comma that another operand follows, and not an alignment or attachment.
    fn eat_operand_comma(&mut self) -> bool {
        let following = self.ahead(1);
        following.kind != Kind::MetaName && self.spelling(following) != "align" && self.eat(b',')
    }
}
