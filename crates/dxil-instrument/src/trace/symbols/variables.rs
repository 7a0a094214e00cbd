//! Which registers are which parts of the source's variables.

use dxil_ir::metadata::{Field, NodeKind};
use dxil_ir::{Body, Context, DebugKind, Inst, Meta, Module, limits};
use dxil_shader::debug::{BitPiece, DebugInfo, Encoding, Member, MemoryLayout, SourceType, SourceVariable, TypeShape};
use dxil_source::{File, Orientation, Outline};
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::frames::Frames;
use super::{Declaration, Part, Shape, Type, Types};
use crate::trace::annotate::{Annotations, Registers};
use crate::trace::leaves::{Leaf, leaves, span};

/// A scalar of a source variable, and the register that holds it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variable {
    /// The register.
    pub register: u32,
    /// As the source would name it, such as `light.color.x` or `m[1][0]`.
    pub name: String,
    /// How its bits are read.
    pub reading: Reading,
    /// Where they start in the register, which bit-fields may share.
    pub shift: u8,
    /// How many there are.
    pub bits: u8,
    /// The position of its variable among the [declarations](super::Symbols::declarations), and its own in that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scalar: Option<(usize, u32)>,
}

/// How the bits of a scalar are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "HLSL's types, of any width")]
pub enum Reading {
    Bool,
    Int,
    Uint,
    Float,
}

pub(super) struct Declared {
    pub types: Vec<Type>,
    pub declarations: Vec<Declaration>,
    /// In the order of the registers.
    pub registers: Vec<Variable>,
}

struct Collector<'a> {
    info: DebugInfo<'a>,
    outline: &'a Outline,
    statics: StaticNames<'a>,
    /// That of matrices of which the source says nothing.
    orientation: Orientation,
    types: Types,
    known_types: HashMap<Type, Option<usize>>,
    visits: u32,
    declarations: Vec<Declaration>,
    known: HashMap<Identity, Option<usize>>,
    /// The scalars of each declaration.
    leaves: Vec<Vec<Leaf>>,
}

/// The whole name of each global, by its own name and its line. `None` if two share those.
type StaticNames<'a> = HashMap<(&'a str, u32), Option<String>>;

/// DXC leaves the namespaces out of the name of a static's local variable.
fn static_names(cx: &Context) -> StaticNames<'_> {
    let (info, mut names) = (DebugInfo::new(cx), StaticNames::default());
    for variable in info.global_variables() {
        let name = variable.name.split('.').next().unwrap_or_default();
        let scopes = variable.scope.into_iter().flat_map(|scope| info.scopes(scope));
        let namespaces = scopes.filter_map(|it| cx.metadata.as_node(it)).filter(|it| it.kind == NodeKind::Namespace);
        let outer = namespaces.filter_map(|namespace| cx.metadata.as_str(namespace.get(Field::Name)?));
        let whole = outer.fold(name.to_owned(), |inner, outer| format!("{outer}::{inner}"));
        names.entry((name, variable.line)).or_insert_with(|| Some(whole.clone())).take_if(|known| *known != whole);
    }
    names
}

/// DXC gives a static a local variable in each function that uses it.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Static(String, u32),
    Local(Meta, usize),
}

/// The variables of an annotated shader.
pub(super) fn of(
    module: &Module,
    annotations: Annotations,
    frames: &mut Frames,
    outline: &Outline,
    orientation: Orientation,
) -> Declared {
    let (cx, info, mut registers) = (&module.cx, DebugInfo::new(&module.cx), Vec::new());
    let (types, known_types, declarations, known, leaves) = Default::default();
    let statics = static_names(cx);
    let mut all =
        Collector { info, outline, statics, orientation, types, known_types, visits: 0, declarations, known, leaves };
    let mut declared = |body: &Body, inst: Inst| {
        let record = body.debug_record(inst).filter(|record| record.kind == DebugKind::Declare)?;
        let memory = annotations.memory(cx, body[record.value.as_inst()?])?;
        let (declaration, piece) = (all.declare(record.variable, body, inst, frames)?, info.piece(record.expression));
        Some(all.scalars(declaration, memory, piece, &MemoryLayout::of(cx, body[inst].extras, piece)))
    };
    for (_, body) in module.bodies.iter() {
        registers.extend(body.all_insts_with_debug().filter_map(|inst| declared(body, inst)).flatten());
    }
    registers.sort_by_key(|variable| variable.register);
    Declared { types: all.types.iter().cloned().collect(), declarations: all.declarations, registers }
}

