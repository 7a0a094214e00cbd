//! `ISG1`, `OSG1` and `PSG1`: a signature's rows in register order, then their names.

use std::collections::HashMap;

use dxil_shader::{ComponentType, Facts, Semantic, Side, SignatureElement, Stage, TessellatorDomain};

use super::component_code;
use crate::FourCC;
use crate::record::{Reader, U16, U32, Writer, records, size_field};

records! {
    struct Header {
        row_count: U32,
        rows_offset: U32,
    }

    struct Row {
        stream: U32,
        name_offset: U32,
        semantic_index: U32,
        system_value: U32,
        component_type: U32,
        register: U32,
        mask: u8,
        /// The columns that an input's code reads, or that an output's never writes.
        access_mask: u8,
        padding: U16,
        min_precision: U32,
    }
}

impl Row {
    /// What rows are sorted by. Those that share a register and a name tie.
    fn key(&self) -> (u32, u32, u32) {
        (self.stream.get(), self.register.get(), self.name_offset.get())
    }

    fn identity(&self) -> ((u32, u32, u32), u32) {
        (self.key(), self.semantic_index.get())
    }
}

impl FourCC {
    /// The part that holds a signature.
    pub fn of_signature(side: Side) -> Self {
        match side {
            Side::Input => Self::ISG1,
            Side::Output => Self::OSG1,
            Side::Patch => Self::PSG1,
        }
    }
}

/// The content of a signature's part, for the entry point of a shader that is no library.
pub fn signature(facts: &Facts, side: Side) -> Vec<u8> {
    signature_like(facts, side, &[])
}

/// [`signature`], with rows that tie in the order that they have in the part `model`.
///
/// DXC leaves that order to its C++ library's unstable sort, so its builds differ once there are over 16 rows, and
/// each refuses what the others write. Following the input keeps the output valid wherever the input was.
pub fn signature_like(facts: &Facts, side: Side, model: &[u8]) -> Vec<u8> {
    let elements = facts.entry_points.first().map_or([].as_slice(), |entry| &entry.signatures[side]);
    let row_count: usize = elements.iter().map(|element| element.indices.len()).sum();
    let names_start = size_of::<Header>() + row_count * size_of::<Row>();
    let is_compact = facts.validator.at_least(1, 7);

    let (mut rows, mut names, mut offsets) = (Vec::with_capacity(row_count), Vec::new(), HashMap::new());
    for element in elements {
        let is_system_value = !matches!(element.semantic, Semantic::Arbitrary | Semantic::Invalid);
        let name = if is_system_value { element.semantic.name() } else { &element.name };
        let next = names_start + names.len();
        let offset = if is_compact || is_system_value { *offsets.entry(name).or_insert(next) } else { next };
        if offset == next {
            names.put_text(name);
        }
        rows.extend(rows_of(facts, side, element, size_field(offset)));
    }
    if rows.len() > INSERTION_SORT_LIMIT && follow_model(&mut rows, model).is_none() {
        partition_as_gnu_sort(&mut rows, 2 * row_count.ilog2());
    }
    rows.sort_by_key(Row::key);

    let mut part = Vec::with_capacity(names_start + names.len() + 3);
    part.put(&Header { row_count: size_field(row_count), rows_offset: size_field(size_of::<Header>()) });
    part.put(rows.as_slice());
    part.put(names.as_slice());
    part.pad_to(if is_compact { 4 } else { 1 });
    part
}

fn rows_of(facts: &Facts, side: Side, element: &SignatureElement, name: U32) -> impl Iterator<Item = Row> {
    let is_input = side == Side::Input || side == Side::Patch && facts.stage == Stage::Domain;
    let place = element.start();
    let column = place.map_or(0, |(_, column)| column.min(3));
    let columns = if element.columns == 0 { 4 } else { element.columns.min(4) };
    let mask = ((1 << columns) - 1) << column & 0xf;
    let used = element.usage_mask << column;
    let access_mask = match (facts.validator.at_least(1, 5), is_input) {
        (true, true) => used,
        (true, false) => !used & 0xf,
        (false, true) => 0,
        (false, false) => !mask,
    };
    let min_precision = match element.component_type {
        _ if !facts.has_min_precision() => 0,
        ComponentType::F16 => 1,
        ComponentType::I16 => 4,
        ComponentType::U16 => 5,
        _ => 0,
    };
    let entry = &facts.entry_points[0];
    let domain = entry.hull.map(|hull| hull.domain).or(entry.domain.map(|state| state.domain)).unwrap_or_default();
    element.indices.iter().zip(0..).map(move |(&index, row)| Row {
        stream: element.stream.into(),
        name_offset: name,
        semantic_index: index.into(),
        system_value: system_value(element.semantic, domain, row).into(),
        component_type: U32::new(component_code(element.component_type, facts).into()),
        register: place.map_or(element.start_row.unwrap_or(u32::MAX), |(start, _)| start.wrapping_add(row)).into(),
        mask,
        access_mask,
        padding: 0.into(),
        min_precision: min_precision.into(),
    })
}

