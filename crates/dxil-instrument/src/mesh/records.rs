//! The records: a tag, the group, and then the operation's arguments.

use std::collections::BTreeMap;

use dxil_ir::{Builder, CastOp, Emit, Predicate, Scalar, Type, Value};
use dxil_shader::{DxOp, EmitDx, MeshTopology, Semantic, Stages};

use super::{Attributes, Element, GroupId, Identity, Mesh, MeshOutput, Meshes, Number, SIZE, TRAILER_BYTES, payload};
use crate::tool::{EmitTool, Tool};
use crate::{Decoded, Error, Result, Shortfall, Words};

/// Which operations get records.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Logged {
    VerticesAndIndices,
    All,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tag {
    /// Then the primitive and three indices.
    Indices,
    /// Then the element, row, column, value and vertex.
    Vertex(Type),
    /// Then the numbers of vertices and primitives.
    Counts,
    /// Then the element, row, column, value and primitive.
    Primitive(Type),
}

impl Tag {
    /// By their numbers, from one. DXC has the first five.
    const ALL: [Self; 10] = [
        Self::Indices,
        Self::Vertex(Type::I32),
        Self::Vertex(Type::F32),
        Self::Vertex(Type::I16),
        Self::Vertex(Type::F16),
        Self::Counts,
        Self::Primitive(Type::I32),
        Self::Primitive(Type::F32),
        Self::Primitive(Type::I16),
        Self::Primitive(Type::F16),
    ];

    /// That of a logged operation.
    fn of(op: DxOp, overload: Type) -> Self {
        let ty = if matches!(overload, Type::F32 | Type::I16 | Type::F16) { overload } else { Type::I32 };
        match op {
            DxOp::EmitIndices => Self::Indices,
            DxOp::SetMeshOutputCounts => Self::Counts,
            DxOp::StoreVertexOutput => Self::Vertex(ty),
            _ => Self::Primitive(ty),
        }
    }

    fn code(self) -> u32 {
        (1..).zip(Self::ALL).find(|&(_, tag)| tag == self).expect("every tag is listed").0
    }

    fn from_code(code: u32) -> Option<Self> {
        Self::ALL.get(code.checked_sub(1)? as usize).copied()
    }

    fn argument_count(self) -> usize {
        match self {
            Self::Counts => 2,
            Self::Indices => 4,
            Self::Vertex(_) | Self::Primitive(_) => 5,
        }
    }
}

fn counter_offset(size: u32) -> u32 {
    size - TRAILER_BYTES / 2
}

/// Adds the buffer and the code. `identify` makes the group's words, given those that the payload has gained.
pub(super) fn add(
    tool: &mut Tool<'_>,
    size: u32,
    logged: Logged,
    is_amplified: bool,
    identify: impl Fn(&mut Builder<'_>, Option<[Value; 3]>) -> Vec<Value>,
) -> Result<()> {
    let buffer = tool.add_buffer("PIX_DebugUAV_Handle", size.into())?;
    for func in tool.shaders(Stages::MESH) {
        let writer = tool.writer(buffer, func);
        // `at_start` inserts before this, so what is added before it later comes after the payload's words.
        let anchor = tool.at_start(func).dx(DxOp::FlattenedThreadIdInGroup, Type::I32, &[]);
        let sent = if is_amplified { payload::receive(tool, func)? } else { None };
        if is_amplified && sent.is_none() {
            let name = tool.entry(func).name.clone();
            tool.notes.push(format!("`{name}` has no payload, so amplification groups cannot be told apart"));
        }
        let thread = anchor.as_inst().expect("a builder does not fold");
        let group = identify(&mut tool.before(func, thread), sent);

        let is_logged = |op| match op {
            DxOp::EmitIndices | DxOp::StoreVertexOutput => true,
            DxOp::SetMeshOutputCounts | DxOp::StorePrimitiveOutput => logged == Logged::All,
            _ => false,
        };
        for inst in tool.calls(func, is_logged) {
            let call = tool.call(func, inst).expect("it is a call");
            let tag = Tag::of(call.op, call.overload(&tool.shader.module.cx));
            let args = call.args.to_vec();
            let write = |build: &mut Builder<'_>| {
                let mut words = [&[build.u32(tag.code())], &group[..]].concat();
                words.extend(args.iter().map(|&arg| word_of(build, arg)));
                let bytes = 4 * words.len() as u32;
                let offset = writer.reserve(build, counter_offset(size), bytes);
                let fits = build.compare_u32(Predicate::Ult, offset, (size - TRAILER_BYTES + 1).saturating_sub(bytes));
                build.when(fits, |build| writer.store(build, offset, &words));
            };
            let mut build = tool.before(func, inst);
            if tag == Tag::Counts {
                let is_first = build.compare_u32(Predicate::Eq, anchor, 0);
                build.when(is_first, write);
            } else {
                write(&mut build);
            }
        }
        if !tool.shader.module.bodies[func].is_used(thread) {
            tool.shader.module.bodies[func].remove(thread);
        }
    }
    Ok(())
}

