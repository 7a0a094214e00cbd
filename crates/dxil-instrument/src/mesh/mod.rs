//! Mesh output: all that a mesh shader writes, and which group wrote it.
//!
//! ```text
//! InterlockedAdd(counter, 32, at);
//! if (at + 32 <= capacity) records[at] = { tag, group, element, row, column, value, vertex };
//! vertices[vertex].position.x = value;
//! ```
//!
//! The groups that different amplification groups launch have the same IDs, so the payload gains three words that
//! tell them apart.

mod meshes;
mod payload;
mod records;

use dxil_analysis::{Group, Options, Pass, PassOption, Run};
use dxil_ir::{BinaryOp, Builder, Emit, Type, Value, limits};
use dxil_shader::{ComponentType, DxOp, EmitDx, EntryPoint, MeshTopology, Semantic, SignatureElement, Stage, Stages};
use serde::{Deserialize, Serialize};

pub use meshes::{Attributes, GroupId, Mesh, Meshes, Number, Primitive};

use self::records::Logged;
use crate::tool::options::{self, int, switch};
use crate::tool::{EmitTool, Tool};
use crate::{Decoded, Error, Instrument, Result, Surroundings, Words};

/// The end of the buffer, which holds no records. The counter is in its middle.
const TRAILER_BYTES: u32 = 1 << 16;

const GROUPS_Y: PassOption = int("dispatchArgY", 1, "The Y of the host's DispatchMesh");
const GROUPS_Z: PassOption = int("dispatchArgZ", 1, "The Z of the host's DispatchMesh");
const UAV_SIZE: PassOption =
    int("UAVSize", 1 << 20, "The bytes of the buffer, of which the last 65536 hold no records");
const EXPAND_PAYLOAD: PassOption = switch("expand-payload", "The amplification shader adds its group to the payload");
const LOG_PRIMITIVES: PassOption = switch("log-primitives", "Also logs per-primitive outputs and the output counts");
const SIZE: PassOption = int("size", 1 << 24, UAV_SIZE.summary);
const AMPLIFIED: PassOption =
    switch("amplified", "An instrumented amplification shader runs first; by default, if there is a payload");

pub(crate) static ADD_TID_TO_PAYLOAD: Pass = Pass {
    name: "hlsl-dxil-PIX-add-tid-to-as-payload",
    group: Group::Instrument,
    summary: "Adds an amplification shader's group and grid to its payload",
    options: &[GROUPS_Y, GROUPS_Z],
    run: Run::Module(|unit| Tool::run_pass(unit, add_tid_to_payload)),
};

pub(crate) static MESH_SHADER_OUTPUT: Pass = Pass {
    name: "hlsl-dxil-pix-meshshader-output-instrumentation",
    group: Group::Instrument,
    summary: "Logs the vertices and indices that a mesh shader writes",
    options: &[UAV_SIZE, EXPAND_PAYLOAD, GROUPS_Y, GROUPS_Z, LOG_PRIMITIVES, options::SPACE, options::REGISTER],
    run: Run::Module(|unit| Tool::run_pass(unit, mesh_shader_output)),
};

/// The layout of the log: records from the start, and a count of their bytes 32768 bytes before the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MeshOutput {
    /// The bytes of the buffer; zero for an amplification shader, which has none.
    pub size: u32,
    /// How a record names its group.
    pub identity: Identity,
    /// What the primitives are.
    #[serde(with = "crate::by_name::topology")]
    pub topology: MeshTopology,
    /// The outputs of a vertex.
    pub vertex_elements: Vec<Element>,
    /// The outputs of a primitive.
    pub primitive_elements: Vec<Element>,
}

/// How a record names its group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Identity {
    /// As DXC does, by a number for each of the two groups. They are only distinct if the host's grid is known.
    Flat,
    /// By a word for each axis, with the amplification group's ID in the high half and the mesh group's in the low.
    Exact,
}

/// An output.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Element {
    /// The semantic of each of its rows, with its index.
    pub rows: Vec<String>,
    /// What the pipeline makes of it.
    #[serde(with = "crate::by_name::semantic")]
    pub semantic: Semantic,
    /// Whether it is a signed integer.
    pub is_signed: bool,
}

fn add_tid_to_payload(tool: &mut Tool<'_>, options: &Options, _: &mut String) -> Result<bool> {
    tool.require_stage("extending the payload", Stages::AMPLIFICATION)?;
    let host = host_grid(options)?;
    for func in tool.shaders(Stages::AMPLIFICATION) {
        let threads = tool.entry(func).threads.unwrap_or([1; 3]).into_iter().fold(1, u32::wrapping_mul);
        payload::send(tool, func, |build, [_, y, z]| {
            let grid = host.map(|side| build.u32(side));
            let group = flat_group(build, grid);
            [build.with_u32(BinaryOp::Mul, group, threads), y, z]
        })?;
    }
    Ok(true)
}

