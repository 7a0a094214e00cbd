//! A typed view of debug information: where an instruction comes from, the source's variables and types, and its text.
//!
//! The view borrows the module's metadata and copies nothing. It trusts nothing either: what is missing or malformed
//! reads as absent, and walks end even where nodes form a cycle, so diagnostics can use it on unverified input.

mod layout;
mod mend;
mod sources;
mod variables;

use std::{fmt, iter};

use dxil_ir::handle::SecondaryMap;
use dxil_ir::metadata::{Field, Node, NodeKind};
use dxil_ir::{ConstKind, Context, Func, Location, Meta};

pub use layout::MemoryLayout;
pub use mend::mend_whole_pieces;
pub(crate) use sources::is_source_list;
pub use sources::{BINDING_TABLE, SourceFile, SourceLines, embed_sources};
pub use variables::{BitPiece, Encoding, Member, SourceType, SourceVariable, TypeShape};

/// Whether an attachment is one by which a debugger knows instructions and registers. The validator refuses them.
pub fn is_debugger_number(attachment: &str) -> bool {
    attachment.starts_with("pix-")
}

/// The debug information of a module.
#[derive(Clone, Copy, Debug)]
pub struct DebugInfo<'a> {
    cx: &'a Context,
}

/// A place in the source. It displays as `file:line:column`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position<'a> {
    /// The file, as the compiler named it; empty if unknown.
    pub file: &'a str,
    /// Counted from one; zero if unknown.
    pub line: u32,
    /// Counted from one; zero if unknown.
    pub column: u32,
    /// The source function that the place is in.
    pub function: Option<SourceFunction<'a>>,
}

impl fmt::Display for Position<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.file.is_empty() { "<unknown>" } else { self.file })?;
        [self.line, self.column].iter().take_while(|&&number| number != 0).try_for_each(|number| write!(f, ":{number}"))
    }
}

/// Finds many positions in one module, and walks through each scope once.
#[derive(Debug, Default)]
pub struct Positions {
    /// The function around each scope that has been seen.
    functions: SecondaryMap<Meta, Option<Meta>>,
}

impl Positions {
    /// The same as [`DebugInfo::position`].
    pub fn get<'a>(&mut self, info: DebugInfo<'a>, location: Location) -> Position<'a> {
        let Location { line, column, scope, .. } = location;
        let known = |scope| self.functions[scope].or(info.node(scope, NodeKind::Subprogram).map(|_| scope));
        let found = info.scopes(scope).enumerate().find_map(|(steps, scope)| Some((steps, known(scope)?)));
        if let Some((steps, function)) = found {
            info.scopes(scope).take(steps).for_each(|inner| self.functions[inner] = Some(function));
        }
        Position { file: info.file_of(scope), line, column, function: found.and_then(|(_, it)| info.function(it)) }
    }
}

/// A function as the source has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceFunction<'a> {
    /// Its `DISubprogram`.
    pub node: Meta,
    /// Its name, unmangled.
    pub name: &'a str,
    /// The file that defines it.
    pub file: &'a str,
    /// The line of its head.
    pub line: u32,
    /// Its code, unless that was inlined everywhere.
    pub func: Option<Func>,
}

impl<'a> DebugInfo<'a> {
    /// The view of a module, with or without debug information.
    pub fn new(cx: &'a Context) -> Self {
        Self { cx }
    }

    /// Whether the module has debug information, if only line tables.
    pub fn is_present(self) -> bool {
        self.cx.metadata.named.iter().any(|list| list.name.starts_with("llvm.dbg."))
    }

    /// The place that `location` names, inside the innermost inlined function.
    pub fn position(self, location: Location) -> Position<'a> {
        let Location { line, column, scope, .. } = location;
        Position { file: self.file_of(scope), line, column, function: self.enclosing_function(scope) }
    }

    /// The place that `location` names, then each inlined call that led there, outwards.
    pub fn inlining_chain(self, location: Location) -> impl Iterator<Item = Position<'a>> {
        self.walk(location, move |location| self.location(location.inlined_at?)).map(move |call| self.position(call))
    }

    /// What a `DILocation` node says.
    pub fn location(self, meta: Meta) -> Option<Location> {
        self.cx.metadata.as_node(meta)?.as_location()
    }

    /// `scope`, and the scopes around it, outwards.
    pub fn scopes(self, scope: Meta) -> impl Iterator<Item = Meta> {
        self.walk(scope, move |&scope| self.field(scope, Field::Scope))
    }

    /// The function that `scope` is, or lies in.
    pub fn enclosing_function(self, scope: Meta) -> Option<SourceFunction<'a>> {
        self.scopes(scope).find_map(|scope| self.function(scope))
    }

    /// The functions that the source defines.
    pub fn functions(self) -> impl Iterator<Item = SourceFunction<'a>> {
        self.of_compile_units(Field::Subprograms).filter_map(move |meta| self.function(meta))
    }

    fn function(self, meta: Meta) -> Option<SourceFunction<'a>> {
        let node = self.node(meta, NodeKind::Subprogram)?;
        let address = node.get(Field::Function).and_then(|meta| self.cx.metadata.as_const(meta));
        let func = match address.map(|address| &self.cx.constants[address]) {
            Some(&ConstKind::Function(func)) => Some(func),
            _ => None,
        };
        let line = node.number(Field::Line) as u32;
        Some(SourceFunction { node: meta, name: self.text(node, Field::Name), file: self.file_of(meta), line, func })
    }

    /// The file of a node, or else of the nearest scope around it that names one.
    fn file_of(self, meta: Meta) -> &'a str {
        let file = self.scopes(meta).find_map(|scope| self.node(self.field(scope, Field::File)?, NodeKind::File));
        file.map_or("", |file| self.text(file, Field::Filename))
    }

    fn of_compile_units(self, field: Field) -> impl Iterator<Item = Meta> {
        self.list("llvm.dbg.cu").iter().flat_map(move |&unit| self.members(self.field(unit, field)))
    }

    fn list(self, name: &str) -> &'a [Meta] {
        self.cx.metadata.named(name).unwrap_or_default()
    }

    fn members(self, tuple: Option<Meta>) -> impl Iterator<Item = Meta> {
        self.operands(tuple).iter().flatten().copied()
    }

    fn operands(self, tuple: Option<Meta>) -> &'a [Option<Meta>] {
        tuple.and_then(|tuple| self.cx.metadata.as_tuple(tuple)).unwrap_or_default()
    }

    fn node(self, meta: Meta, kind: NodeKind) -> Option<Node<'a>> {
        self.cx.metadata.as_node(meta).filter(|node| node.kind == kind)
    }

    fn field(self, meta: Meta, field: Field) -> Option<Meta> {
        self.cx.metadata.as_node(meta)?.get(field)
    }

    fn text(self, node: Node<'_>, field: Field) -> &'a str {
        node.get(field).and_then(|meta| self.cx.metadata.as_str(meta)).unwrap_or_default()
    }

    /// Follows links between nodes. A chain with more steps than the module has nodes is a cycle.
    fn walk<T>(self, first: T, next: impl FnMut(&T) -> Option<T>) -> impl Iterator<Item = T> {
        iter::successors(Some(first), next).take(self.cx.metadata.all().len() + 1)
    }
}
