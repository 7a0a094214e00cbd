//! What each kind of access has to stay below.

use dxil_analysis::pointer_base;
use dxil_ir::{BinaryOp, Body, Builder, Emit, Func, Inst, Op, Predicate, Type, Value};
use dxil_shader::{Binding, DxCall, DxOp, Effect, EmitDx, Param, ResourceKind, ResourceProperties, plain_name};
use smallvec::SmallVec;

use super::Quantity;
use crate::tool::{EmitTool, Origin, Source, Subscript, Tool, subscripts};

const CBUFFER_ROW_BYTES: u32 = 16;

/// `value` has to be below `limit`.
pub(super) struct Bound {
    pub quantity: Quantity,
    pub value: Value,
    pub limit: Value,
}

/// An access that may be out of range.
pub(super) struct Subject {
    pub func: Func,
    pub inst: Inst,
    pub name: String,
    pub writes: bool,
    /// The resource that is asked for its size, if that is known.
    pub measured: Option<Source>,
    shape: Shape,
}

enum Shape {
    /// An element of arrays in memory, or of a library's array of resources.
    Array(SmallVec<[Subscript; 2]>),
    /// One of an array of resources.
    Descriptor(Origin, Binding),
    /// A row of a constant buffer with so many.
    Row(Value, u32),
    /// Part of a buffer or texture.
    Resource(ResourceProperties),
}

impl Subject {
    pub fn of(tool: &Tool<'_>, func: Func, inst: Inst) -> Option<Self> {
        let (cx, body, facts) = (&tool.shader.module.cx, &tool.shader.module.bodies[func], &tool.shader.facts);
        let subject = |name, writes, measured, shape| Some(Self { func, inst, name, writes, measured, shape });
        if let Op::Load(_) | Op::Store(_) | Op::AtomicRmw(..) | Op::CmpXchg { .. } = body[inst].op {
            let pointer = body.operands(inst)[0];
            let mut subscripts = subscripts(cx, body, pointer);
            subscripts.retain(|it| it.len != 0 && cx.bits(it.index).is_none_or(|index| index >= it.len));
            if subscripts.is_empty() {
                return None;
            }
            let name = variable_name(tool, body, pointer_base(cx, body, pointer));
            return subject(name, !matches!(body[inst].op, Op::Load(_)), None, Shape::Array(subscripts));
        }
        if let Some(origin) = tool.origin(func, inst.into()) {
            let binding = origin.source.resource(facts)?.binding;
            let may_fail = origin.is_dynamic() && binding.count != Binding::UNBOUNDED;
            return subject(origin.source.name(facts), false, None, Shape::Descriptor(origin, binding))
                .filter(|_| may_fail);
        }

        let call = tool.call(func, inst)?;
        let handle = call.get(Param::Handle)?;
        let properties = facts.handle_info(cx, body, handle).properties?;
        let origin = tool.origin(func, tool.bare_handle(func, handle));
        let name = origin.as_ref().map_or("a resource".to_owned(), |origin| origin.name(cx, facts));
        let source = origin.map(|origin| origin.source);
        // A `tbuffer` cannot be asked for its size, and declares it only from shader model 6.6 on.
        let row = match call.op {
            DxOp::CBufferLoadLegacy => call.get(Param::RegIndex),
            DxOp::BufferLoad if properties.kind == ResourceKind::TBuffer => call.get(Param::Index),
            _ => None,
        };
        if let Some(row) = row {
            let rows = properties.size.div_ceil(CBUFFER_ROW_BYTES);
            return subject(name, false, None, Shape::Row(row, rows)).filter(|_| !row.is_const() && rows != 0);
        }
        first_coordinate(call.op)?;
        subject(name, call.op.info().effect == Effect::WritesResource, source, Shape::Resource(properties))
    }

    /// Adds the code that computes them.
    pub fn bounds(&self, build: &mut Builder<'_>) -> Vec<Bound> {
        let index =
            |build: &mut Builder<'_>, value, len| Bound { quantity: Quantity::Index, value, limit: build.u32(len) };
        match self.shape {
            Shape::Array(ref subscripts) => {
                let bound = |subscript: &Subscript| {
                    let value = build.index_word(subscript.index);
                    index(build, value, subscript.len.try_into().unwrap_or(u32::MAX))
                };
                subscripts.iter().map(bound).collect()
            }
            Shape::Descriptor(ref origin, binding) => {
                let position = origin.position(build, binding.register);
                vec![index(build, position, binding.count)]
            }
            Shape::Row(row, rows) => vec![index(build, row, rows)],
            Shape::Resource(properties) => {
                let (op, operands) = (build.body[self.inst].op, build.body.operands(self.inst).to_vec());
                let call = DxCall::from_parts(build.cx, op, &operands).expect("it is an operation on a resource");
                resource_bounds(build, self.inst, call, properties)
            }
        }
    }
}

