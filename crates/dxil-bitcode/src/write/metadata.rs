//! The module's metadata, and the names of attachment kinds.

use dxil_ir::metadata::{Field, MetaKind, Node, NodeKind};

use super::numbering::MetaItem;
use super::{Writer, abbreviations as short, sign_extended};
use crate::BlockKind;
use crate::format::{is_zigzag, metadata};

impl<'a> Writer<'a> {
    pub(super) fn module_metadata(&mut self) {
        let (count, lists) = (self.numbering.metadata.len(), &self.cx.metadata.named);
        if count == 0 && lists.is_empty() {
            return;
        }
        let contents = || (0..count).map(|position| self.content(position));
        let has_strings = contents().any(|content| matches!(content, MetaKind::String(_)));
        let has_locations = contents().any(|it| matches!(it, MetaKind::Node(Node { kind: NodeKind::Location, .. })));
        let location = short::location(has_strings.into());
        let list_name = short::list_name(u32::from(has_strings) + u32::from(has_locations));

        let block = self.stream.enter(BlockKind::Metadata);
        for (is_needed, encodings) in [
            (has_strings, &short::metadata_string().encodings[..]),
            (has_locations, &location.encodings),
            (!lists.is_empty(), &list_name.encodings),
        ] {
            if is_needed {
                self.stream.define(encodings);
            }
        }
        for position in 0..count {
            match self.content(position) {
                MetaKind::String(bytes) => self.stream.text(short::metadata_string(), bytes),
                MetaKind::Value(constant) => {
                    let fields = [self.numbering.ty(self.cx.constants.ty(constant)), self.numbering.constant(constant)];
                    self.stream.record(metadata::VALUE, &fields);
                }
                MetaKind::Node(node) => self.node(node, location),
            }
        }
        for list in lists {
            self.stream.text(list_name, list.name.as_bytes());
            self.fields.extend(list.nodes.iter().map(|&node| self.numbering.meta(node)));
            self.flush(metadata::NAMED_LIST);
        }
        self.stream.leave(block);
    }

    #[inline]
    fn content(&self, position: usize) -> MetaKind<'a> {
        match self.numbering.metadata[position] {
            MetaItem::Meta(meta) => self.cx.metadata.get(meta),
            MetaItem::Const(constant) => MetaKind::Value(constant),
        }
    }

    fn node(&mut self, node: Node<'_>, location: short::Abbreviation<6>) {
        if node.kind == NodeKind::Tuple {
            self.fields.extend(node.operands.iter().map(|&operand| self.numbering.meta_or_null(operand)));
            return self.flush(if node.distinct { metadata::DISTINCT_TUPLE } else { node.kind.code() });
        }
        self.fields.push(node.distinct.into());
        let mut numbers = node.numbers.iter().copied();
        for &field in node.kind.schema().record {
            self.fields.push(match field {
                Field::Scope if node.kind == NodeKind::Location => {
                    node.get(field).map_or(0, |it| self.numbering.meta(it))
                }
                _ if field.is_operand() => self.numbering.meta_or_null(node.get(field)),
                _ if is_zigzag(field) => numbers.next().map_or(0, |number| number << 1 ^ (number as i64 >> 63) as u64),
                _ => numbers.next().unwrap_or(0),
            });
        }
        // These are the elements of an expression.
        self.fields.extend(numbers);
        if node.kind == NodeKind::Location {
            self.stream.short(location, &self.fields);
            self.fields.clear();
        } else {
            self.flush(node.kind.code());
        }
    }

    pub(super) fn attachment_kinds(&mut self) {
        let block = self.stream.enter(BlockKind::Metadata);
        for kind in self.cx.metadata.attachment_kinds() {
            self.fields.push(kind.index() as u64);
            self.fields.extend(sign_extended(self.cx.metadata.attachment_name(kind)));
            self.flush(metadata::KIND);
        }
        self.stream.leave(block);
    }
}
