//! Debug nodes, source locations and debug records.

use foldhash::HashMap;

use super::metadata::Graph;
use super::{Check, Errors, ensure};
use crate::handle::SecondaryMap;
use crate::metadata::dwarf::{Operation, Tag};
use crate::metadata::{Field, FieldKind, MetaKind, Node, NodeKind};
use crate::{Body, ConstKind, Func, Inst, Location, Meta, ValueKind};

const FLAG_ARTIFICIAL: u64 = 1 << 6;
const BOTH_REFERENCE_FLAGS: u64 = 3 << 13;

const TYPES: &[NodeKind] =
    &[NodeKind::BasicType, NodeKind::DerivedType, NodeKind::CompositeType, NodeKind::SubroutineType];
const LOCAL_SCOPES: &[NodeKind] = &[NodeKind::Subprogram, NodeKind::LexicalBlock, NodeKind::LexicalBlockFile];
const OUTER_SCOPES: &[NodeKind] = &[NodeKind::File, NodeKind::CompileUnit, NodeKind::Namespace];

/// What the walk over metadata has learnt of debug nodes.
#[derive(Default)]
pub struct Facts<'a> {
    /// The strings that stand for a type.
    type_names: Vec<&'a [u8]>,
    /// The types that compile units retain under such a name.
    named_types: HashMap<&'a [u8], Meta>,
    has_compile_unit: bool,
    /// The functions that a subprogram names.
    described: foldhash::HashSet<Func>,
    /// For each node, the end of its chain of lexical blocks or inlined calls, once known.
    chain_ends: SecondaryMap<Meta, Option<Meta>>,
    variables: SecondaryMap<Meta, Option<Variable>>,
}

/// What the records of a local variable have to agree with.
#[derive(Clone, Copy)]
struct Variable {
    subprogram: Meta,
    /// Its bits, if its pieces have to fit into them.
    size: Option<u64>,
}

impl<'a> Graph<'a> {
    /// The node that `meta` is. Operands that the walk has yet to reach may be anything.
    #[inline]
    fn node(&self, meta: Option<Meta>) -> Option<Node<'a>> {
        let metadata = &self.cx.metadata;
        metadata.as_node(meta.filter(|meta| meta.index() < metadata.all().len())?)
    }

    fn is(&self, meta: Option<Meta>, kinds: &[NodeKind]) -> bool {
        self.node(meta).is_some_and(|node| kinds.contains(&node.kind))
    }

    fn text(&self, meta: Option<Meta>) -> &'a [u8] {
        let metadata = &self.cx.metadata;
        meta.filter(|meta| meta.index() < metadata.all().len()).and_then(|it| metadata.as_bytes(it)).unwrap_or_default()
    }

    fn tuple(&self, meta: Option<Meta>) -> Option<&'a [Option<Meta>]> {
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
        let tag = || node.tag();
        ensure(tags(node.kind).is_none_or(|tags| tag().is_some_and(|tag| tags.contains(&tag))), "invalid debug tag")?;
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
                let needs_file = matches!(tag(), Some(Tag::ClassType | Tag::UnionType));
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
        let Facts { type_names, named_types, has_compile_unit, .. } = &self.debug;
        if let Some(name) = type_names.iter().find(|&name| *has_compile_unit && !named_types.contains_key(name)) {
            errors.in_module(format_args!("no compile unit retains the debug type {}", name.escape_ascii()));
        }
    }

    /// The subprogram around a local scope, or the outermost call of an inlined location.
    #[inline]
    fn chain_end(&mut self, start: Meta) -> Result<Meta, &'static str> {
        self.debug.chain_ends[start].map_or_else(|| self.follow_chain(start), Ok)
    }

    fn follow_chain(&mut self, start: Meta) -> Result<Meta, &'static str> {
        let count = self.cx.metadata.all().len();
        let next = |graph: &Self, meta: Meta| {
            graph.node(Some(meta)).and_then(|node| match node.kind {
                NodeKind::Location => node.get(Field::InlinedAt),
                NodeKind::LexicalBlock | NodeKind::LexicalBlockFile => node.get(Field::Scope),
                _ => None,
            })
        };
        let mut end = start;
        for _ in 0..count {
            ensure(end.index() < count, "metadata belongs to another module")?;
            let known = self.debug.chain_ends[end];
            if let (None, Some(outer)) = (known, next(self, end)) {
                end = outer;
                continue;
            }
            let (end, mut link) = (known.unwrap_or(end), Some(start));
            while let Some(meta) = link.filter(|&meta| self.debug.chain_ends[meta].is_none()) {
                self.debug.chain_ends[meta] = Some(end);
                link = next(self, meta);
            }
            return Ok(end);
        }
        Err("debug scopes form a cycle")
    }

    pub fn check_record(&mut self, body: &Body, inst: Inst) -> Check {
        let record = body.debug_record(inst).ok_or("a debug record lacks operands")?;
        self.visit(record.variable)?;
        self.visit(record.expression)?;
        let is_value = match record.value.kind() {
            ValueKind::Meta(meta) => self.tuple(Some(meta)) == Some(&[]),
            other => !matches!(other, ValueKind::Block(_)),
        };
        ensure(is_value, "a debug record must describe a value or !{}")?;
        let variable = self.debug.variables[record.variable].map_or_else(|| self.new_variable(record.variable), Ok)?;
        let expression = self.node(Some(record.expression)).filter(|node| node.kind == NodeKind::Expression);
        let expression = expression.ok_or("a debug record needs an expression")?;
        let location = body.location(inst).ok_or("a debug record needs a source location")?;
        let same_function = variable.subprogram == self.chain_end(location.scope)?;
        ensure(same_function, "a debug record's location is not in its variable's function")?;

        let (&[.., operation, offset, size], Some(whole)) = (expression.numbers, variable.size) else { return Ok(()) };
        if Operation::from_code(operation) != Some(Operation::BitPiece) {
            return Ok(());
        }
        ensure(offset.saturating_add(size) <= whole, "a debug record's piece lies outside its variable")?;
        ensure(size != whole, "a debug record's piece is its whole variable")
    }

    fn new_variable(&mut self, meta: Meta) -> Result<Variable, &'static str> {
        let node = self.node(Some(meta)).filter(|node| node.kind == NodeKind::LocalVariable);
        let node = node.ok_or("a debug record needs a variable")?;
        let subprogram = self.chain_end(node.get(Field::Scope).ok_or("a variable needs a scope")?)?;
        let is_measured = node.number(Field::Flags) & FLAG_ARTIFICIAL == 0 && self.debug.has_compile_unit;
        let size = self.size_in_bits(node.get(Field::Type)).filter(|_| is_measured);
        Ok(*self.debug.variables[meta].insert(Variable { subprogram, size }))
    }

    fn size_in_bits(&self, mut ty: Option<Meta>) -> Option<u64> {
        for _ in 0..crate::limits::NESTING {
            ty = match self.node(ty) {
                Some(node) if node.number(Field::Size) != 0 => return Some(node.number(Field::Size)),
                Some(node) if node.kind == NodeKind::DerivedType => node.get(Field::BaseType),
                Some(_) => return None,
                None => Some(*self.debug.named_types.get(self.text(Some(ty?)))?),
            };
        }
        None
    }
}