/// The parameter at which the address starts, if the operation takes a whole-number address.
fn first_coordinate(op: DxOp) -> Option<Param> {
    use DxOp::*;
    match op {
        BufferLoad | RawBufferLoad | RawBufferStore | RawBufferVectorLoad | RawBufferVectorStore => Some(Param::Index),
        BufferStore | TextureLoad | TextureStore | TextureStoreSample => Some(Param::Coord0),
        AtomicBinOp | AtomicCompareExchange => Some(Param::Offset0),
        _ => None,
    }
}

fn resource_bounds(
    build: &mut Builder<'_>,
    inst: Inst,
    call: DxCall<'_>,
    properties: ResourceProperties,
) -> Vec<Bound> {
    use Quantity::*;
    use ResourceKind::*;

    let (axes, level): (&[Quantity], _) = match properties.kind {
        TypedBuffer | StructuredBuffer => (&[Index], None),
        RawBuffer => (&[Byte], None),
        Texture1D => (&[X], Some(Mip)),
        Texture1DArray => (&[X, Layer], Some(Mip)),
        Texture2D => (&[X, Y], Some(Mip)),
        Texture2DArray => (&[X, Y, Layer], Some(Mip)),
        Texture3D => (&[X, Y, Z], Some(Mip)),
        Texture2DMs => (&[X, Y], Some(Sample)),
        Texture2DMsArray => (&[X, Y, Layer], Some(Sample)),
        _ => return Vec::new(),
    };
    let given = |build: &Builder<'_>, value: Option<Value>| value.filter(|&value| !build.cx.is_undef(value));
    let address = first_coordinate(call.op).and_then(|first| call.args.get(call.op.position(first)?..));
    let coordinate = |build: &Builder<'_>, axis: usize| {
        given(build, address?.get(axis).copied()).filter(|&it| build.cx.type_of(build.body, it) == Type::I32)
    };
    let chosen_level = given(build, call.get(Param::MipLevelOrSampleCount).or(call.get(Param::SampleIdx)));
    let mip = match level {
        Some(Mip) => chosen_level.unwrap_or_else(|| build.u32(0)),
        _ => build.cx.undef(Type::I32).into(),
    };
    let handle = call.get(Param::Handle).expect("it is an operation on a resource");
    let sizes = build.dx(DxOp::GetDimensions, Type::VOID, &[handle, mip]);

    let mut bounds = Vec::new();
    if let Some((quantity, value)) = level.zip(chosen_level).filter(|&(_, value)| build.cx.bits(value) != Some(0)) {
        bounds.push(Bound { quantity, value, limit: build.extract_value(sizes, 3) });
    }
    let shifts = call.run(Param::Offset0, 3).filter(|_| call.op == DxOp::TextureLoad).unwrap_or_default();
    for (axis, &quantity) in axes.iter().enumerate() {
        let Some(mut value) = coordinate(build, axis) else { continue };
        if let Some(shift) = given(build, shifts.get(axis).copied()).filter(|&it| build.cx.bits(it) != Some(0)) {
            value = build.binary(BinaryOp::Add, value, shift);
        }
        if quantity == Byte {
            value = last_byte(build, inst, call, value);
        }
        bounds.push(Bound { quantity, value, limit: build.extract_value(sizes, axis as u16) });
    }
    if let Some(offset) = coordinate(build, 1).filter(|it| properties.kind == StructuredBuffer && !it.is_const()) {
        let (value, limit) = (last_byte(build, inst, call, offset), build.u32(properties.stride));
        bounds.push(Bound { quantity: Byte, value, limit });
    }
    bounds
}

/// The last byte that an access at `offset` touches, or the first if that would wrap around.
fn last_byte(build: &mut Builder<'_>, inst: Inst, call: DxCall<'_>, offset: Value) -> Value {
    let (cx, body, ty) = (&*build.cx, &*build.body, call.overload(build.cx));
    let extracted = body.users(inst).filter_map(|user| match body[user].op {
        Op::ExtractValue(path) => path.as_single().filter(|&member| member < 4).map(|member| member + 1),
        _ => None,
    });
    let mask = call.get(Param::Mask).and_then(|mask| cx.bits(mask));
    let count = cx.types.vector_len(ty).or(mask.map(|mask| u64::BITS - mask.leading_zeros())).or(extracted.max());
    let bytes = count.unwrap_or(1).saturating_mul(cx.layout.size(&cx.types, cx.types.lane(ty)) as u32);
    let last = build.add_u32(offset, bytes.saturating_sub(1));
    let wraps = build.compare(Predicate::Ult, last, offset);
    build.select(wraps, offset, last)
}

fn variable_name(tool: &Tool<'_>, body: &Body, base: Value) -> String {
    let cx = &tool.shader.module.cx;
    let declared = || {
        let record = body.debug_users(base.as_inst()?).find_map(|user| body.debug_record(user))?;
        Some(tool.shader.debug_info().variable(record.variable)?.name)
    };
    let symbol = cx.as_global(base).map(|global| plain_name(cx.globals[global].name()));
    // What follows a dot says how the compiler split or flattened the variable.
    let name = declared().or(symbol).or(body.name(base)).and_then(|name| name.split('.').next());
    name.filter(|name| !name.is_empty()).unwrap_or("an array").to_owned()
}
