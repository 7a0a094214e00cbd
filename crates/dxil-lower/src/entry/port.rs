//! Signatures as a kind of memory.
//!
//! The fields on a place's path choose the element. Its first index may choose a vertex, and the others the row.
//!
//! ```text
//! patch[i].weights[j].y      =>      loadInput(the element of `weights`, row j, column 1, vertex i)
//! ```

use std::rc::Rc;

use dxil_ir::{BinaryOp, CastOp, Emit, Type, Value};
use dxil_shader::{ComponentType, DxOp, EmitDx, OpType, Passing};

use super::signature::{Channel, Member, Parameter, Shape, Sink, Source, stream_of};
use crate::translate::{Components, LeafKind, Lowered, Lowering, Place, Root, Step};

/// A parameter or the result of an entry point.
#[derive(Clone, Debug)]
pub(crate) struct Port(Rc<Parameter>);

/// Where one leaf is.
struct Address<'a> {
    channel: &'a Channel,
    /// `undef` if there is only the thread's own.
    vertex: Value,
    first_row: Value,
}

impl Port {
    /// All of a parameter of this high-level type.
    pub(super) fn place(parameter: &Rc<Parameter>, ty: Type) -> Place {
        Place::new(Root::Port(Self(Rc::clone(parameter))), ty)
    }

    /// The components at [`Lowering::positions`] of one leaf, as memory has them.
    pub fn read(&self, l: &mut Lowering<'_>, leaf: &Place) -> Lowered {
        let (mut components, ty) = (l.positions(leaf), l.leaf(leaf.ty).element);
        let Some((address, source)) = self.address(l, leaf).and_then(|it| it.channel.source.map(|source| (it, source)))
        else {
            l.fail("an output of a mesh or geometry shader cannot be read");
            return Lowered::Components(components);
        };
        let member = &address.channel.member;
        for component in &mut components {
            let (row, column) = address.row_and_column(l, *component);
            let load = |l: &mut Lowering<'_>, column| load(l, source, member, [row, address.vertex], column);
            let value = match l.cx().bits(column) {
                Some(column) => load(l, column.min(u64::from(member.columns) - 1)),
                None => {
                    let all: Components = (0..member.columns.into()).map(|column| load(l, column)).collect();
                    l.choose(&all, column)
                }
            };
            *component = as_in_memory(l, value, member, ty);
        }
        components.into()
    }

    pub fn write(&self, l: &mut Lowering<'_>, leaf: &Place, content: Lowered) {
        let mut values = l.split(content);
        if self.0.passing == Passing::Indices {
            return write_indices(l, leaf, &values);
        }
        let Some((address, sink)) =
            self.address(l, leaf).and_then(|it| it.channel.sink.as_ref().map(|sink| (it, sink)))
        else {
            l.fail("this input cannot be written");
            return;
        };
        let ty = address.channel.member.register_type();
        // Only a matrix passes through DXC's registers on its way from a buffer, where true is any number but zero.
        if matches!(l.leaf(leaf.ty).kind, LeafKind::Matrix { is_bool: true, .. }) {
            values.iter_mut().for_each(|value| *value = zero_or_one(l, *value));
        }
        for (position, value) in l.positions(leaf).into_iter().zip(values) {
            let (row, column) = address.row_and_column(l, position);
            let (op, element, row) = match sink {
                &Sink::Element(op, element) => (op, element, row),
                Sink::Targets(elements) => {
                    let row =
                        l.cx().bits(row).expect("an array of targets is a variable, and is copied as a whole") as u32;
                    (DxOp::StoreOutput, elements.end - 1 - row, l.u32(0))
                }
            };
            if self.0.is_precise {
                l.keep_precise(value);
            }
            // A column that is chosen at run time is left to `outputs`.
            let (element, column) = (l.u32(element), l.cast(CastOp::Trunc, column, Type::I8));
            let arguments = [element, row, column, l.same_bits(value, ty), address.vertex];
            l.dx(op, ty, &arguments[..op.info().params.len()]);
        }
    }

    pub fn is_read_only(&self) -> bool {
        self.0.channels.iter().all(|channel| channel.sink.is_none())
    }

