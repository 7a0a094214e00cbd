//! The `DescriptorSets` and root parameters of a pipeline file: what the shaders get to see, and where.

use std::sync::Arc;

use dxil_container::root_signature::{DescriptorKind, Register};
use dxil_ir::limits;

use super::Buffer;
use super::samplers::read_samplers;
use super::scenes::{self, Scenes};
use super::yaml::{Fields, Node, Place, Result};
use crate::Layout;
use crate::ray::Scene;
use crate::texture::{Format, Sampler, Shape};

/// A resource, or an array of them.
#[derive(Clone, Debug)]
pub(super) struct Resource {
    pub place: Place,
    pub kind: DescriptorKind,
    pub source: Source,
    pub site: Site,
}

#[derive(Clone, Debug)]
pub(super) enum Source {
    /// A copy of one of the file's buffers.
    Buffer {
        index: usize,
        view: View,
        has_counter: bool,
        mapped_bytes: Option<u64>,
    },
    Sampler(Sampler),
    Scenes(Vec<Arc<Scene>>),
}

/// How a shader sees a buffer's bytes.
#[derive(Clone, Copy, Debug)]
pub(super) enum View {
    Buffer(Layout),
    Texture(Shape, Format),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Site {
    Register(Register),
    Heap(u32),
    /// Wherever the shader's root signature puts it.
    Root,
}

/// The value of one parameter of the shader's root signature.
#[derive(Clone, Copy, Debug)]
pub(super) enum RootArgument {
    /// The resources from this one on.
    Table(usize),
    /// This resource, as constants.
    Constants(usize),
    /// This resource.
    Descriptor(usize),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Declarations {
    /// Those of all sets in order, then those of root arguments.
    pub all: Vec<Resource>,
    pub root_arguments: Vec<(Place, RootArgument)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Typed,
    Structured,
    Raw,
    Texture,
    Sampler,
    Scene,
    CombinedSampler,
}

const KINDS: &[(&str, (Kind, DescriptorKind))] = &[
    ("Buffer", (Kind::Typed, DescriptorKind::Srv)),
    ("StructuredBuffer", (Kind::Structured, DescriptorKind::Srv)),
    ("ByteAddressBuffer", (Kind::Raw, DescriptorKind::Srv)),
    ("Texture2D", (Kind::Texture, DescriptorKind::Srv)),
    ("RWBuffer", (Kind::Typed, DescriptorKind::Uav)),
    ("RWStructuredBuffer", (Kind::Structured, DescriptorKind::Uav)),
    ("RWByteAddressBuffer", (Kind::Raw, DescriptorKind::Uav)),
    ("RWTexture2D", (Kind::Texture, DescriptorKind::Uav)),
    ("ConstantBuffer", (Kind::Raw, DescriptorKind::Cbv)),
    ("Sampler", (Kind::Sampler, DescriptorKind::Sampler)),
    ("AccelerationStructure", (Kind::Scene, DescriptorKind::Srv)),
    ("SampledTexture2D", (Kind::CombinedSampler, DescriptorKind::Srv)),
];

#[derive(Clone, Copy)]
enum RootKind {
    Table,
    Constants,
    Descriptor,
}

const ROOT_KINDS: &[(&str, RootKind)] = &[
    ("DescriptorTable", RootKind::Table),
    ("Constant", RootKind::Constants),
    ("RootDescriptor", RootKind::Descriptor),
];

/// The size of a tile of a reserved resource, in bytes.
const TILE_SIZE: u64 = 64 * 1024;

/// What resources can name.
struct Sources<'a> {
    buffers: &'a [Buffer],
    samplers: Vec<(&'a str, Sampler)>,
    scenes: Scenes<'a>,
}

impl Declarations {
    pub fn read(file: Fields, buffers: &[Buffer]) -> Result<Self> {
        let sources = Sources { buffers, samplers: read_samplers(file)?, scenes: scenes::read(file, buffers)? };
        let mut all = Vec::new();
        let set_starts = file.each("DescriptorSets", |set| {
            let start = all.len();
            all.extend(set.fields(&["Resources"])?.each("Resources", |node| sources.read_bound(node))?);
            Ok(start)
        })?;
        let mut unused_sets = set_starts.into_iter();
        let settings = file.section("RuntimeSettings", &["DirectX"])?.section("DirectX", &["RootParameters"])?;
        let root_arguments = settings.each("RootParameters", |node| {
            let fields = node.fields(&["Kind", "Name", "Resource"])?;
            let (argument, resource) = match fields.require("Kind")?.keyword("kind", ROOT_KINDS)? {
                RootKind::Table => {
                    let start =
                        unused_sets.next().ok_or_else(|| node.error("no descriptor set is left for this table"))?;
                    return Ok((node.place, RootArgument::Table(start)));
                }
                RootKind::Constants => (
                    RootArgument::Constants(all.len()),
                    sources.read_root(fields, (Kind::Raw, DescriptorKind::Cbv), "constant")?,
                ),
                RootKind::Descriptor => {
                    let fields = fields.require("Resource")?.fields(&["Name", "Kind"])?;
                    let kind = fields.require("Kind")?.keyword("kind", KINDS)?;
                    (RootArgument::Descriptor(all.len()), sources.read_root(fields, kind, "descriptor")?)
                }
            };
            all.push(resource);
            Ok((node.place, argument))
        })?;
        if !root_arguments.is_empty() && unused_sets.next().is_some() {
            return Err(settings.place.error("each descriptor set needs a root parameter of kind DescriptorTable"));
        }
        Ok(Self { all, root_arguments })
    }
}

impl Sources<'_> {
    fn read_bound(&self, node: &Node) -> Result<Resource> {
        let fields = node.fields(&[
            "Name",
            "Kind",
            "DirectXBinding",
            "HeapIndex",
            "HasCounter",
            "IsReserved",
            "TilesMapped",
            "VulkanBinding",
        ])?;
        let site = match (fields.get("DirectXBinding"), fields.get("HeapIndex")) {
            (Some(binding), None) => {
                let binding = binding.fields(&["Register", "Space"])?;
                Site::Register(Register {
                    index: binding.require("Register")?.u32()?,
                    space: binding.require("Space")?.u32()?,
                })
            }
            (None, Some(index)) => Site::Heap(index.integer(0..=limits::DESCRIPTORS)?),
            _ => return Err(node.error("a resource has either a DirectXBinding or a HeapIndex")),
        };
        self.read(fields, fields.require("Kind")?.keyword("kind", KINDS)?, site)
    }

