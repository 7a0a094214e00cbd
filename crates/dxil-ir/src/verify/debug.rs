//! Debug nodes: what each field may refer to.

use foldhash::HashMap;

use super::locations::Variable;
use super::metadata::Graph;
use super::{Check, Errors, ensure};
use crate::handle::SecondaryMap;
use crate::metadata::dwarf::{Operation, Tag, flag};
use crate::metadata::{Field, FieldKind, MetaKind, Node, NodeKind};
use crate::{ConstKind, Func, Meta};

const BOTH_REFERENCE_FLAGS: u64 = flag::LVALUE_REFERENCE | flag::RVALUE_REFERENCE;

const TYPES: &[NodeKind] =
    &[NodeKind::BasicType, NodeKind::DerivedType, NodeKind::CompositeType, NodeKind::SubroutineType];
pub const LOCAL_SCOPES: &[NodeKind] = &[NodeKind::Subprogram, NodeKind::LexicalBlock, NodeKind::LexicalBlockFile];
const OUTER_SCOPES: &[NodeKind] = &[NodeKind::File, NodeKind::CompileUnit, NodeKind::Namespace];

/// What the walk over metadata has learnt of debug nodes.
#[derive(Default)]
pub struct Known<'a> {
    /// The strings that stand for a type.
    type_names: Vec<&'a [u8]>,
    /// The types that compile units retain under such a name.
    pub named_types: HashMap<&'a [u8], Meta>,
    pub has_compile_unit: bool,
    /// The functions that a subprogram names.
    pub described: foldhash::HashSet<Func>,
    /// For each node, the end of its chain of lexical blocks or inlined calls, once known.
    pub chain_ends: SecondaryMap<Meta, Option<Meta>>,
    pub variables: SecondaryMap<Meta, Option<Variable>>,
}

