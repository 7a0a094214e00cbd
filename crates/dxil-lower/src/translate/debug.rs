//! Telling debuggers where the parts of each variable have gone.

use dxil_ir::metadata::dwarf::Tag;
use dxil_ir::metadata::{Field, MetaKind, Node, NodeKind};
use dxil_ir::{DebugKind, DebugRecord, Global, Inst, InstData, Location, Meta, Type, Value};
use dxil_shader::debug::{BitPiece, DebugInfo, MemoryLayout};

use super::survey::Origin;
use super::variables::{Layout, VariableId};
use super::{LeafKind, Lowered, Lowering, Place, Root, Step};

/// A source variable, or the part of one that a record is about.
#[derive(Clone, Copy)]
struct Subject {
    variable: Meta,
    /// Where the part starts, in bits.
    start: u64,
    /// The bits of the whole variable.
    size: u64,
}

impl Lowering<'_> {
    pub(super) fn lower_debug_record(&mut self, inst: Inst) -> Lowered {
        let Some(record) = self.source.debug_record(inst) else { return Lowered::NOTHING };
        let info = DebugInfo::new(self.cx());
        let subject = self.subject(record.variable, info.piece(record.expression).map_or(0, |piece| piece.offset));
        // Only what exists already is described, so that a record cannot change the code.
        let lowered = match (record.value.as_inst(), record.value.as_arg()) {
            (Some(inst), _) => self.values[inst].clone(),
            (_, Some(arg)) => self.arguments.get(arg.index()).cloned(),
            _ => self
                .cx()
                .as_global(record.value)
                .and_then(|global| self.statics.get(&Origin::Global(global)))
                .map(|place| place.clone().into()),
        };
        match lowered {
            Some(Lowered::Place(place)) => self.declare(subject, &place),
            Some(value) => {
                let mut offset = 0;
                for &part in value.values() {
                    let size = self.bits_of(self.cx().type_of(self.build.body, part));
                    self.describe(DebugKind::Value, part, subject, BitPiece { offset, size });
                    offset += size;
                }
            }
            None => {}
        }
        Lowered::NOTHING
    }

    fn subject(&self, variable: Meta, start: u64) -> Subject {
        let ty = DebugInfo::new(self.cx()).variable(variable).and_then(|variable| variable.ty);
        Subject { variable, start, size: ty.map_or(0, |ty| ty.size()) }
    }

    fn bits_of(&self, ty: Type) -> u64 {
        self.cx().size_of(ty).saturating_mul(8)
    }

    fn declare(&mut self, subject: Subject, place: &Place) {
        let is_plain = place.picked.is_none() && place.path.iter().all(|step| matches!(step, Step::Field { .. }));
        match place.root {
            Root::Whole(pointer) if place.path.is_empty() => {
                self.describe(DebugKind::Declare, pointer, subject, BitPiece { offset: 0, size: subject.size });
            }
            Root::Variable(variable) if is_plain && self.module.variables[variable].original.is_none() => {
                let first = self.leaf_number(&place.path);
                for number in first..first + self.shapes().leaf_count(place.ty) {
                    for (pointer, layout, size) in self.pieces(variable, number, place.path.len()) {
                        self.declare_piece(subject, pointer, layout, size);
                    }
                }
            }
            _ => {}
        }
    }

    fn declare_piece(&mut self, subject: Subject, pointer: Value, mut layout: MemoryLayout, size: u64) {
        let record = self.describe(DebugKind::Declare, pointer, subject, BitPiece { offset: layout.start, size });
        if let Some(record) = record.filter(|_| !layout.dimensions.is_empty()) {
            layout.start += subject.start;
            let data = self.build.body[record];
            let extras = layout.attach(self.build.cx, data.extras);
            self.build.body.set_data(record, InstData { extras, ..data });
        }
    }

    /// Each piece of memory of one leaf, with where its elements lie in what the first `depth` steps lead to, and
    /// how many bits lie together there.
    fn pieces(&self, variable: VariableId, leaf: usize, depth: usize) -> Vec<(Value, MemoryLayout, u64)> {
        let (cx, cells) = (self.cx(), &self.module.variables[variable].cells[leaf]);
        if matches!(cells.leaf.kind, LeafKind::Resource | LeafKind::Opaque) {
            return Vec::new();
        }
        let mut layout = MemoryLayout::default();
        for step in &cells.path[depth..] {
            match *step {
                Step::Field { of, index } => layout.start += cx.layout.member_offset(&cx.types, of, index.into()) * 8,
                Step::Element { of, .. } => {
                    let stride = cx.layout.member_offset(&cx.types, of, 1).saturating_mul(8);
                    layout.dimensions.push([stride, cx.types.member_count(of).unwrap_or_default()]);
                }
            }
        }
        let component = self.bits_of(cells.leaf.element);
        let mut size = component;
        if cells.layout != Layout::Apart {
            size *= u64::from(cells.leaf.count);
            layout.dimensions.push([component, cells.leaf.count.into()]);
        }
        // Dimensions without gaps say nothing that the order of memory does not.
        let dense = layout
            .dimensions
            .iter()
            .rev()
            .try_fold(component, |inner, &[stride, len]| (stride == inner).then(|| stride.saturating_mul(len)));
        if let Some(dense) = dense {
            (size, layout.dimensions) = (dense, Vec::new());
        }
        let piece = |(number, &pointer)| {
            (pointer, MemoryLayout { start: layout.start + number * component, ..layout.clone() }, size)
        };
        (0..).zip(&cells.pointers).map(piece).collect()
    }

    fn describe(&mut self, kind: DebugKind, value: Value, subject: Subject, piece: BitPiece) -> Option<Inst> {
        let piece = BitPiece { offset: subject.start + piece.offset, size: piece.size };
        let is_whole = piece.offset == 0 && piece.size >= subject.size;
        (is_whole || piece.offset.saturating_add(piece.size) <= subject.size).then(|| {
            let expression = BitPiece::expression((!is_whole).then_some(piece), &mut self.build.cx.metadata);
            let record = DebugRecord { kind, value, variable: subject.variable, expression };
            self.build.body.insert_debug_record(self.build.cx, self.build.cursor, record, self.build.location)
        })
    }

    /// Takes back the declarations of a variable whose memory stays unwritten.
    pub(super) fn hide_from_debuggers(&mut self, variable: VariableId) {
        let body = &mut *self.build.body;
        for memory in self.module.variables[variable].cells.iter().flat_map(|cells| &cells.pointers) {
            let records: Vec<Inst> = memory.as_inst().into_iter().flat_map(|local| body.debug_users(local)).collect();
            records.into_iter().for_each(|record| body.remove(record));
        }
    }

    /// The `DIGlobalVariable` of a variable.
    fn source_of(&self, global: Global) -> Option<Meta> {
        self.module.source_globals.get(&self.cx().globals.variable_address(global)).copied()
    }

    /// Declares a static variable that has become local, under the name that debuggers know from DXC: `global.NAME`.
    pub(super) fn declare_static(&mut self, global: Global, place: &Place) {
        let info = DebugInfo::new(self.cx());
        let function = self.build.location.and_then(|location| info.enclosing_function(location.scope));
        let (Some(source), Some(function)) = (self.source_of(global), function) else { return };
        let (Some(node), Some(variable)) = (self.cx().metadata.as_node(source), info.variable(source)) else { return };
        let is_namespace = |node: &Node<'_>| node.kind == NodeKind::Namespace;
        let scopes = variable.scope.into_iter().flat_map(|scope| info.scopes(scope));
        let namespaces = scopes.filter_map(|scope| self.cx().metadata.as_node(scope).filter(is_namespace));
        let name = namespaces.fold(variable.name.to_owned(), |inner, namespace| {
            let outer = namespace.get(Field::Name).and_then(|name| self.cx().metadata.as_str(name));
            format!("{}::{inner}", outer.unwrap_or_default())
        });
        let (file, ty, line, scope) = (node.get(Field::File), node.get(Field::Type), variable.line, function.node);
        let location = Location { line: function.line, column: 0, scope, inlined_at: None };

        let metadata = &mut self.build.cx.metadata;
        let name = metadata.string(format!("global.{name}"));
        let fields = [(Field::Scope, Some(scope)), (Field::Name, Some(name)), (Field::File, file), (Field::Type, ty)];
        let numbers = [(Field::Tag, Tag::ArgVariable.code().into()), (Field::Line, line.into())];
        let local = metadata.node(NodeKind::LocalVariable, &fields, &numbers);
        let outer = self.build.location.replace(location);
        self.declare(self.subject(local, 0), place);
        self.build.location = outer;
    }

    /// Lets a global variable's description name its new memory, if that is one piece in the source's order.
    pub(super) fn describe_global(&mut self, global: Global, variable: VariableId) {
        let [cells] = &self.module.variables[variable].cells[..] else { return };
        let metadata = &mut self.build.cx.metadata;
        let mention = metadata.find(MetaKind::Value(self.build.cx.globals.variable_address(global)));
        if let (Some(mention), [pointer]) = (mention, &cells.pointers[..])
            && let Some(address) = pointer.as_const()
        {
            metadata.define(mention, MetaKind::Value(address));
        }
    }
}