fn mesh_shader_output(tool: &mut Tool<'_>, options: &Options, _: &mut String) -> Result<bool> {
    tool.require_stage("logging mesh output", Stages::MESH)?;
    let (size, host) = (buffer_size(options, &UAV_SIZE)?, host_grid(options)?);
    let logged = if options.bool(&LOG_PRIMITIVES) { Logged::All } else { Logged::VerticesAndIndices };
    records::add(tool, size, logged, options.bool(&EXPAND_PAYLOAD), |build, sent| {
        let [amplification, y, z] = sent.unwrap_or_else(|| [0, host[0], host[1]].map(|word| build.u32(word)));
        vec![amplification, flat_group(build, [y, z])]
    })?;
    Ok(true)
}

fn host_grid(options: &Options) -> Result<[u32; 2]> {
    let side = |option| options::within(options, option, 1..=limits::DISPATCH_SIZE);
    Ok([side(&GROUPS_Y)?, side(&GROUPS_Z)?])
}

fn buffer_size(options: &Options, option: &PassOption) -> Result<u32> {
    let size = options::within(options, option, TRAILER_BYTES + 4..=1 << 31)?;
    if size % 4 == 0 { Ok(size) } else { Err(options::bad(option, format!("takes a multiple of 4, not {size}"))) }
}

fn group_id(build: &mut Builder<'_>) -> [Value; 3] {
    [0, 1, 2].map(|axis| {
        let axis = build.u32(axis);
        build.dx(DxOp::GroupId, Type::I32, &[axis])
    })
}

/// The group's position in a grid with this Y and Z, where Z counts fastest.
fn flat_group(build: &mut Builder<'_>, grid: [Value; 2]) -> Value {
    let [x, y, z] = group_id(build);
    [y, z].into_iter().zip(grid).fold(x, |outer, (id, side)| build.dx(DxOp::UMad, Type::I32, &[outer, side, id]))
}

impl MeshOutput {
    /// The layout of what the mesh shader `entry` logs to a buffer of `size` bytes.
    pub fn new(entry: &EntryPoint, size: u32, identity: Identity) -> Self {
        let element = |element: &SignatureElement| Element {
            rows: element.indices.iter().map(|index| format!("{}{index}", element.name)).collect(),
            semantic: element.semantic,
            is_signed: matches!(element.component_type, ComponentType::I16 | ComponentType::I32),
        };
        Self {
            size,
            identity,
            topology: entry.mesh.unwrap_or_default().output_topology,
            vertex_elements: entry.signatures.output.iter().map(element).collect(),
            primitive_elements: entry.signatures.patch_constant.iter().map(element).collect(),
        }
    }
}

impl Instrument for MeshOutput {
    const SUMMARY: &'static str = "The vertices and primitives of each mesh group, as a table or OBJ";
    const STAGES: Stages = Stages::MESH.union(Stages::AMPLIFICATION);
    const OPTIONS: &'static [PassOption] = &[SIZE, AMPLIFIED];

    type Findings = Meshes;

    fn apply(tool: &mut Tool<'_>, options: &Options) -> Result<Self> {
        let size = buffer_size(options, &SIZE)?;
        let chosen = options.get(&AMPLIFIED).map(|_| options.bool(&AMPLIFIED));
        let ask_for_partner = |tool: &mut Tool<'_>, partner| {
            if !tool.surroundings.amplified {
                tool.notes.push(format!("the payload has grown, so the {partner} shader needs `mesh-output` too"));
            }
        };
        for func in tool.shaders(Stages::AMPLIFICATION).into_iter().filter(|_| chosen != Some(false)) {
            payload::send(tool, func, |build, _| group_id(build))?;
            ask_for_partner(tool, "mesh");
        }
        let entries: Vec<_> = tool.shaders(Stages::MESH).into_iter().map(|func| tool.entry(func).clone()).collect();
        let Some(first) = entries.first() else {
            return Ok(Self::new(&EntryPoint::new("", None, Stage::Amplification), 0, Identity::Exact));
        };
        let layout = Self::new(first, size, Identity::Exact);
        if entries.iter().any(|entry| Self::new(entry, size, Identity::Exact) != layout) {
            let cause = "the library's mesh shaders have different outputs; compile the one to log on its own";
            return Err(Error::Unsupported(cause.to_owned()));
        }
        let has_payload = entries.iter().any(|entry| entry.payload_size.unwrap_or(0) != 0);
        let Surroundings { amplified, on_cpu, .. } = tool.surroundings;
        let is_amplified = chosen.unwrap_or(amplified || has_payload && !on_cpu);
        if is_amplified && has_payload {
            ask_for_partner(tool, "amplification");
        }
        records::add(tool, size, Logged::All, is_amplified, |build, sent| {
            let own = group_id(build);
            let Some(sent) = sent else { return own.into() };
            let join = |(high, low)| {
                let high = build.with_u32(BinaryOp::Shl, high, 16);
                build.binary(BinaryOp::Or, high, low)
            };
            sent.into_iter().zip(own).map(join).collect()
        })?;
        Ok(layout)
    }

    fn decode(&self, buffers: &[Words<'_>]) -> Result<Decoded<Meshes>> {
        records::decode(self, buffers[0])
    }
}
