//! The `Shaders`, `Bindings` and `DispatchParameters` of a pipeline file: what is dispatched or drawn.

use dxil_ir::limits;
use dxil_shader::Stage;

use super::yaml::{Fields, Node, Place, Result};
use super::{Buffer, DataFormat};
use crate::raster::{Attribute, VertexList};
use crate::texture::{Format, Shape};

/// One of the `Shaders`.
#[derive(Clone, Debug)]
pub(super) struct ShaderSlot {
    pub place: Place,
    pub stage: Stage,
    pub entry: String,
}

#[derive(Clone, Debug)]
pub(super) enum Work {
    Dispatch([u32; 3]),
    Draw(Canvas, Draw),
}

/// The render target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Canvas {
    pub buffer: usize,
    pub shape: Shape,
    pub format: Format,
}

#[derive(Clone, Debug)]
pub(super) enum Draw {
    Vertices { list: VertexList, buffer: Option<usize> },
    Meshes([u32; 3]),
}

/// In the order in which they run.
const STAGES: &[(&str, Stage)] = &[
    ("Compute", Stage::Compute),
    ("Vertex", Stage::Vertex),
    ("Hull", Stage::Hull),
    ("Domain", Stage::Domain),
    ("Geometry", Stage::Geometry),
    ("Amplification", Stage::Amplification),
    ("Mesh", Stage::Mesh),
    ("Pixel", Stage::Pixel),
    ("RayGeneration", Stage::RayGeneration),
    ("Miss", Stage::Miss),
    ("ClosestHit", Stage::ClosestHit),
    ("AnyHit", Stage::AnyHit),
    ("Intersection", Stage::Intersection),
    ("Callable", Stage::Callable),
];

/// The name of a stage in pipeline files.
pub(super) fn stage_name(stage: Stage) -> &'static str {
    STAGES.iter().find(|&&(_, known)| known == stage).map_or(stage.name(), |&(name, _)| name)
}

/// The stages of `shaders`, in the order in which they run.
pub(super) fn running_order(shaders: &[ShaderSlot]) -> Vec<usize> {
    let mut order: Vec<_> = (0..shaders.len()).collect();
    order.sort_by_key(|&index| STAGES.iter().position(|&(_, stage)| stage == shaders[index].stage));
    order
}

impl ShaderSlot {
    pub fn read(node: &Node) -> Result<Self> {
        let fields = node.fields(&["Stage", "Entry", "SpecializationConstants"])?;
        let stage = fields.require("Stage")?.keyword("stage", STAGES)?;
        let pipelines = match stage {
            Stage::Compute | Stage::Vertex | Stage::Amplification | Stage::Mesh | Stage::Pixel => {
                return Ok(Self { place: node.place, stage, entry: fields.require("Entry")?.name()?.to_owned() });
            }
            Stage::Hull | Stage::Domain => "tessellation",
            Stage::Geometry => "geometry",
            _ => "ray-tracing",
        };
        Err(node.error(format_args!("{pipelines} pipelines are not supported yet")))
    }
}

impl Work {
    pub fn read(file: Fields, shaders: &[ShaderSlot], buffers: &[Buffer]) -> Result<Self> {
        let parameters = file.section("DispatchParameters", &["DispatchGroupCount", "VertexCount"])?;
        let bindings = file.section("Bindings", &["VertexBuffer", "VertexAttributes", "RenderTarget", "Topology"])?;
        let side = |node: &Node| node.integer(0..=limits::DISPATCH_SIZE);
        let groups = parameters.optional("DispatchGroupCount", |node| node.array(side))?.unwrap_or([1; 3]);
        let stages: Vec<_> = running_order(shaders).into_iter().map(|index| shaders[index].stage).collect();
        if let Some(count) = parameters.get("VertexCount").filter(|_| !stages.contains(&Stage::Vertex)) {
            return Err(count.error("a VertexCount needs a vertex shader"));
        }
        let draw = match stages[..] {
            [Stage::Compute] => return Ok(Self::Dispatch(groups)),
            [Stage::Vertex, Stage::Pixel] if groups == [1; 3] => read_vertices(bindings, parameters, buffers)?,
            [Stage::Vertex, Stage::Pixel] => {
                return Err(parameters.place.error("a vertex shader takes a VertexCount, not a DispatchGroupCount"));
            }
            [Stage::Amplification, Stage::Mesh, Stage::Pixel] | [Stage::Mesh, Stage::Pixel] => Draw::Meshes(groups),
            _ => {
                let choices = "Compute; Vertex and Pixel; Mesh and Pixel; or Amplification, Mesh and Pixel";
                return Err(file.require("Shaders")?.error(format_args!("the stages must be {choices}")));
            }
        };
        let target = bindings
            .get("RenderTarget")
            .ok_or_else(|| bindings.place.error("a draw needs 'Bindings' with a 'RenderTarget'"))?;
        let buffer = Buffer::find(buffers, target)?;
        let (shape, format) = buffers[buffer].image()?;
        if shape.mips > 1 || buffers[buffer].data.len() > 1 {
            return Err(target.error("a render target has one mip level and is no array"));
        }
        Ok(Self::Draw(Canvas { buffer, shape, format }, draw))
    }
}

fn read_vertices(bindings: Fields, parameters: Fields, buffers: &[Buffer]) -> Result<Draw> {
    let buffer = bindings.optional("VertexBuffer", |name| Buffer::find(buffers, name))?;
    let attributes = bindings.each("VertexAttributes", read_attribute)?;
    let stride = attributes.iter().map(|attribute| attribute.format.size()).sum();
    let implied = buffer.and_then(|buffer| buffers[buffer].data[0].len().checked_div(stride));
    let count = match (parameters.optional("VertexCount", |node| node.integer(0..=limits::VERTICES))?, implied) {
        (Some(count), _) => count,
        (None, Some(count)) if count <= limits::VERTICES as usize => count as u32,
        (None, Some(_)) => {
            return Err(bindings.place.error(format_args!("a draw has at most {} vertices", limits::VERTICES)));
        }
        (None, None) => {
            return Err(bindings.place.error("a draw needs a VertexCount, or a VertexBuffer with VertexAttributes"));
        }
    };
    let topologies = [("PointList", 1), ("LineList", 2), ("TriangleList", 3)];
    let corners = bindings.optional("Topology", |node| node.keyword("topology", &topologies))?.unwrap_or(3);
    Ok(Draw::Vertices { list: VertexList { count, corners, stride, attributes }, buffer })
}

fn read_attribute(node: &Node) -> Result<Attribute> {
    let fields = node.fields(&["Name", "Format", "Channels", "Offset"])?;
    let format = DataFormat::read(fields.require("Format")?)?.texel_format(fields.require("Channels")?.integer(1..=4)?);
    Ok(Attribute {
        name: fields.require("Name")?.name()?.to_owned(),
        format: format.ok_or_else(|| node.error("an attribute has at most 16 bytes"))?,
        offset: fields.require("Offset")?.u32()? as usize,
    })
}
