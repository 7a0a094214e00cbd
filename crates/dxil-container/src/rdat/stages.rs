//! The tables that describe a library's graphics and compute entry points. No released validator has them: they are
//! in libraries that are only meant for linking, and in those for shader models under preview.

use dxil_shader::{EntryPoint, Semantic, SignatureElement, Stage};

use super::{Builder, NULL, Section};

/// Bits of a function's word of properties.
const WRITES_POSITION: u32 = 1 << 17;
const WRITES_DEPTH: u32 = 1 << 18;
const RUNS_PER_SAMPLE: u32 = 1 << 19;
const USES_VIEW_ID: u32 = 1 << 20;

/// The place and size of a dependence table, which DXC never fills in.
const NO_TABLE: &[u32] = &[0, 0];

/// Adds an entry point, and gives its position in its stage's table.
pub(super) fn add(builder: &mut Builder, entry: &EntryPoint, group_shared_bytes: u32) -> u32 {
    let signatures = &entry.signatures;
    let (input, output, patch) = (&signatures.input, &signatures.output, &signatures.patch_constant);
    let elements = match entry.stage {
        Stage::Vertex | Stage::Pixel | Stage::Geometry => &[input, output][..],
        Stage::Hull | Stage::Domain => &[input, output, patch],
        Stage::Mesh => &[output, patch],
        Stage::Compute | Stage::Amplification => &[],
        _ => return NULL,
    };
    let mut record: Vec<u32> = elements.iter().map(|elements| add_signature(builder, elements)).collect();
    let mut group = || [builder.list(&entry.threads.unwrap_or_default()), group_shared_bytes];
    let payload = entry.payload_size.unwrap_or(0);
    let (table, dependence_tables, rest) = match entry.stage {
        Stage::Vertex => (Section::VertexShaders, 1, vec![]),
        Stage::Pixel => (Section::PixelShaders, 0, vec![]),
        Stage::Geometry => {
            let it = entry.geometry.unwrap_or_default();
            let streams = output.iter().fold(0, |mask, element| mask | 1 << (element.stream & 3));
            let word = bytes([it.input_primitive.0, it.output_topology.code(), it.max_vertex_count, streams]);
            (Section::GeometryShaders, 2, vec![word])
        }
        Stage::Hull => {
            let it = entry.hull.unwrap_or_default();
            let word = bytes([
                it.input_control_points,
                it.output_control_points,
                it.domain.code(),
                it.output_primitive.code(),
            ]);
            (Section::HullShaders, 4, vec![word])
        }
        Stage::Domain => {
            let it = entry.domain.unwrap_or_default();
            (Section::DomainShaders, 3, vec![bytes([it.input_control_points, it.domain.code(), 0, 0])])
        }
        Stage::Mesh => {
            let it = entry.mesh.unwrap_or_default();
            let limits = it.max_primitives << 16 | it.max_vertices & 0xffff;
            (Section::MeshShaders, 2, [&group()[..], &[0, payload, limits, it.output_topology.code()]].concat())
        }
        Stage::Amplification => (Section::AmplificationShaders, 0, [&group()[..], &[payload]].concat()),
        _ => (Section::ComputeShaders, 0, group().to_vec()),
    };
    record.extend(NO_TABLE.repeat(dependence_tables).into_iter().chain(rest));
    builder.record(table, &record)
}

/// What the function table says of an entry point's signatures.
pub(super) fn properties(EntryPoint { stage, signatures, .. }: &EntryPoint, uses_view_id: bool) -> u32 {
    let outputs = || signatures.output.iter().map(|element| element.semantic);
    let places_vertices = matches!(stage, Stage::Vertex | Stage::Geometry | Stage::Domain | Stage::Mesh);
    let bits = [
        (WRITES_POSITION, places_vertices && outputs().any(|semantic| semantic == Semantic::Position)),
        (WRITES_DEPTH, *stage == Stage::Pixel && outputs().any(Semantic::is_depth)),
        (RUNS_PER_SAMPLE, *stage == Stage::Pixel && signatures.runs_per_sample()),
        (USES_VIEW_ID, uses_view_id),
    ];
    bits.into_iter().filter_map(|(bit, holds)| holds.then_some(bit)).sum()
}

fn add_signature(builder: &mut Builder, elements: &[SignatureElement]) -> u32 {
    let add = |it: &SignatureElement| {
        let [columns, start] =
            [it.columns.wrapping_sub(1), it.start_column.unwrap_or(u8::MAX)].map(|it| u32::from(it & 3));
        let masks = u32::from(it.usage_mask & 0xf | it.dynamic_index_mask << 4);
        let record = [
            builder.string(&it.name),
            builder.list(&it.indices),
            bytes([
                it.semantic.code(),
                it.component_type.code(),
                it.interpolation.code(),
                it.start_row.unwrap_or(NULL),
            ]),
            bytes([columns | start << 2 | (it.stream & 3) << 4, masks, 0, 0]),
        ];
        builder.record(Section::SignatureElements, &record)
    };
    let rows: Vec<u32> = elements.iter().map(add).collect();
    builder.list(&rows)
}

/// Four fields of one byte each.
fn bytes(fields: [u32; 4]) -> u32 {
    u32::from_le_bytes(fields.map(|field| field as u8))
}
