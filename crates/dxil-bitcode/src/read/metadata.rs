//! Metadata, and its attachment to code.

use dxil_ir::metadata::{Field, FieldKind, MetaKind, NamedMetadata, Node, NodeKind};
use dxil_ir::{AttachmentKind, Extras, Meta, Metadata, Type};

use super::Reader;
use super::fields::{Fields, look_up};
use crate::error::{Result, malformed, require, unknown, unsupported};
use crate::format::{is_zigzag, metadata};

/// What a metadata number stands for.
#[derive(Clone, Copy)]
pub enum Item {
    Meta(Meta),
    /// The instruction or argument of this number and type, which only a debug record may name.
    Local(u32, Type),
}

#[derive(Default)]
pub struct Table {
    pub items: Vec<Item>,
    /// The handles of numbers that were mentioned before their records.
    awaited: foldhash::HashMap<u32, Meta>,
    kinds: foldhash::HashMap<u32, AttachmentKind>,
    /// The position of each named list.
    lists: foldhash::HashMap<Box<str>, usize>,
    operands: Vec<Option<Meta>>,
    numbers: Vec<u64>,
}

impl Table {
    /// The handle of a number whose record may be still to come.
    #[inline]
    fn mention(&mut self, store: &mut Metadata, number: u32) -> Result<Meta> {
        match self.items.get(number as usize) {
            Some(&Item::Meta(meta)) => Ok(meta),
            Some(Item::Local(..)) => Err(malformed("a node refers to an instruction or argument")),
            None => Ok(*self.awaited.entry(number).or_insert_with(|| store.reserve())),
        }
    }

    /// The same for a field where zero is null, and numbers count from one.
    #[inline]
    fn mention_or_null(&mut self, store: &mut Metadata, field: u64) -> Result<Option<Meta>> {
        (field as u32).checked_sub(1).map(|number| self.mention(store, number)).transpose()
    }

    /// The node of a number whose record has been read.
    #[inline]
    pub fn node(&self, store: &Metadata, field: u64) -> Result<Meta> {
        match look_up(&self.items, "metadata", field)? {
            Item::Meta(meta) if store.as_node(meta).is_some() => Ok(meta),
            _ => Err(malformed("a node is needed here, not a string or value")),
        }
    }

    /// The handle that was promised for the next number, if any.
    #[inline]
    fn take_awaited(&mut self) -> Option<Meta> {
        if self.awaited.is_empty() { None } else { self.awaited.remove(&(self.items.len() as u32)) }
    }

    #[inline]
    fn push(&mut self, store: &mut Metadata, content: MetaKind<'_>) {
        let meta = place(store, self.take_awaited(), content);
        self.items.push(Item::Meta(meta));
    }

    /// Adds the node whose operands and numbers have been gathered.
    fn push_node(&mut self, store: &mut Metadata, kind: NodeKind, distinct: bool) {
        let awaited = self.take_awaited();
        // LLVM cannot unique a node that holds itself.
        let distinct = distinct || awaited.is_some() && self.operands.contains(&awaited);
        let node = Node { kind, distinct, operands: &self.operands, numbers: &self.numbers };
        self.items.push(Item::Meta(place(store, awaited, MetaKind::Node(node))));
    }

    /// Fails if something was mentioned that has no record.
    pub fn check_complete(&self) -> Result<()> {
        self.awaited.keys().min().map_or(Ok(()), |&number| Err(unknown("metadata", number.into())))
    }

    fn node_record(
        &mut self,
        store: &mut Metadata,
        kind: NodeKind,
        distinct: bool,
        mut fields: Fields<'_>,
    ) -> Result<()> {
        self.operands.clear();
        self.numbers.clear();
        let distinct = if kind == NodeKind::Tuple { distinct } else { fields.flag()? };
        match kind {
            NodeKind::Tuple => {
                for &field in fields.0 {
                    let operand = self.mention_or_null(store, field)?;
                    self.operands.push(operand);
                }
            }
            NodeKind::Expression => self.numbers.extend(fields.0),
            _ => self.gather_by_schema(store, kind, fields)?,
        }
        self.push_node(store, kind, distinct);
        Ok(())
    }

