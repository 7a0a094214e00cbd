//! The `AccelerationStructures` of a pipeline file.

use std::sync::Arc;

use dxil_ir::limits;

use super::Buffer;
use super::yaml::{Fields, Node, Result, distinct_names};
use crate::ray::{Geometry, Instance, InstanceFlags, Primitive, Scene, Transform};
use crate::texture::{Channel, Format};

/// Each top-level structure: its name, and a scene for each element of its array.
pub(super) type Scenes<'a> = Vec<(&'a str, Vec<Arc<Scene>>)>;

pub(super) fn read<'a>(file: Fields<'a>, buffers: &[Buffer]) -> Result<Scenes<'a>> {
    let fields = file.section("AccelerationStructures", &["BLAS", "TLAS"])?;
    let bottom = fields.each("BLAS", |node| node.fields(&["Name", "Triangles", "AABBs"]))?;
    let names = distinct_names(&bottom)?;
    let mut room = limits::PRIMITIVES as usize;
    let geometries = bottom.iter().map(|&fields| read_geometries(fields, buffers, &mut room));
    let geometries = geometries.collect::<Result<Vec<_>>>()?;
    let scene = |list: &Node| {
        let instances = list.list()?.iter().map(|node| read_instance(node, &names, &geometries));
        Ok(Arc::new(Scene { instances: instances.collect::<Result<_>>()? }))
    };
    let top = fields.each("TLAS", |node| node.fields(&["Name", "ArraySize", "Instances"]))?;
    let array = |(name, fields): (_, Fields)| {
        let array_size = fields.optional("ArraySize", |node| node.integer(1..=limits::DESCRIPTORS))?.unwrap_or(1);
        Ok((name, fields.per_element("Instances", array_size)?.iter().map(scene).collect::<Result<_>>()?))
    };
    distinct_names(&top)?.into_iter().zip(top).map(array).collect()
}

fn read_instance(node: &Node, names: &[&str], geometries: &[Arc<[Geometry]>]) -> Result<Instance> {
    const HIT_GROUP: &str = "InstanceContributionToHitGroupIndex";
    const FLAGS: &[(&str, InstanceFlags)] = &[
        ("TriangleCullDisable", InstanceFlags::TRIANGLE_CULL_DISABLE),
        ("TriangleFrontCounterclockwise", InstanceFlags::TRIANGLE_FRONT_COUNTERCLOCKWISE),
        ("ForceOpaque", InstanceFlags::FORCE_OPAQUE),
        ("ForceNonOpaque", InstanceFlags::FORCE_NON_OPAQUE),
    ];
    let fields = node.fields(&["BLAS", "Transform", "InstanceID", "InstanceMask", HIT_GROUP, "InstanceFlags"])?;
    // Direct3D keeps 24 bits of these.
    let number = |key| fields.optional(key, Node::u32).map(|number| number.unwrap_or(0) & 0xff_ffff);
    Ok(Instance {
        geometries: geometries[fields.require("BLAS")?.find("BLAS", names.iter().copied())?].clone(),
        transform: read_transform(fields)?,
        id: number("InstanceID")?,
        mask: fields.optional("InstanceMask", |node| node.integer(0..=u8::MAX))?.unwrap_or(u8::MAX),
        hit_group_offset: number(HIT_GROUP)?,
        flags: fields.each("InstanceFlags", |node| node.keyword("flag", FLAGS))?.into_iter().collect(),
    })
}

fn read_transform(fields: Fields) -> Result<Transform> {
    let elements: Option<[f32; 12]> = fields.optional("Transform", |node| node.array(Node::f32))?;
    Ok(elements.map_or_else(Transform::default, |elements| Transform([0, 1, 2].map(|row| elements.as_chunks().0[row]))))
}

fn read_geometries(fields: Fields, buffers: &[Buffer], room: &mut usize) -> Result<Arc<[Geometry]>> {
    let mut counted = |node: &Node, geometry: Geometry| {
        let too_many = || node.error(format_args!("there are more than {} triangles and boxes", limits::PRIMITIVES));
        *room = room.checked_sub(geometry.primitives.len()).ok_or_else(too_many)?;
        Ok(geometry)
    };
    let triangles = fields.each("Triangles", |node| counted(node, read_triangles(node, buffers)?))?;
    let boxes = fields.each("AABBs", |node| counted(node, read_boxes(node, buffers)?))?;
    if triangles.is_empty() == boxes.is_empty() {
        return Err(fields.place.error("a BLAS has either Triangles or AABBs"));
    }
    Ok(triangles.into_iter().chain(boxes).collect())
}