impl Collector<'_> {
    fn declare(&mut self, node: Meta, body: &Body, record: Inst, frames: &mut Frames) -> Option<usize> {
        let variable = self.info.variable(node)?;
        let (identity, name, frame) = match variable.name.strip_prefix("global.") {
            Some(name) => {
                let name = self.statics.get(&(name, variable.line)).map_or(Some(name.to_owned()), Clone::clone)?;
                (Identity::Static(name.clone(), variable.line), name, None)
            }
            None => {
                let frame = frames.add(self.info, body.location(record)?)?.frame;
                (Identity::Local(node, frame), variable.name.to_owned(), Some(frame))
            }
        };
        if let Some(&known) = self.known.get(&identity) {
            return known;
        }
        let stated = if frame.is_some() {
            self.local_orientation(variable)
        } else {
            *self.outline.globals.get(&name).unwrap_or(&None)
        };
        self.visits = 0;
        let added = variable.ty.and_then(|source| {
            let (ty, leaves) = (self.add_type(source, stated, 0)?, leaves(source, 0..source.size()));
            (leaves.len() == self.types.scalars(ty) as usize).then(|| {
                self.declarations.push(Declaration { name, ty, frame, line: variable.line });
                self.leaves.push(leaves);
                self.leaves.len() - 1
            })
        });
        self.known.insert(identity, added);
        added
    }

    fn local_orientation(&self, variable: SourceVariable<'_>) -> Option<Orientation> {
        let function = self.info.enclosing_function(variable.scope?)?;
        let file = File::find(&self.outline.files, function.file)?;
        let function = &self.outline.functions[self.outline.function_at(function.name, file, function.line)?];
        function.locals[function.locals_at(variable.name, variable.line).next()?].orientation
    }

    /// The scalars in the registers of one `dbg.declare`. Bit-fields may share a register.
    fn scalars(&self, of: usize, memory: Registers, piece: Option<BitPiece>, layout: &MemoryLayout) -> Vec<Variable> {
        let (Declaration { name, ty, .. }, leaves) = (&self.declarations[of], &self.leaves[of]);
        let within = |bits: std::ops::Range<u64>| {
            let first = leaves.partition_point(|leaf| span(leaf.bits).end <= bits.start);
            first..leaves.partition_point(|leaf| leaf.bits.offset < bits.end)
        };
        let positions: Vec<usize> = match layout.dimensions.last() {
            None => within(piece.map_or(0..u64::MAX, span)).collect(),
            Some(&[stride, _]) => {
                let (width, count) =
                    (piece.map_or(1, |piece| piece.size.min(stride)), memory.count.min(limits::VARIABLE_SCALARS));
                let starts = (0..count).map_while(|element| layout.offset(element.into(), width));
                starts.flat_map(|start| within(start..start.saturating_add(width))).take(leaves.len()).collect()
            }
        };
        let scalar = |position: usize, register| {
            let (leaf, whole) = (&leaves[position], Part { ty: *ty, first: 0, stride: 1 });
            let reading = match leaf.encoding {
                Encoding::Boolean => Reading::Bool,
                Encoding::Float => Reading::Float,
                _ if leaf.is_signed() => Reading::Int,
                _ => Reading::Uint,
            };
            let shift = leaf.bits.offset.saturating_sub(leaf.unit().max(layout.start)) as u8;
            let (name, scalar) = (name.clone() + &self.types.path(whole, position as u32), Some((of, position as u32)));
            Variable { register, name, reading, shift, bits: leaf.bits.size as u8, scalar }
        };
        let units = positions.chunk_by(|&a, &b| leaves[a].unit() == leaves[b].unit());
        let registers = memory.base..memory.base.saturating_add(memory.count);
        units.zip(registers).flat_map(|(unit, register)| unit.iter().map(move |&it| scalar(it, register))).collect()
    }

    fn intern(&mut self, name: String, shape: Shape) -> Option<usize> {
        *self.known_types.entry(Type { name, shape }).or_insert_with_key(|ty| self.types.add(ty.clone()))
    }

    /// `None` for what has no scalars, such as a resource.
    fn add_type(&mut self, ty: SourceType<'_>, stated: Option<Orientation>, depth: u32) -> Option<usize> {
        self.visits += 1;
        match (depth < limits::NESTING && self.visits < limits::VARIABLE_TYPES).then(|| ty.shape())? {
            TypeShape::Opaque => None,
            TypeShape::Scalar(_) => self.intern(hlsl_name(ty.defined_name()).to_owned(), Shape::Scalar),
            TypeShape::Array { element, dimensions } => {
                let mut element = self.add_type(element, stated, depth + 1)?;
                for length in dimensions.into_iter().rev() {
                    let (mut name, length) = (self.types[element].name.clone(), length?.try_into().ok()?);
                    name.insert_str(name.find('[').unwrap_or(name.len()), &format!("[{length}]"));
                    element = self.intern(name, Shape::Array { element, length })?;
                }
                Some(element)
            }
            TypeShape::Struct(members) => self.add_struct(ty, &members, stated, depth + 1),
        }
    }

    fn add_struct(
        &mut self,
        ty: SourceType<'_>,
        members: &[Member<'_>],
        stated: Option<Orientation>,
        depth: u32,
    ) -> Option<usize> {
        let (template, count) = (ty.defined_name().split('<').next()?, members.len() as u32);
        if let "vector" | "matrix" = template {
            let (last, is_matrix) = (members.last()?, template == "matrix");
            let element = self.add_type(last.ty, None, depth)?;
            // The members of a matrix are named `_11` to `_44`, row by row, however it is stored.
            let length = if is_matrix { last.name.chars().last()?.to_digit(10)? } else { count };
            let (scalar, rows) = (self.types[element].name.clone(), count.checked_div(length)?);
            let name = if length <= 4 { format!("{scalar}{length}") } else { format!("vector<{scalar}, {length}>") };
            let row = self.intern(name, Shape::Vector { element, length })?;
            let column_major = stated.unwrap_or(self.orientation) == Orientation::ColumnMajor;
            let matrix = Shape::Matrix { row, rows, column_major };
            return if is_matrix { self.intern(format!("{scalar}{rows}x{length}"), matrix) } else { Some(row) };
        }
        let mut fields = Vec::new();
        for Member { name, ty, .. } in members {
            let stated = self.outline.fields.get(&(template.to_owned(), (*name).to_owned())).copied().flatten();
            match self.add_type(*ty, stated, depth).map(|field| (field, &self.types[field].shape)) {
                Some((_, Shape::Struct { fields: inherited })) if name.is_empty() => {
                    fields.extend_from_slice(inherited)
                }
                field => fields.extend(field.map(|(field, _)| ((*name).to_owned(), field))),
            }
        }
        self.intern(ty.name().to_owned(), Shape::Struct { fields })
    }
}

/// Debug information has C's names for some scalars.
fn hlsl_name(name: &str) -> &str {
    match name {
        "unsigned int" => "uint",
        "long long int" => "int64_t",
        "long long unsigned int" => "uint64_t",
        "short" => "int16_t",
        "unsigned short" => "uint16_t",
        _ => name,
    }
}