    fn gather_by_schema(&mut self, store: &mut Metadata, kind: NodeKind, mut fields: Fields<'_>) -> Result<()> {
        let schema = kind.schema();
        self.operands.resize(schema.operands.len(), None);
        for &field in schema.record {
            let raw = if field == Field::DwoId { fields.or_zero() } else { fields.take()? };
            match schema.operand_slot(field) {
                Some(slot) if (kind, field) == (NodeKind::Location, Field::Scope) => {
                    self.operands[slot] = Some(self.mention(store, raw as u32)?);
                }
                Some(slot) => self.operands[slot] = self.mention_or_null(store, raw)?,
                None if is_zigzag(field) => self.numbers.push(raw >> 1 ^ (raw & 1).wrapping_neg()),
                None if field.kind() == FieldKind::Bool => self.numbers.push((raw != 0).into()),
                None => self.numbers.push(raw),
            }
        }
        if kind == NodeKind::LocalVariable {
            // Before 3.7, a variable said where it was inlined.
            fields.optional();
        }
        fields.finish()
    }
}

#[inline]
fn place(store: &mut Metadata, awaited: Option<Meta>, content: MetaKind<'_>) -> Meta {
    let Some(meta) = awaited else { return store.intern(content) };
    store.define(meta, content);
    meta
}

impl Reader<'_> {
    pub(super) fn metadata(&mut self) -> Result<()> {
        let mut open_list = None;
        let nameless = "a named list's name and nodes are not together";
        self.records(|reader, code, mut fields| {
            let (table, store) = (&mut reader.metadata, &mut reader.cx.metadata);
            if let Some(position) = open_list.take() {
                require(code == metadata::NAMED_LIST, nameless)?;
                for &number in fields.0 {
                    let node = table.mention(store, number as u32)?;
                    let list: &mut NamedMetadata = &mut store.named[position];
                    list.nodes.push(node);
                }
                return Ok(());
            }
            match code {
                metadata::STRING => table.push(store, MetaKind::String(fields.bytes(&mut reader.text))),
                metadata::VALUE => reader.wrapped_value(fields)?,
                metadata::DISTINCT_TUPLE => table.node_record(store, NodeKind::Tuple, true, fields)?,
                metadata::NAME => {
                    let name = fields.text(&mut reader.text)?;
                    open_list = Some(*table.lists.entry(name.into()).or_insert_with(|| {
                        store.named.push(NamedMetadata { name: name.to_owned(), nodes: Vec::new() });
                        store.named.len() - 1
                    }));
                }
                metadata::KIND => {
                    let number = fields.take()? as u32;
                    require(!fields.is_empty(), "an attachment kind has no name")?;
                    let kind = store.attachment_kind(fields.text(&mut reader.text)?);
                    require(table.kinds.insert(number, kind).is_none(), "two attachment kinds have one number")?;
                }
                metadata::OLD_NODE | metadata::OLD_LOCAL_NODE => return Err(unsupported("nodes from before LLVM 3.6")),
                metadata::GENERIC_DEBUG => return Err(unsupported("GenericDINode nodes")),
                metadata::OBJC_PROPERTY => return Err(unsupported("DIObjCProperty nodes")),
                metadata::MODULE => return Err(unsupported("DIModule nodes")),
                _ => {
                    if let Some(kind) = NodeKind::from_code(code.into()) {
                        table.node_record(store, kind, false, fields)?;
                    }
                }
            }
            Ok(())
        })?;
        require(open_list.is_none(), nameless)
    }

    fn wrapped_value(&mut self, mut fields: Fields<'_>) -> Result<()> {
        let (ty, number) = (self.ty(fields.take()?)?, fields.take()? as u32);
        fields.finish()?;
        require(!matches!(ty, Type::VOID | Type::METADATA), "metadata cannot wrap this type")?;
        let known = self.values.get(number as usize);
        require(known.is_none_or(|known| known.ty == ty), "metadata states another type than its value has")?;
        match known.and_then(|known| known.value.as_const()) {
            Some(constant) => self.metadata.push(&mut self.cx.metadata, MetaKind::Value(constant)),
            None => self.metadata.items.push(Item::Local(number, ty)),
        }
        Ok(())
    }

    pub(super) fn check_module_metadata(&self) -> Result<()> {
        self.metadata.check_complete()?;
        let store = &self.cx.metadata;
        let mut listed = store.named.iter().flat_map(|list| &list.nodes);
        require(listed.all(|&meta| store.as_node(meta).is_some()), "a named list holds something that is not a node")
    }

    /// `extras`, with the nodes that these pairs of kind and number attach.
    pub(super) fn attach(&mut self, extras: Extras, pairs: &[[u64; 2]]) -> Result<Extras> {
        let mut data = self.cx.extras[extras].clone();
        for &[kind, number] in pairs {
            let kind = *self.metadata.kinds.get(&(kind as u32)).ok_or_else(|| unknown("attachment kind", kind))?;
            self.stream.spend(data.attachments.len())?;
            data.attachments.retain(|(attached, _)| *attached != kind);
            data.attachments.push((kind, self.metadata.node(&self.cx.metadata, number)?));
        }
        Ok(self.cx.extras.intern(data))
    }
}
