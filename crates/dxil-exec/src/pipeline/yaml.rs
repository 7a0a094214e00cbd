//! YAML as LLVM reads it: a tree whose nodes know their place, with typed reads that explain their failures.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use granit_parser::{Event, Marker, Parser};

/// A place in a pipeline file, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

/// What is wrong with a pipeline file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct FileError {
    /// Where.
    pub place: Place,
    /// What.
    pub cause: String,
}

pub(super) type Result<T> = std::result::Result<T, FileError>;

impl Place {
    pub(super) const START: Self = Self { line: 1, column: 1 };

    pub(super) fn error(self, cause: impl Display) -> FileError {
        FileError { place: self, cause: cause.to_string() }
    }
}

impl From<&Marker> for Place {
    fn from(marker: &Marker) -> Self {
        Self { line: marker.line(), column: marker.col() + 1 }
    }
}

impl Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.line, self.column)
    }
}

pub(super) struct Node {
    pub place: Place,
    content: Content,
}

enum Content {
    Scalar(Box<str>),
    List(Vec<Node>),
    /// Keys and values in turn.
    Map(Vec<Node>),
}

/// A mapping whose keys are all known and distinct.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    pub place: Place,
    entries: &'a [[Node; 2]],
}

/// Reads the first document.
pub(super) fn parse(text: &str) -> Result<Node> {
    let text = standardize(text);
    let mut open: Vec<(Place, Vec<Node>)> = Vec::new();
    for event in Parser::new_from_str(&text) {
        let (event, span) =
            event.map_err(|error| Place::from(error.marker()).error(format_args!("not YAML: {}", error.info())))?;
        let place = Place::from(&span.start);
        let node = match event {
            Event::Scalar { value, .. } => Node { place, content: Content::Scalar(value.into()) },
            Event::SequenceStart { .. } | Event::MappingStart { .. } => {
                open.push((place, Vec::new()));
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some((place, nodes)) = open.pop() else { continue };
                let is_map = matches!(event, Event::MappingEnd { .. });
                Node { place, content: if is_map { Content::Map(nodes) } else { Content::List(nodes) } }
            }
            Event::Alias { .. } => return Err(place.error("pipeline files have no aliases; write the value out")),
            _ => continue,
        };
        match open.last_mut() {
            Some((_, siblings)) => siblings.push(node),
            None => return Ok(node),
        }
    }
    Err(Place::START.error("the file is empty"))
}

/// LLVM also takes tabs in indentation and doubled commas, and files rely on both. Every character keeps its place.
fn standardize(text: &str) -> String {
    let mut follows_comma = false;
    let standard = |character: char| {
        let is_repeat = character == ',' && follows_comma;
        follows_comma = character == ',' || follows_comma && matches!(character, ' ' | '\t');
        if is_repeat || character == '\t' { ' ' } else { character }
    };
    text.chars().map(standard).collect()
}

impl Node {
    pub fn error(&self, cause: impl Display) -> FileError {
        self.place.error(cause)
    }

    fn expected(&self, what: impl Display) -> FileError {
        match &self.content {
            _ if self.is_null() => self.error(format_args!("expected {what}, found nothing")),
            Content::Scalar(text) => self.error(format_args!("expected {what}, found '{text}'")),
            Content::List(_) => self.error(format_args!("expected {what}, found a list")),
            Content::Map(_) => self.error(format_args!("expected {what}, found keys and values")),
        }
    }

    fn is_null(&self) -> bool {
        matches!(&self.content, Content::Scalar(text) if matches!(&**text, "" | "~"))
    }

    /// Converts a scalar, which is to be `what`.
    pub fn scalar<'a, T>(&'a self, what: impl Display, convert: impl FnOnce(&'a str) -> Option<T>) -> Result<T> {
        let Content::Scalar(text) = &self.content else { return Err(self.expected(what)) };
        convert(text).ok_or_else(|| self.expected(what))
    }

    pub fn name(&self) -> Result<&str> {
        self.scalar("a name", |text| (!self.is_null()).then_some(text))
    }

    pub fn list(&self) -> Result<&[Node]> {
        match &self.content {
            Content::List(items) => Ok(items),
            _ if self.is_null() => Ok(&[]),
            _ => Err(self.expected("a list")),
        }
    }

    /// A list of exactly `N` items.
    pub fn array<T, const N: usize>(&self, read: impl FnMut(&Node) -> Result<T>) -> Result<[T; N]> {
        let items = self.list()?.iter().map(read).collect::<Result<Vec<_>>>()?;
        items.try_into().map_err(|items: Vec<T>| self.error(format_args!("expected {N} values, found {}", items.len())))
    }