fn read_triangles(node: &Node, buffers: &[Buffer]) -> Result<Geometry> {
    let fields = node.fields(&[
        "VertexBuffer",
        "VertexFormat",
        "VertexStride",
        "VertexCount",
        "IndexBuffer",
        "IndexFormat",
        "IndexCount",
        "Opaque",
        "Transform",
    ])?;
    let formats = [("RG32Float", 2), ("RGB32Float", 3)];
    let format = Format::new(
        Channel::Float32,
        fields.optional("VertexFormat", |node| node.keyword("vertex format", &formats))?.unwrap_or(3),
    );
    let stride = fields.optional("VertexStride", Node::u32)?.unwrap_or(12);
    let transform = read_transform(fields)?;
    let vertices = records(fields, ["VertexBuffer", "VertexCount"], buffers, stride, format.size())?;
    let mut corners: Vec<_> = vertices.map(|bytes| transform.point(point(format, bytes))).collect();
    if let Some(index_buffer) = fields.get("IndexBuffer") {
        let formats = [("Uint16", Channel::Uint16), ("Uint32", Channel::Int32)];
        let channel =
            fields.optional("IndexFormat", |node| node.keyword("index format", &formats))?.unwrap_or(Channel::Int32);
        let corner = |bytes| {
            let [index, ..] = Format::new(channel, 1).decode(bytes);
            let missing = || index_buffer.error(format_args!("index {index} is beyond the {} vertices", corners.len()));
            corners.get(index as usize).copied().ok_or_else(missing)
        };
        let indices = records(fields, ["IndexBuffer", "IndexCount"], buffers, channel.size() as u32, channel.size())?;
        corners = indices.map(corner).collect::<Result<_>>()?;
    }
    let (triangles, []) = corners.as_chunks() else {
        return Err(node.error(format_args!("{} corners do not make whole triangles", corners.len())));
    };
    geometry(fields, triangles.iter().copied().map(Primitive::Triangle))
}

fn read_boxes(node: &Node, buffers: &[Buffer]) -> Result<Geometry> {
    const CORNER: Format = Format::new(Channel::Float32, 3);
    let fields = node.fields(&["AABBBuffer", "AABBCount", "AABBStride", "Opaque"])?;
    let stride = fields.optional("AABBStride", Node::u32)?.unwrap_or(24);
    let boxes = records(fields, ["AABBBuffer", "AABBCount"], buffers, stride, 2 * CORNER.size())?;
    geometry(
        fields,
        boxes.map(|bytes| Primitive::Procedural([bytes, &bytes[CORNER.size()..]].map(|bytes| point(CORNER, bytes)))),
    )
}

fn geometry(fields: Fields, primitives: impl Iterator<Item = Primitive>) -> Result<Geometry> {
    Ok(Geometry {
        primitives: primitives.collect(),
        is_opaque: fields.optional("Opaque", Node::boolean)?.unwrap_or(true),
    })
}

fn point(format: Format, bytes: &[u8]) -> [f32; 3] {
    let [x, y, z, _] = format.decode(bytes).map(f32::from_bits);
    [x, y, z]
}

/// The records of `size` bytes in a buffer. The two keys give the buffer and the number of records.
fn records<'a>(
    fields: Fields,
    [buffer_key, count_key]: [&str; 2],
    buffers: &'a [Buffer],
    stride: u32,
    size: usize,
) -> Result<impl Iterator<Item = &'a [u8]> + use<'a>> {
    let buffer = &buffers[Buffer::find(buffers, fields.require(buffer_key)?)?];
    let (bytes, count_node) = (&buffer.data[0], fields.require(count_key)?);
    let count = count_node.integer(1..=limits::VERTICES)?;
    let needed = u64::from(count - 1) * u64::from(stride) + size as u64;
    if needed > bytes.len() as u64 {
        return Err(count_node.error(format_args!(
            "this needs {needed} bytes, but '{}' has {}",
            buffer.name,
            bytes.len()
        )));
    }
    Ok((0..count as usize).map(move |index| &bytes[index * stride as usize..][..size]))
}