impl<'a> Graph<'a> {
    /// The node that `meta` is. Operands that the walk has yet to reach may be anything.
    #[inline]
    pub fn node(&self, meta: Option<Meta>) -> Option<Node<'a>> {
        let metadata = &self.cx.metadata;
        metadata.as_node(meta.filter(|meta| meta.index() < metadata.all().len())?)
    }

    pub fn is(&self, meta: Option<Meta>, kinds: &[NodeKind]) -> bool {
        self.node(meta).is_some_and(|node| kinds.contains(&node.kind))
    }

    pub fn text(&self, meta: Option<Meta>) -> &'a [u8] {
        let metadata = &self.cx.metadata;
        meta.filter(|meta| meta.index() < metadata.all().len()).and_then(|it| metadata.as_bytes(it)).unwrap_or_default()
    }

    pub fn tuple(&self, meta: Option<Meta>) -> Option<&'a [Option<Meta>]> {
        self.node(meta).filter(|node| node.kind == NodeKind::Tuple).map(|node| node.operands)
    }

    fn is_list_of(&self, meta: Option<Meta>, kinds: &[NodeKind]) -> bool {
        self.tuple(meta).is_some_and(|items| items.iter().all(|&item| self.is(item, kinds)))
    }

    fn is_scope(&self, meta: Option<Meta>) -> bool {
        [LOCAL_SCOPES, TYPES, OUTER_SCOPES].iter().any(|kinds| self.is(meta, kinds))
    }

    fn is_type_name(&mut self, meta: Option<Meta>) -> bool {
        let name = self.text(meta);
        self.debug.type_names.extend((!name.is_empty()).then_some(name));
        !name.is_empty()
    }

    fn is_type(&mut self, meta: Option<Meta>) -> bool {
        meta.is_none() || self.is(meta, TYPES) || self.is_type_name(meta)
    }

    fn names_a_file(&self, node: Node<'_>) -> bool {
        self.node(node.get(Field::File)).is_some_and(|file| !self.text(file.get(Field::Filename)).is_empty())
    }

    pub fn check_debug_node(&mut self, node: Node<'a>) -> Check {
        let schema = node.kind.schema();
        let has_all_numbers = schema.record.len() == node.operands.len() + node.numbers.len();
        let is_complete = has_all_numbers || node.kind == NodeKind::Expression;
        ensure(is_complete && schema.operands.len() == node.operands.len(), "a debug node lacks fields")?;
        for (&field, &operand) in schema.operands.iter().zip(node.operands) {
            operand.map_or(Ok(()), |operand| self.check_field(node.kind, field, operand))?;
        }

        ensure(
            tags(node.kind).is_none_or(|tags| node.tag().is_some_and(|tag| tags.contains(&tag))),
            "invalid debug tag",
        )?;
        match node.kind {
            NodeKind::Location | NodeKind::LexicalBlock | NodeKind::LexicalBlockFile | NodeKind::LocalVariable => {
                ensure(self.is(node.get(Field::Scope), LOCAL_SCOPES), "a debug node needs a scope in a function")?;
                let is_placed = node.number(Field::Line) != 0 || node.number(Field::Column) == 0;
                ensure(node.kind != NodeKind::LexicalBlock || is_placed, "a lexical block has a column but no line")
            }
            NodeKind::Subrange => ensure(node.number(Field::Count) as i64 >= -1, "a subrange has a negative count"),
            NodeKind::CompileUnit => ensure(self.names_a_file(node), "a compile unit needs a file name"),
            NodeKind::GlobalVariable => ensure(!self.text(node.get(Field::Name)).is_empty(), "a variable needs a name"),
            NodeKind::Expression => ensure(is_valid_expression(node.numbers), "invalid debug expression"),
            NodeKind::CompositeType | NodeKind::SubroutineType | NodeKind::Subprogram => {
                let needs_file = matches!(node.tag(), Some(Tag::ClassType | Tag::UnionType));
                ensure(!needs_file || self.names_a_file(node), "a class or union needs a file name")?;
                ensure(!node.number(Field::Flags) & BOTH_REFERENCE_FLAGS != 0, "debug flags conflict")
            }
            _ => Ok(()),
        }
    }

    fn check_field(&mut self, owner: NodeKind, field: Field, operand: Meta) -> Check {
        let (cx, meta) = (self.cx, Some(operand));
        let constant = || cx.metadata.as_const(operand);
        let fits = match field {
            _ if field.kind() == FieldKind::String => matches!(cx.metadata.get(operand), MetaKind::String(_)),
            Field::File => self.is(meta, &[NodeKind::File]),
            Field::Scope => self.is_scope(meta) || self.is_type_name(meta),
            Field::InlinedAt => self.is(meta, &[NodeKind::Location]),
            Field::Type if owner == NodeKind::Subprogram => self.is(meta, &[NodeKind::SubroutineType]),
            Field::Type | Field::BaseType | Field::VtableHolder | Field::ContainingType => self.is_type(meta),
            Field::Types => self.tuple(meta).is_some_and(|types| types.iter().all(|&ty| self.is_type(ty))),
            Field::Elements => self.tuple(meta).is_some(),
            Field::TemplateParams => {
                self.is_list_of(meta, &[NodeKind::TemplateTypeParameter, NodeKind::TemplateValueParameter])
            }
            Field::Enums => self.is_list_of(meta, &[NodeKind::CompositeType]),
            Field::RetainedTypes => self.is_list_of(meta, TYPES),
            Field::Subprograms => self.is_list_of(meta, &[NodeKind::Subprogram]),
            Field::Globals => self.is_list_of(meta, &[NodeKind::GlobalVariable]),
            Field::Imports => self.is_list_of(meta, &[NodeKind::ImportedEntity]),
            Field::Variables => self.is_list_of(meta, &[NodeKind::LocalVariable]),
            Field::Declaration if owner == NodeKind::Subprogram => {
                self.node(meta).is_some_and(|node| node.kind == owner && node.number(Field::IsDefinition) == 0)
            }
            Field::Declaration => self.is(meta, &[NodeKind::DerivedType]),
            Field::Function => constant().is_some_and(|function| {
                if let ConstKind::Function(func) = cx.constants[function] {
                    self.debug.described.insert(func);
                }
                cx.types.pointee(cx.constants.ty(function)).is_some_and(|ty| cx.types.as_function(ty).is_some())
            }),
            Field::Variable => constant().is_some_and(|it| !matches!(cx.constants[it], ConstKind::Function(_))),
            Field::Entity => self.node(meta).is_some_and(|it| it.kind != NodeKind::Tuple) || self.is_type_name(meta),
            _ => true,
        };
        ensure(fits, "a field of a debug node refers to the wrong kind of metadata")
    }

    pub fn enter_compile_unit(&mut self, unit: Meta) -> Check {
        let unit = self.node(Some(unit)).filter(|it| it.kind == NodeKind::CompileUnit).ok_or("it must list units")?;
        self.debug.has_compile_unit = true;
        for &ty in self.tuple(unit.get(Field::RetainedTypes)).unwrap_or_default().iter().flatten() {
            let name = self.text(self.node(Some(ty)).and_then(|node| node.get(Field::Identifier)));
            self.debug.named_types.entry(name).or_insert(ty);
        }
        Ok(())
    }

    pub fn check_type_names(&self, errors: &mut Errors<'_>) {
        let Known { type_names, named_types, has_compile_unit, .. } = &self.debug;
        if let Some(name) = type_names.iter().find(|&name| *has_compile_unit && !named_types.contains_key(name)) {
            errors.in_module(format_args!("no compile unit retains the debug type {}", name.escape_ascii()));
        }
    }
}

/// The tags that a kind of node can have, if it has one.
fn tags(kind: NodeKind) -> Option<&'static [Tag]> {
    use Tag::*;
    Some(match kind {
        NodeKind::BasicType => &[BaseType, UnspecifiedType],
        NodeKind::DerivedType => &[
            Member,
            Typedef,
            ConstType,
            PointerType,
            PtrToMemberType,
            ReferenceType,
            RvalueReferenceType,
            VolatileType,
            RestrictType,
            Inheritance,
            Friend,
        ],
        NodeKind::CompositeType => &[ArrayType, StructureType, UnionType, EnumerationType, SubroutineType, ClassType],
        NodeKind::TemplateValueParameter => {
            &[TemplateValueParameter, GnuTemplateTemplateParam, GnuTemplateParameterPack]
        }
        NodeKind::LocalVariable => &[AutoVariable, ArgVariable],
        NodeKind::ImportedEntity => &[ImportedModule, ImportedDeclaration],
        _ => return None,
    })
}

fn is_valid_expression(mut elements: &[u64]) -> bool {
    while let [operation, rest @ ..] = elements {
        let Some(operation) = Operation::from_code(*operation) else { return false };
        match rest.get(operation.argument_count()..) {
            Some(rest) if rest.is_empty() || operation != Operation::BitPiece => elements = rest,
            _ => return false,
        }
    }
    true
}