/// The bits of a value, zero-extended.
fn word_of(build: &mut Builder<'_>, value: Value) -> Value {
    match (build.cx.bits(value), build.type_of(value)) {
        (Some(bits), _) => build.u32(bits as u32),
        // A half of minimum precision may not be cast to its bits.
        (None, Type::F16) if !value.is_const() => {
            let wide = build.cast(CastOp::FpExt, value, Type::F32);
            build.dx(DxOp::LegacyF32ToF16, Type::VOID, &[wide])
        }
        _ => build.words_of(value)[0],
    }
}

pub(super) fn decode(layout: &MeshOutput, words: Words<'_>) -> Result<Decoded<Meshes>> {
    let capacity = layout.size.checked_sub(TRAILER_BYTES);
    let capacity = capacity.ok_or_else(|| Error::BadMap(format!("no mesh log has {} bytes", layout.size)))?;
    let wanted = words.get(counter_offset(layout.size));
    // Without the counter, or past the capacity, the records end where the zeros start.
    let is_end_known = wanted.is_some_and(|wanted| wanted <= capacity);
    let end = wanted.unwrap_or(capacity).min(capacity);
    let group_words = if layout.identity == Identity::Flat { 2 } else { 3 };

    let all: Vec<u32> = words.starting_at(0).take(end as usize / 4).collect();
    let (mut rest, mut meshes) = (&all[..], BTreeMap::<GroupId, Mesh>::new());
    while let [code, after @ ..] = rest {
        let bad = |cause: String| Error::BadRecord { offset: 4 * (all.len() - rest.len()) as u32, cause };
        let tag = Tag::from_code(*code);
        let record = tag.and_then(|tag| Some((tag, after.split_at_checked(group_words + tag.argument_count())?)));
        let Some((tag, (record, next))) = record else {
            if !is_end_known && (*code == 0 || tag.is_some()) {
                break;
            }
            return Err(bad(format!("no whole record starts with {code}")));
        };
        let (group, args) = record.split_at(group_words);
        let group = match *group {
            [x, y, z] => {
                GroupId::Exact { amplification: [x, y, z].map(|it| it >> 16), mesh: [x, y, z].map(|it| it & 0xffff) }
            }
            _ => GroupId::Flat { amplification: group[0], mesh: group[1] },
        };
        let mesh = meshes.entry(group).or_insert_with(|| Mesh::new(group));
        replay(layout, mesh, tag, args).ok_or_else(|| bad("a record names no output of the shader".to_owned()))?;
        rest = next;
    }

    let overflow = wanted.filter(|&wanted| wanted > capacity).map(|wanted| {
        let needed = u64::from(wanted) + u64::from(TRAILER_BYTES);
        Shortfall::Overflowed { needed, options: format!("{}={needed}", SIZE.name) }
    });
    Ok(Decoded { findings: Meshes { meshes: meshes.into_values().collect() }, overflow })
}

fn replay(layout: &MeshOutput, mesh: &mut Mesh, tag: Tag, args: &[u32]) -> Option<()> {
    match (tag, args) {
        (Tag::Counts, &[vertices, primitives]) => mesh.counts = Some([vertices, primitives]),
        (Tag::Indices, [primitive, corners @ ..]) => {
            let count = if layout.topology == MeshTopology::Line { 2 } else { 3 };
            mesh.primitives.entry(*primitive).or_default().indices = corners[..count].to_vec();
        }
        (Tag::Vertex(ty), &[element, row, column, bits, vertex]) => {
            let element = layout.vertex_elements.get(element as usize)?;
            let value = set(mesh.vertices.entry(vertex).or_default(), element, [row, column], ty, bits)?;
            if let (Semantic::Position, Number::Float(value)) = (element.semantic, value) {
                mesh.positions.entry(vertex).or_default()[column as usize] = Some(value);
            }
        }
        (Tag::Primitive(ty), &[element, row, column, bits, primitive]) => {
            let element = layout.primitive_elements.get(element as usize)?;
            let primitive = mesh.primitives.entry(primitive).or_default();
            set(&mut primitive.attributes, element, [row, column], ty, bits)?;
            if element.semantic == Semantic::CullPrimitive {
                primitive.is_culled = bits != 0;
            }
        }
        _ => return None,
    }
    Some(())
}

fn set(attributes: &mut Attributes, element: &Element, [row, column]: [u32; 2], ty: Type, bits: u32) -> Option<Number> {
    let value = match (ty, element.is_signed) {
        (Type::F32, _) => Number::Float(f32::from_bits(bits)),
        (Type::F16, _) => Number::Float(Scalar::F16.to_f64(bits.into()) as f32),
        (Type::I16, true) => Number::Integer((bits as i16).into()),
        (_, true) => Number::Integer((bits as i32).into()),
        (_, false) => Number::Integer(bits.into()),
    };
    let column = Some(column as usize).filter(|&column| column < 4)?;
    // A row is an index that the shader computes, and a write past the last has no effect.
    if let Some(name) = element.rows.get(row as usize) {
        let components = attributes.entry(name.clone()).or_default();
        components.resize(components.len().max(column + 1), None);
        components[column] = Some(value);
    }
    Some(value)
}
