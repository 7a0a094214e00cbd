//! Metadata. Debug nodes follow their schema.

use dxil_ir::metadata::dwarf::{Operation, Tag};
use dxil_ir::metadata::{Field, FieldKind, MetaKind, NamedMetadata, Node, NodeKind};
use dxil_ir::{Body, Extras, Inst, Meta};

use super::Writer;
use super::numbering::Listed;
use super::values::write_byte;
use crate::keywords::{self, Words};

impl Writer<'_> {
    pub(super) fn meta_operand(&mut self, meta: Option<Meta>) {
        let Some(meta) = meta else { return self.out.push_str("null") };
        match self.cx.metadata.get(meta) {
            MetaKind::String(bytes) => _ = self.text("!").quoted(bytes),
            MetaKind::Value(constant) => self.typed_value(constant.into()),
            MetaKind::Node(_) => self.slot("!", self.listing.numbering().of_node[meta]),
        }
    }

    pub(super) fn attachments(&mut self, extras: Extras, separator: &str) {
        let cx = self.cx;
        for &(kind, node) in &cx.extras[extras].attachments {
            self.text(separator).metadata_name(cx.metadata.attachment_name(kind)).text(" ").meta_operand(Some(node));
        }
    }

    pub(super) fn debug_comment(&mut self, body: &Body, inst: Inst) {
        let metadata = &self.cx.metadata;
        if let Some(record) = body.debug_record(inst) {
            let name =
                metadata.as_node(record.variable).and_then(|variable| metadata.as_str(variable.get(Field::Name)?));
            self.text(" ; var:").quoted(name.unwrap_or_default().as_bytes()).text(" ");
            self.listed_node(Listed::Node(record.expression));
        } else if let Some(at) = body.location(inst).filter(|at| at.line != 0) {
            self.text(" ; line:").number(at.line).text(" col:").number(at.column);
        }
    }

    pub(super) fn kind_table(&mut self) {
        let metadata = &self.cx.metadata;
        for (position, kind) in metadata.attachment_kinds().filter(|kind| !kind.is_built_in()).enumerate() {
            self.text_if(position == 0, keywords::KIND_TABLE).text(" ").metadata_name(metadata.attachment_name(kind));
        }
        self.text_if(!self.out.is_empty(), "\n");
    }

    pub(super) fn named_metadata(&mut self, list: &NamedMetadata) {
        self.metadata_name(&list.name).text(" = !{").list(&list.nodes, |writer, &node| writer.meta_operand(Some(node)));
        self.text("}");
    }

    fn metadata_name(&mut self, name: &str) -> &mut Self {
        self.text("!");
        for (position, byte) in name.bytes().enumerate() {
            let is_plain = byte.is_ascii_alphabetic() || b"-$._".contains(&byte);
            write_byte(&mut self.out, byte, is_plain || position != 0 && byte.is_ascii_digit());
        }
        self
    }

    pub(super) fn listed_node(&mut self, listed: Listed) {
        match listed {
            Listed::Node(meta) => self.cx.metadata.as_node(meta).into_iter().for_each(|node| self.node(node)),
            Listed::Location(location) => self.node(Node {
                kind: NodeKind::Location,
                distinct: false,
                operands: &[Some(location.scope), location.inlined_at],
                numbers: &[location.line.into(), location.column.into()],
            }),
        }
    }

    pub(super) fn node(&mut self, node: Node<'_>) {
        self.text_if(node.distinct, "distinct ").text("!");
        if node.kind == NodeKind::Tuple {
            self.text("{").list(node.operands, |writer, &operand| writer.meta_operand(operand));
            self.text("}");
            return;
        }
        self.text(node.kind.name()).text("(");
        if node.kind == NodeKind::Expression {
            self.debug_expression(node.numbers);
        }
        let metadata = &self.cx.metadata;
        let schema = node.kind.schema();
        let is_listed = |&&field: &&Field| match field.kind() {
            FieldKind::Bool => true,
            FieldKind::Tag => keywords::implied_tag(node.kind) != Some(node.number(field)),
            _ if schema.always_listed.contains(&field) => true,
            _ if field == Field::Arg && node.tag() != Some(Tag::AutoVariable) => true,
            FieldKind::Meta => node.get(field).is_some(),
            FieldKind::String => node.get(field).is_some_and(|text| metadata.as_bytes(text) != Some(&[])),
            _ => node.number(field) != 0,
        };
        self.list(schema.listing.iter().filter(is_listed), |writer, &field| writer.field(node, field));
        self.text(")");
    }

    fn field(&mut self, node: Node<'_>, field: Field) {
        self.text(field.name()).text(": ");
        match field.kind() {
            FieldKind::Meta => self.meta_operand(node.get(field)),
            FieldKind::String => match node.get(field).map_or(Some(&[][..]), |text| self.cx.metadata.as_bytes(text)) {
                Some(bytes) => _ = self.quoted(bytes),
                None => self.meta_operand(node.get(field)),
            },
            FieldKind::Signed => _ = self.number(node.number(field).cast_signed()),
            FieldKind::Flags => self.debug_flags(node.number(field)),
            kind => self.word_or_number(Words::of_field(kind), node.number(field)),
        }
    }

    fn word_or_number(&mut self, words: &Words, number: u64) {
        match words.suffix(number) {
            Some(suffix) => self.text(words.prefix).text(suffix),
            None => self.number(number),
        };
    }

    fn debug_flags(&mut self, mut flags: u64) {
        let parts = std::iter::from_fn(|| {
            let mut known = keywords::DEBUG_FLAGS.entries.iter().map(|&(bits, _)| bits);
            let part = known.find(|bits| flags & bits == *bits).unwrap_or(flags);
            flags -= part;
            (part != 0).then_some(part)
        });
        self.separated(" | ", parts, |writer, part| writer.word_or_number(&keywords::DEBUG_FLAGS, part));
    }

    fn debug_expression(&mut self, mut elements: &[u64]) {
        while let [operation, rest @ ..] = elements {
            let count = Operation::from_code(*operation).map_or(0, Operation::argument_count);
            let (arguments, rest) = rest.split_at(rest.len().min(count));
            self.word_or_number(&keywords::OPERATIONS, *operation);
            arguments.iter().for_each(|&argument| _ = self.text(", ").number(argument));
            self.text_if(!rest.is_empty(), ", ");
            elements = rest;
        }
    }
}
