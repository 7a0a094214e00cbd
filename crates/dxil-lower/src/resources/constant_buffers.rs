//! Constant and texture buffers, which are read in rows of 16 bytes.
//!
//! The annotations say where each field starts. Every element of an array starts a row, and so does every vector of a
//! matrix, so an index only ever chooses rows:
//!
//! ```text
//! cbuffer C { float4 a; float2 b[3]; };   b[i].y      =>      extractvalue cbufferLoadLegacy(%C, i + 1), 1
//! ```

use dxil_ir::{BinaryOp, Body, Builder, CastOp, Context, Emit, Op, Type, TypeKind, Value};
use dxil_shader::{DxOp, EmitDx, FieldAnnotation, Matrix, Orientation, ResourceKind};
use smallvec::SmallVec;

use super::bind::IN_STRUCT;
use super::handles::Handle;
use super::provisional::{Source, Tag};
use super::words;
use crate::error::plant_error;
use crate::markers::Marker;
use crate::translate::{Components, Leaf, LeafKind, Lowering, Place, Step};

const ROW_BYTES: u32 = 16;
/// The index of a component, and how many there are.
const BOUNDED: Marker = Marker("dx.lower.bounded.");

#[derive(Clone, Copy, Debug)]
pub(super) struct ConstantBuffer {
    handle: Value,
    /// A `tbuffer` is a typed buffer of four words in each element.
    is_typed: bool,
}

/// A byte of the buffer.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Position {
    /// How many rows the indices that are not constant add.
    rows: Option<Value>,
    byte: u32,
}

impl Position {
    fn after(self, bytes: u32) -> Self {
        Self { byte: self.byte.wrapping_add(bytes), ..self }
    }

    /// The same place in a later element of an array whose elements take `rows_each` rows.
    fn in_element(self, l: &mut Lowering<'_>, index: Value, rows_each: u32) -> Self {
        if let Some(index) = l.cx().bits(index) {
            return self.after((index as u32).wrapping_mul(rows_each).wrapping_mul(ROW_BYTES));
        }
        let rows = l.scale(index, rows_each);
        Self { rows: Some(self.rows.map_or(rows, |outer| l.offset(outer, rows))), ..self }
    }
}

/// A leaf as the buffer has it: `count` vectors of `len` components each.
#[derive(Clone, Copy)]
struct Vectors {
    count: u32,
    len: u32,
    element: Type,
    element_bytes: u32,
}

impl Vectors {
    fn of(l: &Lowering<'_>, leaf: Leaf, orientation: Orientation) -> Self {
        let (count, len) = match leaf.kind {
            LeafKind::Matrix { rows, columns, .. } => Matrix { rows, columns, orientation }.vectors(),
            _ => (1, leaf.count),
        };
        Self { count, len: len.max(1), element: leaf.element, element_bytes: words::size_of(l, leaf.element) }
    }

    fn rows_each(self) -> u32 {
        self.len.saturating_mul(self.element_bytes).div_ceil(ROW_BYTES)
    }
}

impl ConstantBuffer {
    pub fn new(handle: Handle) -> Self {
        Self { handle: handle.value, is_typed: handle.properties.kind == ResourceKind::TBuffer }
    }

    pub fn read(self, l: &mut Lowering<'_>, place: &Place) -> Components {
        let leaf = l.leaf(place.ty);
        if leaf.kind == LeafKind::Resource && l.shapes().keeps_objects() {
            l.fail_if_reached(IN_STRUCT);
            return Components::from_elem(l.undef(place.ty), 1);
        } else if leaf.kind == LeafKind::Resource {
            return Components::from_slice(&[l.u32(Tag::new(Source::InStruct).0), l.u32(0)]);
        }
        let Some((start, orientation)) = locate(l, place) else {
            return Components::from_elem(l.fail("this member of a constant buffer has no annotation"), 1);
        };
        let mut reader = Reader { buffer: self, vectors: Vectors::of(l, leaf, orientation), rows: SmallVec::new() };
        let components = l.positions(place).into_iter().map(|position| reader.component(l, start, position)).collect();
        if let Some(&Step::Field { of, index }) = place.path.first()
            && reader.rows.iter().any(|(row, _)| row.rows.is_some())
        {
            l.module.resources.indexed_members.insert((of, index));
        }
        components
    }
}

/// Makes an error of each index of a component that has turned out to be a constant, and too large.
pub(super) fn check_bounds(cx: &mut Context, body: &mut Body) {
    for call in BOUNDED.calls(cx, body) {
        let &[index, bound] = body.operands(call) else { continue };
        if let Some(index) = cx.signed(index).filter(|_| cx.bits(index) >= cx.bits(bound)) {
            let message = format!("the index {index} is out of bounds in a constant buffer");
            plant_error(&mut Builder::before(cx, body, call), &message);
        }
        body.replace(call, index);
    }
}

