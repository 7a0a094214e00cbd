//! Metadata: strings, constants, tuples and debug nodes.
//!
//! Everything but a distinct node is interned. Nodes may form cycles, so a reader first [reserves](Metadata::reserve)
//! a handle and [defines](Metadata::define) it later, and a walk must remember where it has been.

pub mod dwarf;
mod schema;

use std::hash::{BuildHasher, Hasher};

use hashbrown::HashTable;

pub use schema::{Field, FieldKind, NodeKind, Schema};

use crate::handle::{Interner, PrimaryMap, Span};
use crate::{Const, Location, handle};

handle! {
    /// A piece of metadata. Where LLVM allows null, this crate has `Option<Meta>`.
    pub struct Meta;
}

handle! {
    /// The name under which a node is attached to an instruction, such as `dx.precise`. Its index is its number in
    /// bitcode.
    pub struct AttachmentKind;
}

/// The attachment kinds that LLVM 3.7 registers by itself, in order.
const BUILT_IN_KINDS: [&str; 14] = [
    "dbg",
    "tbaa",
    "prof",
    "fpmath",
    "range",
    "tbaa.struct",
    "invariant.load",
    "alias.scope",
    "noalias",
    "nontemporal",
    "llvm.mem.parallel_loop_access",
    "nonnull",
    "dereferenceable",
    "dereferenceable_or_null",
];

impl AttachmentKind {
    /// Whether every module has it.
    pub fn is_built_in(self) -> bool {
        self.index() < BUILT_IN_KINDS.len()
    }
}

/// What a piece of metadata is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MetaKind<'a> {
    /// Bytes, usually UTF-8.
    String(&'a [u8]),
    /// A constant.
    Value(Const),
    /// A tuple or debug node.
    Node(Node<'a>),
}

/// A tuple or debug node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node<'a> {
    /// Which kind; its [`Schema`] names the operands and numbers.
    pub kind: NodeKind,
    /// Whether it has an identity of its own, whatever it holds.
    pub distinct: bool,
    /// The metadata that it refers to, in the order in which LLVM visits it.
    pub operands: &'a [Option<Meta>],
    /// The fields that are numbers, or the elements of an expression.
    pub numbers: &'a [u64],
}

impl<'a> Node<'a> {
    /// A tuple that is not distinct.
    pub fn tuple(operands: &'a [Option<Meta>]) -> Self {
        Self { kind: NodeKind::Tuple, distinct: false, operands, numbers: &[] }
    }

    /// The metadata in a field, if this kind of node has the field and it is not null.
    #[inline]
    pub fn get(&self, field: Field) -> Option<Meta> {
        *self.operands.get(self.kind.schema().operand_slot(field)?)?
    }

    /// The number in a field, or zero if this kind of node has no such field.
    #[inline]
    pub fn number(&self, field: Field) -> u64 {
        self.kind.schema().number_slot(field).and_then(|slot| self.numbers.get(slot)).copied().unwrap_or(0)
    }

    /// The tag, if this kind of node has one and it is known.
    #[inline]
    pub fn tag(&self) -> Option<dwarf::Tag> {
        dwarf::Tag::from_code(self.number(Field::Tag))
    }

    /// What it says, if it is a well-formed `DILocation`.
    #[inline]
    pub fn as_location(&self) -> Option<Location> {
        let (NodeKind::Location, &[Some(scope), inlined_at], &[line, column]) =
            (self.kind, self.operands, self.numbers)
        else {
            return None;
        };
        Some(Location { line: line.try_into().ok()?, column: column.try_into().ok()?, scope, inlined_at })
    }
}

#[derive(Clone, Copy, Debug)]
enum Entry {
    String(Span),
    Value(Const),
    Node { kind: NodeKind, distinct: bool, operands: Span, numbers: Span },
}

#[derive(Clone, Debug, Default)]
struct Store {
    entries: PrimaryMap<Meta, Entry>,
    bytes: Vec<u8>,
    operands: Vec<Option<Meta>>,
    numbers: Vec<u64>,
}

impl Store {
    #[inline(always)]
    fn get(&self, meta: Meta) -> MetaKind<'_> {
        match self.entries[meta] {
            Entry::String(span) => MetaKind::String(&self.bytes[span.range()]),
            Entry::Value(constant) => MetaKind::Value(constant),
            Entry::Node { kind, distinct, operands, numbers } => MetaKind::Node(Node {
                kind,
                distinct,
                operands: &self.operands[operands.range()],
                numbers: &self.numbers[numbers.range()],
            }),
        }
    }

    fn push(&mut self, content: MetaKind<'_>) -> Meta {
        let entry = self.copy_in(content);
        self.entries.push(entry)
    }

    #[inline]
    fn copy_in(&mut self, content: MetaKind<'_>) -> Entry {
        match content {
            MetaKind::String(bytes) => Entry::String(Span::append(&mut self.bytes, bytes)),
            MetaKind::Value(constant) => Entry::Value(constant),
            MetaKind::Node(Node { kind, distinct, operands, numbers }) => Entry::Node {
                kind,
                distinct,
                operands: Span::append(&mut self.operands, operands),
                numbers: Span::append(&mut self.numbers, numbers),
            },
        }
    }
}