    /// A mapping with no other keys than `known`.
    pub fn fields(&self, known: &[&str]) -> Result<Fields<'_>> {
        let entries = match &self.content {
            Content::Map(nodes) => nodes.as_chunks().0,
            _ if self.is_null() => &[],
            _ => return Err(self.expected(format_args!("keys such as '{}'", known[0]))),
        };
        let mut seen = vec![false; known.len()];
        for [key, _] in entries {
            if std::mem::replace(&mut seen[key.find("key", known.iter().copied())?], true) {
                return Err(key.error(format_args!("'{}' is given twice", key.name()?)));
            }
        }
        Ok(Fields { place: self.place, entries })
    }

    /// The position of this name among `names`, each of which is a `what`.
    pub fn find<'a>(&self, what: &str, names: impl Iterator<Item = &'a str> + Clone) -> Result<usize> {
        let name = self.name()?;
        names.clone().position(|known| known == name).ok_or_else(|| {
            let likeness = |known: &str| strsim::jaro_winkler(&name.to_lowercase(), &known.to_lowercase());
            let advice = match names.clone().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
                Some(nearest) if likeness(nearest) > 0.8 => format!("did you mean '{nearest}'?"),
                Some(_) => format!("expected one of {}", names.collect::<Vec<_>>().join(", ")),
                None => "the file has none".to_owned(),
            };
            self.error(format_args!("unknown {what} '{name}'; {advice}"))
        })
    }

    pub fn keyword<T: Copy>(&self, what: &str, table: &[(&str, T)]) -> Result<T> {
        Ok(table[self.find(what, table.iter().map(|&(name, _)| name))?].1)
    }

    pub fn boolean(&self) -> Result<bool> {
        self.scalar("true or false", |text| match text.to_lowercase().as_str() {
            "true" | "yes" | "y" | "on" => Some(true),
            "false" | "no" | "n" | "off" => Some(false),
            _ => None,
        })
    }

    /// An integer as in C: hexadecimal after `0x`, binary after `0b`, octal after `0`.
    pub fn integer<T: TryFrom<i128> + PartialOrd + Display>(&self, range: RangeInclusive<T>) -> Result<T> {
        self.scalar(format_args!("an integer from {} to {}", range.start(), range.end()), |text| {
            let (sign, digits) = split_sign(text);
            let (radix, digits) = match digits.as_bytes() {
                [b'0', b'x' | b'X', ..] => (16, &digits[2..]),
                [b'0', b'b' | b'B', ..] => (2, &digits[2..]),
                [b'0', b'o', ..] => (8, &digits[2..]),
                [b'0', ..] => (8, digits),
                _ => (10, digits),
            };
            let value = i128::from(sign) * i128::from(u64::from_str_radix(digits, radix).ok()?);
            T::try_from(value).ok().filter(|value| range.contains(value))
        })
    }

    pub fn u32(&self) -> Result<u32> {
        self.integer(0..=u32::MAX)
    }

    /// A number as in C: decimal, hexadecimal, `inf` or `nan`.
    pub fn f64(&self) -> Result<f64> {
        self.scalar("a number", |text| text.parse().ok().or_else(|| hexadecimal(text)))
    }

    pub fn f32(&self) -> Result<f32> {
        self.scalar("a number", |text| text.parse().ok().or_else(|| Some(hexadecimal(text)? as f32)))
    }
}

fn split_sign(text: &str) -> (i8, &str) {
    text.strip_prefix('-').map_or((1, text.trim_start_matches('+')), |digits| (-1, digits))
}

/// Reads a float such as `-0x1.8p3`.
fn hexadecimal(text: &str) -> Option<f64> {
    let exponent = if text.contains(['p', 'P']) { "" } else { "p0" };
    hexf_parse::parse_hexf64(&[text, exponent].concat(), false).ok()
}

impl<'a> Fields<'a> {
    pub fn get(self, key: &str) -> Option<&'a Node> {
        self.entries.iter().find(|[name, _]| name.name() == Ok(key)).map(|[_, value]| value)
    }

    pub fn require(self, key: &str) -> Result<&'a Node> {
        self.get(key).ok_or_else(|| self.place.error(format_args!("'{key}' is missing")))
    }

    pub fn optional<T>(self, key: &str, read: impl FnOnce(&'a Node) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// Reads each item of a list, which may be absent.
    pub fn each<T>(self, key: &str, read: impl FnMut(&'a Node) -> Result<T>) -> Result<Vec<T>> {
        self.optional(key, Node::list)?.unwrap_or_default().iter().map(read).collect()
    }

    /// A nested mapping, which may be absent.
    pub fn section(self, key: &str, known: &[&str]) -> Result<Fields<'a>> {
        Ok(self.optional(key, |node| node.fields(known))?.unwrap_or(Self { entries: &[], ..self }))
    }

    /// The content of each element of a resource array: the value of `key` itself, or the items in it if `ArraySize`
    /// is more than 1.
    pub fn per_element(self, key: &str, array_size: u32) -> Result<&'a [Node]> {
        let node = self.require(key)?;
        let elements = if array_size == 1 { std::slice::from_ref(node) } else { node.list()? };
        if elements.len() != array_size as usize {
            return Err(node.error(format_args!("ArraySize is {array_size}, but {key} has {} lists", elements.len())));
        }
        Ok(elements)
    }
}

/// The `Name` of each item of a list, which must all differ.
pub(super) fn distinct_names<'a>(items: &[Fields<'a>]) -> Result<Vec<&'a str>> {
    let mut seen = std::collections::HashSet::new();
    let name = |item: &Fields<'a>| {
        let node = item.require("Name")?;
        let name = node.name()?;
        if seen.insert(name) { Ok(name) } else { Err(node.error(format_args!("the name '{name}' is already taken"))) }
    };
    items.iter().map(name).collect()
}
