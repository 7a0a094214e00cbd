//! Source locations and debug records: that their scopes end in a function, and that pieces fit their variables.

use super::debug::LOCAL_SCOPES;
use super::metadata::Graph;
use super::{Check, ensure};
use crate::metadata::dwarf::{Operation, flag};
use crate::metadata::{Field, NodeKind};
use crate::{Body, Func, Inst, Location, Meta, ValueKind, limits};

/// What the records of a local variable have to agree with.
#[derive(Clone, Copy)]
pub struct Variable {
    subprogram: Meta,
    /// Its bits, if its pieces have to fit into them.
    size: Option<u64>,
}

impl Graph<'_> {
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
        let is_measured = node.number(Field::Flags) & flag::ARTIFICIAL == 0 && self.debug.has_compile_unit;
        let size = self.size_in_bits(node.get(Field::Type)).filter(|_| is_measured);
        Ok(*self.debug.variables[meta].insert(Variable { subprogram, size }))
    }

    fn size_in_bits(&self, mut ty: Option<Meta>) -> Option<u64> {
        for _ in 0..limits::NESTING {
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