/// A module-level list of nodes, such as `!dx.version`.
#[derive(Clone, Debug)]
pub struct NamedMetadata {
    /// The name, without the `!`.
    pub name: String,
    /// The nodes.
    pub nodes: Vec<Meta>,
}

/// The metadata of a module.
#[derive(Clone, Debug)]
pub struct Metadata {
    store: Store,
    /// Entries by the hash of their content when they were entered. Look-ups compare the present content.
    interned: HashTable<(u64, Meta)>,
    kinds: Interner<std::borrow::Cow<'static, str>>,
    /// The named lists, in order.
    pub named: Vec<NamedMetadata>,
}

impl Default for Metadata {
    fn default() -> Self {
        let kinds = BUILT_IN_KINDS.into_iter().map(Into::into).collect();
        Self { store: Store::default(), interned: HashTable::with_capacity(112), kinds, named: Vec::new() }
    }
}

/// The hash of everything but a distinct node.
#[inline]
fn content_hash(content: MetaKind<'_>) -> Option<u64> {
    let mut hasher = foldhash::fast::FixedState::default().build_hasher();
    match content {
        MetaKind::String(bytes) => hasher.write(bytes),
        MetaKind::Value(constant) => hasher.write_usize(constant.index()),
        MetaKind::Node(Node { distinct: true, .. }) => return None,
        MetaKind::Node(Node { kind, operands, numbers, .. }) => {
            hasher.write_u32(kind.code());
            operands.iter().for_each(|operand| hasher.write_u32(operand.map_or(0, |meta| meta.index() as u32 + 1)));
            numbers.iter().for_each(|&number| hasher.write_u64(number));
        }
    }
    Some(hasher.finish())
}

/// Making metadata.
impl Metadata {
    /// The metadata with this content. A distinct node is always new.
    pub fn intern(&mut self, content: MetaKind<'_>) -> Meta {
        let Self { store, interned, .. } = self;
        let Some(hash) = content_hash(content) else { return store.push(content) };
        let is_equal = |&(other, meta): &(u64, Meta)| other == hash && store.get(meta) == content;
        interned.entry(hash, is_equal, |&(hash, _)| hash).or_insert_with(|| (hash, store.push(content))).get().1
    }

    /// The metadata with this content, if the module has it.
    pub fn find(&self, content: MetaKind<'_>) -> Option<Meta> {
        let found = self.interned.find(content_hash(content)?, |&(_, meta)| self.store.get(meta) == content);
        found.map(|&(_, meta)| meta)
    }

    /// A string.
    pub fn string(&mut self, text: impl AsRef<[u8]>) -> Meta {
        self.intern(MetaKind::String(text.as_ref()))
    }

    /// A constant.
    pub fn value(&mut self, constant: Const) -> Meta {
        self.intern(MetaKind::Value(constant))
    }

    /// A tuple.
    pub fn tuple(&mut self, operands: &[Option<Meta>]) -> Meta {
        self.intern(MetaKind::Node(Node::tuple(operands)))
    }

    /// A tuple of strings.
    pub fn strings(&mut self, texts: impl IntoIterator<Item: AsRef<[u8]>>) -> Meta {
        let strings: Vec<_> = texts.into_iter().map(|text| Some(self.string(text))).collect();
        self.tuple(&strings)
    }

    /// A `DIExpression`.
    pub fn expression(&mut self, numbers: &[u64]) -> Meta {
        self.intern(MetaKind::Node(Node { kind: NodeKind::Expression, distinct: false, operands: &[], numbers }))
    }

    /// A debug node with these fields. The others are null or zero.
    pub fn node(&mut self, kind: NodeKind, fields: &[(Field, Option<Meta>)], numbers: &[(Field, u64)]) -> Meta {
        let schema = kind.schema();
        let operand = |slot: &Field| fields.iter().find(|(field, _)| field == slot).and_then(|&(_, meta)| meta);
        let number = |slot: &Field| numbers.iter().find(|(field, _)| field == slot).map_or(0, |&(_, number)| number);
        let operands: &[_] = &schema.operands.iter().map(operand).collect::<Vec<_>>();
        let numbers: &[_] = &schema.record.iter().filter(|field| !field.is_operand()).map(number).collect::<Vec<_>>();
        self.intern(MetaKind::Node(Node { kind, distinct: false, operands, numbers }))
    }

