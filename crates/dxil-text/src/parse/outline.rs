//! Finding the top-level items. The first tokens of each occur nowhere else, so a missing brace hides none.

use indexmap::IndexMap;

use super::lexer::Kind;
use super::{Parser, Result};

pub(super) const ANY_ITEM: &str = "a target, type, variable, function, attribute group or metadata";

/// A range of tokens.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub start: usize,
    pub end: usize,
}

#[derive(Default)]
pub(super) struct Outline {
    pub targets: Vec<Item>,
    pub types: Vec<Item>,
    pub comdats: Vec<Item>,
    pub variables: Vec<Item>,
    pub functions: Vec<Item>,
    pub groups: Vec<Item>,
    pub named_metadata: Vec<Item>,
    pub nodes: Vec<Item>,
}

impl Outline {
    /// Also registers the kinds of attachment.
    pub fn of(parser: &mut Parser<'_>) -> Result<Self> {
        let (mut outline, mut attachments) = (Self::default(), AttachmentOrder::default());
        let mut starts = Vec::new();
        for (position, window) in parser.tokens.windows(2).enumerate() {
            let (token, second) = (window[0], window[1]);
            let ahead = |distance: usize| parser.ahead(position + distance);
            let items: fn(&mut Self) -> &mut Vec<Item> = match (token.kind, second.kind) {
                (Kind::Local, Kind::Punctuation(b'=')) if parser.spelling(ahead(2)) == "type" => |it| &mut it.types,
                (Kind::Comdat, Kind::Punctuation(b'=')) => |it| &mut it.comdats,
                (Kind::Global, Kind::Punctuation(b'=')) => |it| &mut it.variables,
                (Kind::MetaName, Kind::Punctuation(b'=')) => |it| &mut it.named_metadata,
                (Kind::MetaNumber, Kind::Punctuation(b'=')) => |it| &mut it.nodes,
                (Kind::MetaName, Kind::MetaNumber) => {
                    let next = ahead(if ahead(2).kind == Kind::Punctuation(b',') { 3 } else { 2 });
                    if next.kind == Kind::MetaName
                        && parser.spelling(token) != "!dbg"
                        && ahead(3).kind != Kind::Punctuation(b'=')
                    {
                        attachments.note(parser.text_of(token)?.into(), parser.text_of(next)?.into());
                    }
                    continue;
                }
                (Kind::Word, _) => match &parser.text.as_bytes()[token.start as usize..token.end as usize] {
                    b"target" => |it| &mut it.targets,
                    b"define" | b"declare" => |it| &mut it.functions,
                    b"attributes" => |it| &mut it.groups,
                    _ => continue,
                },
                _ => continue,
            };
            starts.push((position, items));
        }

        let mut bounds = starts.iter().map(|&(start, _)| start).chain([parser.tokens.len() - 1]);
        if bounds.next() != Some(0) {
            return Err(parser.expected(ANY_ITEM));
        }
        for (&(start, items), end) in starts.iter().zip(bounds) {
            items(&mut outline).push(Item { start, end });
        }
        attachments.into_sorted().for_each(|name| _ = parser.cx.metadata.attachment_kind(&name));
        Ok(outline)
    }
}

/// An instruction's attachments are listed in the order in which their kinds were registered, which text does not
/// state. So that they print as they were read, the kinds are registered in an order that agrees with every list.
#[derive(Default)]
struct AttachmentOrder(IndexMap<String, Neighbours>);

#[derive(Default)]
struct Neighbours {
    earlier: usize,
    later: Vec<usize>,
}

impl AttachmentOrder {
    fn note(&mut self, first: String, second: String) {
        let entry = self.0.entry(second);
        let position = entry.index();
        entry.or_default().earlier += 1;
        self.0.entry(first).or_default().later.push(position);
    }

    /// Kinds whose lists contradict each other are left out, to be registered when they are met.
    fn into_sorted(mut self) -> impl Iterator<Item = String> {
        let mut ready: Vec<_> = (0..self.0.len()).filter(|&kind| self.0[kind].earlier == 0).collect();
        std::iter::from_fn(move || {
            let (name, neighbours) = self.0.get_index_mut(ready.pop()?)?;
            let name = name.clone();
            for later in std::mem::take(&mut neighbours.later) {
                self.0[later].earlier -= 1;
                ready.extend((self.0[later].earlier == 0).then_some(later));
            }
            Some(name)
        })
    }
}