/// The source locations of one function.
pub struct Scopes {
    func: Func,
    /// The scope and inlined call of the last location, which the next most likely shares.
    last: Option<(Meta, Option<Meta>)>,
    /// Those of all locations so far.
    seen: foldhash::HashSet<(Meta, Option<Meta>)>,
    subprograms: foldhash::HashSet<Meta>,
}

impl Scopes {
    pub fn new(func: Func) -> Self {
        Self { func, last: None, seen: Default::default(), subprograms: Default::default() }
    }

    #[inline]
    pub fn check(&mut self, graph: &mut Graph<'_>, location: Location) -> Check {
        let place = (location.scope, location.inlined_at);
        let is_new = self.last.replace(place) != Some(place) && self.seen.insert(place);
        if is_new { self.check_new(graph, location) } else { Ok(()) }
    }

    fn check_new(&mut self, graph: &mut Graph<'_>, location: Location) -> Check {
        let mut scope = location.scope;
        graph.visit(scope)?;
        ensure(graph.is(Some(scope), LOCAL_SCOPES), "its source location needs a scope in a function")?;
        graph.chain_end(scope)?;
        if let Some(call) = location.inlined_at {
            graph.visit(call)?;
            ensure(graph.is(Some(call), &[NodeKind::Location]), "it is inlined at something that is no location")?;
            let outermost = graph.chain_end(call)?;
            scope = graph.node(Some(outermost)).and_then(|call| call.get(Field::Scope)).ok_or("a call has no scope")?;
        }
        // LLVM 3.7 only asks this of a subprogram that it first meets through a lexical block, and DXC relies on that.
        let subprogram = graph.chain_end(scope)?;
        if !self.subprograms.insert(subprogram) || subprogram == scope || !graph.debug.described.contains(&self.func) {
            return Ok(());
        }
        let (cx, node) = (graph.cx, graph.node(Some(subprogram)).ok_or("a scope is no node")?);
        let function = node.get(Field::Function).and_then(|function| cx.metadata.as_const(function));
        let name = graph.text(node.get(Field::LinkageName).or(node.get(Field::Name)));
        let describes =
            function == Some(cx.globals.function_address(self.func)) || name == cx.globals[self.func].name().as_bytes();
        ensure(describes, "its source location is in another function")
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
        elements = match (Operation::from_code(*operation), rest) {
            (Some(Operation::Deref), rest) | (Some(Operation::Plus), [_, rest @ ..]) => rest,
            (Some(Operation::BitPiece), [_, _]) => &[],
            _ => return false,
        };
    }
    true
}