    fn read_root(&self, fields: Fields, kind: (Kind, DescriptorKind), what: &str) -> Result<Resource> {
        let resource = self.read(fields, kind, Site::Root)?;
        let Source::Buffer { index, view: View::Buffer(Layout::Raw | Layout::Structured(_)), .. } = resource.source
        else {
            return Err(fields.place.error("a root descriptor is a constant, structured or byte-address buffer"));
        };
        if self.buffers[index].data.len() > 1 {
            // The suite's tests check this wording.
            return Err(fields.place.error(format_args!("Root {what} cannot refer to resource arrays")));
        }
        Ok(resource)
    }

    fn read(&self, fields: Fields, (kind, descriptor): (Kind, DescriptorKind), site: Site) -> Result<Resource> {
        let name = fields.require("Name")?;
        let buffer = |view: fn(&Buffer) -> Result<View>| {
            let index = Buffer::find(self.buffers, name)?;
            let flag = |key| fields.optional(key, Node::boolean).map(|flag| flag == Some(true));
            let tiles = fields.optional("TilesMapped", Node::u32)?;
            if tiles.is_some() && (!flag("IsReserved")? || kind == Kind::Texture) {
                return Err(fields.place.error("TilesMapped is for buffers with 'IsReserved: true'"));
            }
            let mapped_bytes = tiles.map(|tiles| u64::from(tiles) * TILE_SIZE);
            Ok(Source::Buffer {
                index,
                view: view(&self.buffers[index])?,
                has_counter: flag("HasCounter")?,
                mapped_bytes,
            })
        };
        let source = match kind {
            Kind::Raw => buffer(|_| Ok(View::Buffer(Layout::Raw)))?,
            Kind::Structured => buffer(|buffer| Ok(View::Buffer(Layout::Structured(buffer.element_size() as u32))))?,
            Kind::Typed => buffer(|buffer| buffer.texel_format().map(Layout::Typed).map(View::Buffer))?,
            Kind::Texture => buffer(|buffer| buffer.image().map(|(shape, format)| View::Texture(shape, format)))?,
            Kind::Sampler => Source::Sampler(name.keyword("sampler", &self.samplers)?),
            Kind::Scene => {
                Source::Scenes(self.scenes[name.find("TLAS", self.scenes.iter().map(|&(name, _)| name))?].1.clone())
            }
            Kind::CombinedSampler => {
                return Err(fields.place.error("only Vulkan has SampledTexture2D; bind a Texture2D and a Sampler"));
            }
        };
        Ok(Resource { place: fields.place, kind: descriptor, source, site })
    }
}