    /// A handle to [`define`](Self::define) later. Until then it is a distinct, empty tuple.
    pub fn reserve(&mut self) -> Meta {
        let nothing = Span::default();
        self.store.entries.push(Entry::Node {
            kind: NodeKind::Tuple,
            distinct: true,
            operands: nothing,
            numbers: nothing,
        })
    }

    /// Gives `meta` this content, for all who refer to it. It stays itself even if other metadata has the same.
    pub fn define(&mut self, meta: Meta, content: MetaKind<'_>) {
        self.store.entries[meta] = self.store.copy_in(content);
        if let Some(hash) = content_hash(content) {
            self.interned.insert_unique(hash, (hash, meta), |&(hash, _)| hash);
        }
    }

    /// Makes null every operand that is one of these constants.
    pub(crate) fn forget_constants(&mut self, is_gone: impl Fn(Const) -> bool) {
        let Store { entries, operands, .. } = &mut self.store;
        for operand in operands {
            operand.take_if(|meta| matches!(entries[*meta], Entry::Value(constant) if is_gone(constant)));
        }
    }
}

/// Reading metadata.
impl Metadata {
    /// What `meta` is.
    #[inline(always)]
    pub fn get(&self, meta: Meta) -> MetaKind<'_> {
        self.store.get(meta)
    }

    /// Every piece of metadata, whether or not anything refers to it.
    pub fn all(&self) -> impl ExactSizeIterator<Item = Meta> + use<> {
        self.store.entries.keys()
    }

    /// The node that `meta` is.
    #[inline]
    pub fn as_node(&self, meta: Meta) -> Option<Node<'_>> {
        match self.get(meta) {
            MetaKind::Node(node) => Some(node),
            _ => None,
        }
    }

    /// The operands of the tuple that `meta` is.
    #[inline]
    pub fn as_tuple(&self, meta: Meta) -> Option<&[Option<Meta>]> {
        self.as_node(meta).filter(|node| node.kind == NodeKind::Tuple).map(|node| node.operands)
    }

    /// The first operand of the tuple that `meta` is.
    pub fn first_operand(&self, meta: Meta) -> Option<Meta> {
        *self.as_tuple(meta)?.first()?
    }

    /// The bytes of the string that `meta` is.
    #[inline]
    pub fn as_bytes(&self, meta: Meta) -> Option<&[u8]> {
        match self.get(meta) {
            MetaKind::String(bytes) => Some(bytes),
            _ => None,
        }
    }

    /// The string that `meta` is, if it is UTF-8.
    pub fn as_str(&self, meta: Meta) -> Option<&str> {
        str::from_utf8(self.as_bytes(meta)?).ok()
    }

    /// The constant that `meta` is.
    #[inline]
    pub fn as_const(&self, meta: Meta) -> Option<Const> {
        match self.get(meta) {
            MetaKind::Value(constant) => Some(constant),
            _ => None,
        }
    }
}

/// Named lists.
impl Metadata {
    /// The nodes of the named list.
    pub fn named(&self, name: &str) -> Option<&[Meta]> {
        self.named.iter().find(|list| list.name == name).map(|list| &list.nodes[..])
    }

    /// Replaces the nodes of the named list, or adds the list at the end.
    pub fn set_named(&mut self, name: &str, nodes: Vec<Meta>) {
        match self.named.iter_mut().find(|list| list.name == name) {
            Some(list) => list.nodes = nodes,
            None => self.named.push(NamedMetadata { name: name.to_owned(), nodes }),
        }
    }

    /// Removes the named list, and answers whether it was there.
    pub fn remove_named(&mut self, name: &str) -> bool {
        self.named.extract_if(.., |list| list.name == name).count() > 0
    }
}

/// Attachment kinds. Bitcode lists all that its producer registered, used or not, so the table keeps their order.
impl Metadata {
    /// The kind of this name, registered if need be.
    pub fn attachment_kind(&mut self, name: &str) -> AttachmentKind {
        self.find_attachment_kind(name)
            .unwrap_or_else(|| AttachmentKind::from_index(self.kinds.insert_full(name.to_owned().into()).0))
    }

    /// The kind of this name, if it is registered.
    pub fn find_attachment_kind(&self, name: &str) -> Option<AttachmentKind> {
        self.kinds.get_index_of(name).map(AttachmentKind::from_index)
    }

    /// The name of a kind.
    pub fn attachment_name(&self, kind: AttachmentKind) -> &str {
        &self.kinds[kind.index()]
    }

    /// The registered kinds, in order.
    pub fn attachment_kinds(&self) -> impl ExactSizeIterator<Item = AttachmentKind> + use<> {
        (0..self.kinds.len()).map(AttachmentKind::from_index)
    }
}