/// The `D3D_NAME` of a row.
fn system_value(semantic: Semantic, domain: TessellatorDomain, row: u32) -> u32 {
    match (semantic, domain) {
        (Semantic::Position, _) => 1,
        (Semantic::ClipDistance, _) => 2,
        (Semantic::CullDistance, _) => 3,
        (Semantic::RenderTargetArrayIndex, _) => 4,
        (Semantic::ViewportArrayIndex, _) => 5,
        (Semantic::VertexId, _) => 6,
        (Semantic::PrimitiveId, _) => 7,
        (Semantic::InstanceId, _) => 8,
        (Semantic::IsFrontFace, _) => 9,
        (Semantic::SampleIndex, _) => 10,
        (Semantic::TessFactor, TessellatorDomain::Quad) => 11,
        (Semantic::InsideTessFactor, TessellatorDomain::Quad) => 12,
        (Semantic::TessFactor, TessellatorDomain::Triangle) => 13,
        (Semantic::InsideTessFactor, TessellatorDomain::Triangle) => 14,
        // A line's density comes first, then its detail.
        (Semantic::TessFactor, TessellatorDomain::Isoline) if row == 0 => 16,
        (Semantic::TessFactor, TessellatorDomain::Isoline) => 15,
        (Semantic::Barycentrics, _) => 23,
        (Semantic::ShadingRate, _) => 24,
        (Semantic::CullPrimitive, _) => 25,
        (Semantic::Target, _) => 64,
        (Semantic::Depth, _) => 65,
        (Semantic::Coverage, _) => 66,
        (Semantic::DepthGreaterEqual, _) => 67,
        (Semantic::DepthLessEqual, _) => 68,
        (Semantic::StencilRef, _) => 69,
        (Semantic::InnerCoverage, _) => 70,
        _ => 0,
    }
}

/// Puts the rows in the order that they have in the part `model`, unless that lacks some.
fn follow_model(rows: &mut [Row], model: &[u8]) -> Option<()> {
    let mut model = Reader::of_file(model);
    let header: Header = model.read("the header").ok()?;
    let model_rows = model.list::<Row>(header.row_count.get(), "the rows").ok()?;
    let positions: HashMap<_, usize> = model_rows.map(|row| row.identity()).zip(0..).collect();
    let has_all = rows.iter().all(|row| positions.contains_key(&row.identity()));
    has_all.then(|| rows.sort_by_key(|row| positions[&row.identity()]))
}

/// Up to this many rows, every C++ library's sort leaves ties in order.
const INSERTION_SORT_LIMIT: usize = 16;

/// Disturbs ties as DXC's Linux build does: quicksort steps around the median of three, down to short runs.
fn partition_as_gnu_sort(rows: &mut [Row], depth: u32) {
    if rows.len() <= INSERTION_SORT_LIMIT || depth == 0 {
        return;
    }
    let (second, middle, last) = (1, rows.len() / 2, rows.len() - 1);
    let precedes = |a: usize, b: usize| rows[a].key() < rows[b].key();
    let (lesser, greater) = if precedes(second, middle) { (second, middle) } else { (middle, second) };
    let median = match (precedes(greater, last), precedes(lesser, last)) {
        (true, _) => greater,
        (false, true) => last,
        (false, false) => lesser,
    };
    rows.swap(0, median);

    let pivot = rows[0].key();
    let (mut low, mut high) = (1, last);
    loop {
        low += rows[low..].iter().take_while(|row| row.key() < pivot).count();
        high -= rows[..=high].iter().rev().take_while(|row| pivot < row.key()).count();
        if low >= high {
            break;
        }
        rows.swap(low, high);
        (low, high) = (low + 1, high - 1);
    }
    let (front, back) = rows.split_at_mut(low);
    partition_as_gnu_sort(front, depth - 1);
    partition_as_gnu_sort(back, depth - 1);
}
