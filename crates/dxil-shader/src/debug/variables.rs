//! The source's variables and their types.

use std::num::NonZeroU32;
use std::ops::Range;

use dxil_ir::metadata::dwarf::{Operation, Tag, flag};
use dxil_ir::metadata::{Field, Node, NodeKind};
use dxil_ir::{Const, Meta, Metadata, coded_enum};

use super::DebugInfo;

const BIT_PIECE: u64 = Operation::BitPiece.code() as u64;

/// A variable as the source has it.
#[derive(Clone, Copy, Debug)]
pub struct SourceVariable<'a> {
    /// Its `DILocalVariable` or `DIGlobalVariable`.
    pub node: Meta,
    /// Its name.
    pub name: &'a str,
    /// The file that declares it.
    pub file: &'a str,
    /// The line that declares it.
    pub line: u32,
    /// The scope in which it is visible.
    pub scope: Option<Meta>,
    /// Its type.
    pub ty: Option<SourceType<'a>>,
    /// Which parameter it is, counted from one.
    pub parameter: Option<NonZeroU32>,
    /// The address or constant value of a global that was not optimized away.
    pub storage: Option<Const>,
}

/// The part of a variable that a debug record describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitPiece {
    /// Where it starts, in bits.
    pub offset: u64,
    /// How long it is, in bits.
    pub size: u64,
}

impl BitPiece {
    /// The `DIExpression` that selects this piece of a variable, or with `None` the whole.
    pub fn expression(piece: Option<Self>, metadata: &mut Metadata) -> Meta {
        let numbers = piece.map(|Self { offset, size }| [BIT_PIECE, offset, size]);
        metadata.expression(numbers.as_ref().map_or(&[], |numbers| numbers))
    }
}

coded_enum! {
    /// How the bits of a scalar are read. The code is DWARF's.
    pub enum Encoding {
        Boolean = 2 "bool",
        Float = 4 "float",
        Signed = 5 "signed",
        SignedChar = 6 "signed char",
        Unsigned = 7 "unsigned",
        UnsignedChar = 8 "unsigned char",
    }
}

/// A type as the source has it.
#[derive(Clone, Copy, Debug)]
pub struct SourceType<'a> {
    info: DebugInfo<'a>,
    node: Node<'a>,
}

/// What a type is made of, behind its aliases and qualifiers.
#[derive(Clone, Debug)]
pub enum TypeShape<'a> {
    /// A number, a truth value or an enumeration.
    Scalar(Encoding),
    /// An array.
    Array {
        /// What it holds.
        element: SourceType<'a>,
        /// The length of each dimension, outermost first; `None` if unbounded.
        dimensions: Vec<Option<u64>>,
    },
    /// A struct, which vectors, matrices and resources also are.
    Struct(Vec<Member<'a>>),
    /// Nothing that has a value to show.
    Opaque,
}

/// A field or base of a struct.
#[derive(Clone, Copy, Debug)]
pub struct Member<'a> {
    /// Its name; empty for a base.
    pub name: &'a str,
    /// Its type.
    pub ty: SourceType<'a>,
    /// Where it is in the struct.
    pub bits: BitPiece,
}

impl<'a> DebugInfo<'a> {
    /// The variable that a node describes, such as that of a [`DebugRecord`](dxil_ir::DebugRecord).
    pub fn variable(self, meta: Meta) -> Option<SourceVariable<'a>> {
        let node = self.node(meta, NodeKind::LocalVariable).or_else(|| self.node(meta, NodeKind::GlobalVariable))?;
        Some(SourceVariable {
            node: meta,
            name: self.text(node, Field::Name),
            file: self.file_of(meta),
            line: node.number(Field::Line) as u32,
            scope: node.get(Field::Scope),
            ty: self.type_in(node, Field::Type),
            parameter: NonZeroU32::new(node.number(Field::Arg) as u32),
            storage: node.get(Field::Variable).and_then(|meta| self.cx.metadata.as_const(meta)),
        })
    }

    /// The global variables, resources and constant-buffer fields.
    pub fn global_variables(self) -> impl Iterator<Item = SourceVariable<'a>> {
        self.of_compile_units(Field::Globals).filter_map(move |meta| self.variable(meta))
    }

    /// The part of its variable that a record's `DIExpression` selects; `None` for the whole.
    pub fn piece(self, expression: Meta) -> Option<BitPiece> {
        match *self.node(expression, NodeKind::Expression)?.numbers {
            [.., BIT_PIECE, offset, size] => Some(BitPiece { offset, size }),
            _ => None,
        }
    }

    /// A field refers to a type by its node, or by the identifier of one that the compile unit retains.
    fn type_in(self, owner: Node<'_>, field: Field) -> Option<SourceType<'a>> {
        let reference = owner.get(field)?;
        let node = self.cx.metadata.as_node(reference).or_else(|| {
            let is_meant = |&ty: &Meta| self.field(ty, Field::Identifier) == Some(reference);
            self.cx.metadata.as_node(self.of_compile_units(Field::RetainedTypes).find(is_meant)?)
        })?;
        Some(SourceType { info: self, node })
    }
}

