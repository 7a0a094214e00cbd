//! Entry points and their properties.

use dxil_ir::{Func, coded_enum};

use super::{NodeState, ShaderFlags, Signatures, UnknownTags};
use crate::Stage;

/// A function that a pipeline can start. Each optional property is there if the metadata has it, whatever the stage.
#[derive(Clone, Debug, PartialEq)]
pub struct EntryPoint {
    /// Its name in HLSL; in a library, that of its function, which may be mangled.
    pub name: String,
    /// Its code; `None` for a hull shader that passes its control points through.
    pub function: Option<Func>,
    /// Its stage.
    pub stage: Stage,
    /// Its inputs and outputs.
    pub signatures: Signatures,
    /// In a library, this entry's own flags. The module's are in [`Facts`](super::Facts).
    pub flags: ShaderFlags,
    /// `[numthreads]`, of any stage that has groups.
    pub threads: Option<[u32; 3]>,
    /// `[WaveSize]`.
    pub wave_size: Option<WaveSize>,
    /// The bytes of a ray's payload, a callable's parameter, or a mesh or amplification shader's payload.
    pub payload_size: Option<u32>,
    /// The bytes of a hit's attributes.
    pub attribute_size: Option<u32>,
    /// `[GroupSharedLimit]`, in bytes.
    pub group_shared_limit: Option<u32>,
    /// In a library, the entry's serialized root signature.
    pub root_signature: Option<Vec<u8>>,
    /// A geometry shader's properties.
    pub geometry: Option<GeometryState>,
    /// A hull shader's.
    pub hull: Option<HullState>,
    /// A domain shader's.
    pub domain: Option<DomainState>,
    /// A mesh shader's.
    pub mesh: Option<MeshState>,
    /// A node's.
    pub node: Option<NodeState>,
    /// What this version does not know.
    pub unknown: UnknownTags,
}

impl EntryPoint {
    /// An entry point without signatures or properties.
    pub fn new(name: &str, function: Option<Func>, stage: Stage) -> Self {
        Self {
            name: name.to_owned(),
            function,
            stage,
            signatures: Signatures::default(),
            flags: ShaderFlags::empty(),
            threads: None,
            wave_size: None,
            payload_size: None,
            attribute_size: None,
            group_shared_limit: None,
            root_signature: None,
            geometry: None,
            hull: None,
            domain: None,
            mesh: None,
            node: None,
            unknown: UnknownTags::new(),
        }
    }

    /// Its function, and a hull shader's patch-constant function.
    pub fn functions(&self) -> impl Iterator<Item = Func> + use<> {
        self.function.into_iter().chain(self.hull.and_then(|hull| hull.patch_constant_function))
    }
}

/// The wave sizes that an entry point accepts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WaveSize {
    /// The least, or the only one.
    pub min: u32,
    /// The greatest; zero if there is only one.
    pub max: u32,
    /// The best; zero if none is.
    pub preferred: u32,
}

impl WaveSize {
    /// Whether Direct3D has waves of this many lanes.
    pub fn is_possible(lanes: u32) -> bool {
        lanes.is_power_of_two() && (4..=128).contains(&lanes)
    }

    /// The least and the greatest, unless it states none.
    pub fn bounds(self) -> Option<[u32; 2]> {
        (self.min != 0).then_some([self.min, if self.max == 0 { self.min } else { self.max }])
    }
}

/// The properties of a geometry shader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GeometryState {
    /// What it takes.
    pub input_primitive: InputPrimitive,
    /// `[maxvertexcount]`.
    pub max_vertex_count: u32,
    /// The streams that it writes.
    pub stream_mask: u32,
    /// What it emits.
    pub output_topology: PrimitiveTopology,
    /// `[instance]`.
    pub instance_count: u32,
}

/// Direct3D's number for a geometry shader's input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InputPrimitive(pub u32);

impl InputPrimitive {
    /// How many vertices the primitive has, if the number is a known one.
    pub fn vertex_count(self) -> Option<u32> {
        match self.0 {
            1..=3 => Some(self.0),
            6 => Some(4),
            7 => Some(6),
            patch @ 8..=39 => Some(patch - 7),
            _ => None,
        }
    }
}

/// The properties of a hull shader.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HullState {
    /// `[patchconstantfunc]`.
    pub patch_constant_function: Option<Func>,
    /// The control points that it takes.
    pub input_control_points: u32,
    /// `[outputcontrolpoints]`.
    pub output_control_points: u32,
    /// `[domain]`.
    pub domain: TessellatorDomain,
    /// `[partitioning]`.
    pub partitioning: Partitioning,
    /// `[outputtopology]`.
    pub output_primitive: TessellatorOutput,
    /// `[maxtessfactor]`.
    pub max_factor: f32,
}

/// The properties of a domain shader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DomainState {
    /// `[domain]`.
    pub domain: TessellatorDomain,
    /// The control points that it takes.
    pub input_control_points: u32,
}

/// The properties of a mesh shader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MeshState {
    /// The most vertices that a group emits.
    pub max_vertices: u32,
    /// The most primitives.
    pub max_primitives: u32,
    /// `[outputtopology]`.
    pub output_topology: MeshTopology,
}

coded_enum! {
    /// What a geometry shader emits.
    #[derive(Default)]
    pub enum PrimitiveTopology {
        #[default]
        Undefined = 0 "undefined",
        PointList = 1 "pointlist",
        LineList = 2 "linelist",
        LineStrip = 3 "linestrip",
        TriangleList = 4 "trianglelist",
        TriangleStrip = 5 "trianglestrip",
    }
}

coded_enum! {
    /// The shape of a patch.
    #[derive(Default)]
    pub enum TessellatorDomain {
        #[default]
        Undefined = 0 "undefined",
        Isoline = 1 "isoline",
        Triangle = 2 "tri",
        Quad = 3 "quad",
    }
}

coded_enum! {
    /// How the tessellator divides an edge.
    #[derive(Default)]
    pub enum Partitioning {
        #[default]
        Undefined = 0 "undefined",
        Integer = 1 "integer",
        PowerOfTwo = 2 "pow2",
        FractionalOdd = 3 "fractional_odd",
        FractionalEven = 4 "fractional_even",
    }
}

coded_enum! {
    /// What the tessellator emits.
    #[derive(Default)]
    pub enum TessellatorOutput {
        #[default]
        Undefined = 0 "undefined",
        Point = 1 "point",
        Line = 2 "line",
        TriangleClockwise = 3 "triangle_cw",
        TriangleCounterClockwise = 4 "triangle_ccw",
    }
}

coded_enum! {
    /// What a mesh shader emits.
    #[derive(Default)]
    pub enum MeshTopology {
        #[default]
        Undefined = 0 "undefined",
        Line = 1 "line",
        Triangle = 2 "triangle",
    }
}