/// Where a leaf starts, and how it is stored if it is a matrix.
fn locate(l: &mut Lowering<'_>, place: &Place) -> Option<(Position, Orientation)> {
    let (mut position, mut orientation) = (Position { rows: None, byte: 0 }, Orientation::Undefined);
    for &step in &place.path {
        position = match step {
            Step::Field { of, index } => {
                let field: &FieldAnnotation = l.module.resources.annotation(l.facts, of)?.fields.get(index as usize)?;
                orientation = field.matrix.map_or(place.orientation, |matrix| matrix.orientation);
                position.after(field.cbuffer_offset?)
            }
            Step::Element { of, index } => {
                let rows_each = rows_of(l, l.cx().types.member(of, 0)?, orientation)?;
                position.in_element(l, index, rows_each)
            }
        };
    }
    Some((position, orientation))
}

/// How many rows a `ty` takes in an array.
fn rows_of(l: &Lowering<'_>, ty: Type, orientation: Orientation) -> Option<u32> {
    Some(match (l.shapes().leaf(ty), &l.cx().types[ty]) {
        (Some(leaf), _) => {
            let vectors = Vectors::of(l, leaf, orientation);
            vectors.count.wrapping_mul(vectors.rows_each())
        }
        (_, &TypeKind::Array { element, len }) => rows_of(l, element, orientation)?.wrapping_mul(len as u32),
        _ => l.module.resources.annotation(l.facts, ty)?.cbuffer_size.div_ceil(ROW_BYTES),
    })
}

/// Reads the components of one leaf, and loads each row once.
struct Reader {
    buffer: ConstantBuffer,
    vectors: Vectors,
    rows: SmallVec<[(Position, Value); 4]>,
}

impl Reader {
    fn component(&mut self, l: &mut Lowering<'_>, start: Position, position: Value) -> Value {
        let Vectors { count, len, element_bytes, .. } = self.vectors;
        let position = match l.cx().bits(position) {
            Some(constant) if constant < u64::from(count * len) => position,
            None if count > 1 => position,
            _ => {
                let bound = l.u32(count * len);
                BOUNDED.wrap(&mut l.build, &[position, bound])
            }
        };
        let (vector, lane) = self.vector_and_lane(l, position);
        let start = start.in_element(l, vector, self.vectors.rows_each());
        let mut number =
            |l: &mut Lowering<'_>, lane: u32| self.number(l, start.after(lane.wrapping_mul(element_bytes)));
        match l.cx().bits(lane) {
            Some(lane) => number(l, lane as u32),
            None => {
                let choices: Components = (0..len).map(|lane| number(l, lane)).collect();
                l.choose(&choices, lane)
            }
        }
    }

    /// `position / len` and `position % len`. A matrix's subscript shows both in the way that it is computed.
    fn vector_and_lane(&self, l: &mut Lowering<'_>, position: Value) -> (Value, Value) {
        let Vectors { count, len, .. } = self.vectors;
        if count == 1 || len == 1 {
            return if count == 1 { (l.u32(0), position) } else { (position, l.u32(0)) };
        }
        let (cx, body) = (l.cx(), &*l.build.body);
        if let Some((Op::Binary(BinaryOp::Add), &[start, lane])) = body.definition(position) {
            match (cx.bits(start), body.definition(start)) {
                (Some(start), _) if start % u64::from(len) == 0 => return (l.u32(start as u32 / len), lane),
                (_, Some((Op::Binary(BinaryOp::Mul), &[vector, factor]))) if cx.bits(factor) == Some(len.into()) => {
                    return (vector, lane);
                }
                _ => {}
            }
        }
        let len = l.u32(len);
        (l.binary(BinaryOp::UDiv, position, len), l.binary(BinaryOp::URem, position, len))
    }

    fn number(&mut self, l: &mut Lowering<'_>, position: Position) -> Value {
        let (Vectors { element, element_bytes, .. }, byte) = (self.vectors, position.byte % ROW_BYTES);
        let row = self.row(l, Position { byte: position.byte - byte, ..position });
        if !self.buffer.is_typed {
            return l.extract_value(row, (byte / element_bytes.max(1)) as u16);
        }
        let mut word = l.extract_value(row, (byte / 4) as u16);
        if words::is_wide(element) {
            let high = l.extract_value(row, (byte / 4 + 1) as u16);
            return words::join(l, word, high, element);
        }
        if element_bytes == 2 {
            let distance = l.u32(byte % 4 * 8);
            word = if byte % 4 == 0 { word } else { l.binary(BinaryOp::LShr, word, distance) };
            word = l.cast(CastOp::Trunc, word, Type::I16);
        }
        let stored = l.same_bits(word, words::stored_type(l, element));
        words::narrow(l, stored, element)
    }

    fn row(&mut self, l: &mut Lowering<'_>, start: Position) -> Value {
        if let Some(&(_, row)) = self.rows.iter().find(|(known, _)| *known == start) {
            return row;
        }
        let (handle, constant) = (self.buffer.handle, l.u32(start.byte / ROW_BYTES));
        let index = start.rows.map_or(constant, |rows| l.offset(rows, constant));
        let row = if self.buffer.is_typed {
            let unused = l.undef(Type::I32);
            l.dx(DxOp::BufferLoad, Type::I32, &[handle, index, unused])
        } else {
            l.dx(DxOp::CBufferLoadLegacy, self.vectors.element, &[handle, index])
        };
        self.rows.push((start, row));
        row
    }
}