impl<'a> SourceType<'a> {
    /// The name that the source used, such as `float3`; empty for an array.
    pub fn name(self) -> &'a str {
        self.layers().map(|ty| self.info.text(ty.node, Field::Name)).find(|name| !name.is_empty()).unwrap_or_default()
    }

    /// The name behind all aliases, such as `vector<float, 3>`.
    pub fn defined_name(self) -> &'a str {
        self.layers().last().map_or("", Self::name)
    }

    /// The size in bits.
    pub fn size(self) -> u64 {
        self.layers().last().map_or(0, |ty| ty.node.number(Field::Size))
    }

    /// What it is made of.
    pub fn shape(self) -> TypeShape<'a> {
        self.shape_around(0..u64::MAX)
    }

    /// Its [`shape`](Self::shape), in which a struct may lack the members outside `bits`. They are not even looked at.
    pub fn shape_around(self, bits: Range<u64>) -> TypeShape<'a> {
        let Self { info, node } = self.layers().last().unwrap_or(self);
        let elements = || info.operands(node.get(Field::Elements));
        let as_node = |element: &Option<Meta>| info.cx.metadata.as_node((*element)?);
        match (node.kind, node.tag()) {
            (NodeKind::BasicType, _) => {
                Encoding::from_code(node.number(Field::Encoding)).map_or(TypeShape::Opaque, TypeShape::Scalar)
            }
            (NodeKind::CompositeType, Some(Tag::ArrayType)) => {
                let length = |range: Node<'_>| u64::try_from(range.number(Field::Count) as i64).ok();
                let dimensions = elements().iter().filter_map(as_node).map(length).collect();
                let array = |element| TypeShape::Array { element, dimensions };
                info.type_in(node, Field::BaseType).map_or(TypeShape::Opaque, array)
            }
            (NodeKind::CompositeType, Some(Tag::EnumerationType)) => TypeShape::Scalar(Encoding::Signed),
            (NodeKind::CompositeType, _) => {
                let member = |element: &Option<Meta>| self.member(as_node(element)?);
                let is_before = |it: Member<'_>| it.bits.offset.saturating_add(it.bits.size) < bits.start;
                // A method or a static member can only make the search end too far left.
                let first =
                    elements().partition_point(|element| bits.start > 0 && member(element).is_some_and(is_before));
                let members = elements()[first..].iter().filter_map(member);
                TypeShape::Struct(members.take_while(|it| it.bits.offset < bits.end).collect())
            }
            _ => TypeShape::Opaque,
        }
    }

    fn member(self, node: Node<'_>) -> Option<Member<'a>> {
        let is_stored = matches!(node.tag(), Some(Tag::Member | Tag::Inheritance))
            && node.number(Field::Flags) & flag::STATIC_MEMBER == 0;
        let ty = self.info.type_in(node, Field::BaseType).filter(|_| is_stored)?;
        let size = Some(node.number(Field::Size)).filter(|&size| size != 0).unwrap_or_else(|| ty.size());
        let bits = BitPiece { offset: node.number(Field::Offset), size };
        Some(Member { name: self.info.text(node, Field::Name), ty, bits })
    }

    /// The type, then what each alias, qualifier or reference stands for.
    fn layers(self) -> impl Iterator<Item = Self> {
        self.info.walk(self, |&Self { info, node }| {
            let is_alias = node.kind == NodeKind::DerivedType || node.tag() == Some(Tag::EnumerationType);
            info.type_in(node, Field::BaseType).filter(|_| is_alias)
        })
    }
}
