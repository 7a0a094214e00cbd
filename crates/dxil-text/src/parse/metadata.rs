//! Metadata. Debug nodes follow their schema.

use dxil_ir::metadata::{Field, FieldKind, MetaKind, NamedMetadata, Node, NodeKind};
use dxil_ir::{AttachmentKind, Meta};
use indexmap::IndexMap;

use super::lexer::{Kind, unescape};
use super::outline::Item;
use super::{Parser, Result};
use crate::keywords::{self, Words};

/// A node that is not in the module yet.
struct Draft {
    kind: NodeKind,
    operands: Vec<Option<Meta>>,
    numbers: Vec<u64>,
}

impl Draft {
    /// A node whose fields all have their default values.
    fn new(kind: NodeKind) -> Self {
        let default = |field: &Field| match field {
            Field::Tag => keywords::implied_tag(kind).unwrap_or(0),
            Field::IsDefinition => 1,
            _ => 0,
        };
        let numbers = kind.schema().record.iter().filter(|field| !field.is_operand()).map(default).collect();
        Self { kind, operands: vec![None; kind.schema().operands.len()], numbers }
    }

    fn content(&self, distinct: bool) -> MetaKind<'_> {
        MetaKind::Node(Node { kind: self.kind, distinct, operands: &self.operands, numbers: &self.numbers })
    }
}

impl Parser<'_> {
    /// Registers the kinds of attachment that a comment before the first token lists.
    pub(super) fn kind_table(&mut self) {
        let opening = &self.text[..self.peek().start as usize];
        let table = opening.lines().find_map(|line| line.strip_prefix(keywords::KIND_TABLE)).unwrap_or_default();
        for name in table.split_whitespace().filter_map(|word| word.strip_prefix('!')) {
            self.cx.metadata.attachment_kind(&String::from_utf8_lossy(&unescape(name)));
        }
    }

    pub(super) fn reserve_nodes(&mut self, items: &[Item]) -> Result<()> {
        self.nodes.reserve(items.len());
        for item in items {
            let token = self.tokens[item.start];
            if self.nodes.insert(self.number_after_sigil(token)?, self.cx.metadata.reserve()).is_some() {
                return Err(self.about(token, "is defined twice"));
            }
        }
        Ok(())
    }

    /// `!5 = ...`.
    pub(super) fn define_node(&mut self) -> Result<()> {
        let meta = self.node()?;
        self.expect(b'=')?;
        let (distinct, draft) = (self.eat_word("distinct"), self.draft()?);
        self.cx.metadata.define(meta, draft.content(distinct));
        Ok(())
    }

    /// `!name = !{...}`. Lists of one name are joined.
    pub(super) fn named_metadata(&mut self, items: &[Item]) -> Result<()> {
        let mut lists = IndexMap::<String, Vec<Meta>>::new();
        for &item in items {
            self.whole(item, |parser| {
                let name = parser.next();
                b"=!{".iter().try_for_each(|&mark| parser.expect(mark))?;
                lists.entry(parser.text_of(name)?.into()).or_default().extend(parser.collect(b'}', Self::node)?);
                Ok(())
            })?;
        }
        self.cx.metadata.named = lists.into_iter().map(|(name, nodes)| NamedMetadata { name, nodes }).collect();
        Ok(())
    }

    /// `!name !5`.
    pub(super) fn attachment(&mut self) -> Result<(AttachmentKind, Meta)> {
        let token = self.token(Kind::MetaName, "attached metadata")?;
        let name = self.text_of(token)?;
        Ok((self.cx.metadata.attachment_kind(&name), self.node()?))
    }

    /// Whether a node or string follows.
    pub(super) fn sees_metadata(&self) -> bool {
        matches!(self.peek().kind, Kind::MetaNumber | Kind::MetaName | Kind::Punctuation(b'!'))
    }

    /// A node, string or constant.
    pub(super) fn metadata(&mut self) -> Result<Meta> {
        if self.ahead(1).kind == Kind::String && self.eat(b'!') {
            self.bytes().map(|bytes| self.cx.metadata.string(bytes))
        } else if self.sees_metadata() {
            self.node()
        } else {
            self.typed_constant().map(|constant| self.cx.metadata.value(constant))
        }
    }

    fn metadata_or_null(&mut self) -> Result<Option<Meta>> {
        if self.eat_word("null") { Ok(None) } else { self.metadata().map(Some) }
    }

    /// A node by number, or spelt out in place.
    pub(super) fn node(&mut self) -> Result<Meta> {
        if self.peek().kind != Kind::MetaNumber {
            return self.nested(Self::draft).map(|draft| self.cx.metadata.intern(draft.content(false)));
        }
        let token = self.next();
        self.nodes.get(&self.number_after_sigil(token)?).copied().ok_or_else(|| self.about(token, "is not defined"))
    }

    fn draft(&mut self) -> Result<Draft> {
        if self.eat(b'!') {
            self.expect(b'{')?;
            let operands = self.collect(b'}', Self::metadata_or_null)?;
            return Ok(Draft { kind: NodeKind::Tuple, operands, numbers: Vec::new() });
        }
        let token = self.token(Kind::MetaName, "a metadata node")?;
        let kind = NodeKind::from_name(self.bare(token));
        let mut draft = Draft::new(kind.ok_or_else(|| self.about(token, "is not a kind of node that shaders have"))?);
        self.expect(b'(')?;
        if draft.kind == NodeKind::Expression {
            draft.numbers = self.collect(b')', |parser| parser.word_or_number(&keywords::OPERATIONS))?;
        } else {
            let mut given = 0;
            self.list(b')', |parser| parser.field(&mut draft, &mut given))?;
        }
        Ok(draft)
    }

    /// `name: value`. `given` has a bit for each field that came before.
    fn field(&mut self, draft: &mut Draft, given: &mut u32) -> Result<()> {
        let (label, schema) = (self.token(Kind::Label, "a field's name")?, draft.kind.schema());
        let name = self.bare(label);
        let Some(position) = schema.listing.iter().position(|field| field.name() == name) else {
            return Err(self.about(label, &format!("is not a field of `{}`", draft.kind)));
        };
        if *given & 1 << position != 0 {
            return Err(self.about(label, "is given twice"));
        }
        *given |= 1 << position;

        let field = schema.listing[position];
        if let Some(slot) = schema.operand_slot(field) {
            draft.operands[slot] = match field.kind() {
                FieldKind::String => {
                    Some(self.bytes()?).filter(|it| !it.is_empty()).map(|it| self.cx.metadata.string(it))
                }
                _ => self.metadata_or_null()?,
            };
        } else if let Some(slot) = schema.number_slot(field) {
            draft.numbers[slot] = self.field_number(field.kind())?;
        }
        Ok(())
    }

    fn field_number(&mut self, kind: FieldKind) -> Result<u64> {
        if kind == FieldKind::Signed {
            return self.number().map(i64::cast_unsigned);
        }
        let mut number = self.word_or_number(Words::of_field(kind))?;
        while kind == FieldKind::Flags && self.eat(b'|') {
            number |= self.word_or_number(Words::of_field(kind))?;
        }
        Ok(number)
    }

    fn word_or_number(&mut self, words: &Words) -> Result<u64> {
        let token = self.peek();
        if token.kind != Kind::Word {
            return self.number();
        }
        self.keyword(|word| words.number(word)).ok_or_else(|| self.about(token, "is not a value of this field"))
    }
}