    fn address(&self, l: &mut Lowering<'_>, leaf: &Place) -> Option<Address<'_>> {
        let (vertex, path) = match leaf.path.split_first() {
            Some((&Step::Element { index, .. }, rest)) if self.0.is_per_vertex => (index, rest),
            Some((_, rest)) if stream_of(self.0.passing).is_some() => (l.undef(Type::I32), rest),
            _ => (l.undef(Type::I32), &leaf.path[..]),
        };
        let shape = path.iter().try_fold(&self.0.shape, |shape, step| match (shape, step) {
            (Shape::Struct(fields), &Step::Field { index, .. }) => fields.get(index as usize),
            _ => Some(shape),
        });
        let &Shape::Member(position) = shape? else { return None };
        let (channel, index) = (&self.0.channels[position], l.flat_index(path));
        Some(Address { channel, vertex, first_row: l.scale(index, channel.member.rows_of_one) })
    }
}

impl Address<'_> {
    fn row_and_column(&self, l: &mut Lowering<'_>, position: Value) -> (Value, Value) {
        let member = &self.channel.member;
        if member.rows_of_one == 1 {
            return (self.first_row, position);
        }
        let columns = l.u32(member.columns);
        let row = l.binary(BinaryOp::UDiv, position, columns);
        (l.offset(self.first_row, row), l.binary(BinaryOp::URem, position, columns))
    }
}

fn load(l: &mut Lowering<'_>, source: Source, member: &Member, [row, vertex]: [Value; 2], column: u64) -> Value {
    match source {
        Source::Element(op, element) => {
            let arguments = [l.u32(element), row, l.u8(column as u8), vertex];
            l.dx(op, member.register_type(), &arguments[..op.info().params.len()])
        }
        Source::Operation(op) => {
            let width = |ty| if ty == OpType::I8 { Type::I8 } else { Type::I32 };
            let component = op.info().params.first().map(|it| l.build.cx.scalar(width(it.ty), column).into());
            l.dx(op, if op == DxOp::DomainLocation { Type::F32 } else { Type::I32 }, component.as_slice())
        }
        Source::Zero => l.u32(0),
    }
}

/// A register has any number but zero for true, and an operation gives 32 bits whatever the source declared.
fn as_in_memory(l: &mut Lowering<'_>, value: Value, member: &Member, ty: Type) -> Value {
    match (l.type_of(value), ty) {
        (Type::I32, _) if member.component_type == ComponentType::I1 => zero_or_one(l, value),
        (Type::I32, Type::I16) => l.cast(CastOp::Trunc, value, ty),
        (Type::I32, Type::I64) => l.cast(CastOp::ZExt, value, ty),
        (Type::F32, Type::F16) => l.cast(CastOp::FpTrunc, value, ty),
        (given, _) if given == ty => value,
        _ => l.fail(format_args!("`{}` cannot have components of type {}", member.name, member.component_type)),
    }
}

fn zero_or_one(l: &mut Lowering<'_>, value: Value) -> Value {
    let is_true = l.truth(value);
    l.cast(CastOp::ZExt, is_true, Type::I32)
}

fn write_indices(l: &mut Lowering<'_>, leaf: &Place, vertices: &[Value]) {
    let zero = l.u32(0);
    match (&leaf.path[..], vertices, &leaf.picked) {
        (&[Step::Element { index, .. }], &[a, b], None) => l.dx(DxOp::EmitIndices, Type::VOID, &[index, a, b, zero]),
        (&[Step::Element { index, .. }], &[a, b, c], None) => l.dx(DxOp::EmitIndices, Type::VOID, &[index, a, b, c]),
        _ => l.fail("the indices of a primitive have to be written all at once"),
    };
}

/// `op` on a geometry shader's stream, after `vertex` has been written to its outputs. Both values are high-level.
pub(super) fn on_stream(l: &mut Lowering<'_>, op: DxOp, stream: Value, vertex: Option<Value>) -> Lowered {
    let mut place = l.place(stream);
    let number = if let Root::Port(Port(parameter)) = &place.root { stream_of(parameter.passing) } else { None };
    let Some(number) = number.filter(|_| place.path.is_empty()) else {
        return l.fail("a stream has to be a parameter of the geometry shader itself").into();
    };
    place.enter_field(l.cx(), 0);
    match vertex.map(|vertex| l.lowered(vertex)) {
        Some(Lowered::Place(vertex)) => l.copy(&place, &vertex),
        Some(value) => l.write(&place, value),
        None => {}
    }
    let number = l.u8(number as u8);
    l.dx(op, Type::VOID, &[number]);
    Lowered::NOTHING
}
