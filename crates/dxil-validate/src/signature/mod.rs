//! Signatures as a whole: what may occur together, how much, and what must be written.

mod element;
mod view_id;

use dxil_shader::{
    Claim, Conflict, EntryPoint, Holding, Interpolation, Registers, Semantic, Side, SignatureElement, Stage,
};

pub use element::{Element, is_interpolated};

use crate::Rule;
use crate::code::EntryUsage;
use crate::findings::Findings;
use crate::subject::Subject;

pub fn check(subject: &Subject<'_>, entry: &EntryPoint, usage: &EntryUsage, findings: &mut Findings) {
    findings.at(entry.function.into());
    let is_empty = entry.signatures.elements().next().is_none();
    if entry.stage.is_ray_tracing() {
        findings.require(is_empty, Rule::SmRayShaderSignatures);
        return;
    }
    Side::ALL.into_iter().for_each(|side| check_side(subject, entry, side, usage, findings));
    check_written(entry, usage, findings);
    view_id::check(subject.facts, entry, findings);
    match entry.stage {
        Stage::Compute => findings.require(is_empty, Rule::SmCsNoSignatures),
        Stage::Pixel => check_pixel(entry, findings),
        Stage::Mesh => check_mesh(entry, findings),
        Stage::Geometry => {
            let vertices = entry.geometry.unwrap_or_default().max_vertex_count;
            let scalars = scalar_count(&entry.signatures.output);
            let detail = format_args!("{vertices} vertices of {scalars}");
            findings.require_of(
                scalars.saturating_mul(vertices.into()) <= 1024,
                Rule::SmGsTotalOutputVertexDataRange,
                detail,
            );
        }
        _ => {}
    }
}

pub fn scalar_count(elements: &[SignatureElement]) -> u64 {
    elements.iter().map(|element| u64::from(element.rows) * u64::from(element.columns)).fold(0, u64::saturating_add)
}

/// How many registers of a stream are in use, gaps included.
fn register_count(elements: &[SignatureElement], stream: u32) -> u64 {
    let end = |element: &SignatureElement| Some(u64::from(element.start_row?) + u64::from(element.rows));
    elements.iter().filter(|element| element.stream == stream).filter_map(end).max().unwrap_or(0)
}

fn check_side(subject: &Subject<'_>, entry: &EntryPoint, side: Side, usage: &EntryUsage, findings: &mut Findings) {
    let mut elements: Vec<Element<'_>> = Element::all(entry, side).collect();
    for element in &elements {
        element.check(subject, entry, findings);
        let mode = element.interpolation;
        match (entry.stage, side) {
            (Stage::Mesh, Side::Patch) => {
                findings.require_of(mode == Interpolation::Constant, Rule::SmConstantInterpMode, element)
            }
            (Stage::Vertex, Side::Input) | (Stage::Pixel, Side::Output) | (_, Side::Patch) => {
                findings.require_of(mode == Interpolation::Undefined, Rule::SmNoInterpMode, element)
            }
            _ => {}
        }
    }
    elements.sort_by_key(|element| element.stream);
    for stream in elements.chunk_by(|a, b| a.stream == b.stream) {
        check_repetition(stream, findings);
        let registers = pack(subject, stream, findings);
        let needs_view_id = usage.reads_view_id && (subject.facts.stage, side) == (Stage::Pixel, Side::Input);
        findings.require(!needs_view_id || registers.has_room_for_view_id(), Rule::SmViewIdNeedsSlot);
    }
}

fn check_repetition(elements: &[Element<'_>], findings: &mut Findings) {
    use Interpolation::{LinearNoPerspective, LinearNoPerspectiveCentroid, LinearNoPerspectiveSample};

    let mut names = foldhash::HashSet::default();
    let (mut system_values, mut has_depth, mut perspectives) = (0_u64, false, [false; 2]);
    let (mut distance_rows, mut distances) = (0_u64, 0);
    for element in elements {
        for &index in &element.indices {
            let is_new = names.insert((element.name().to_ascii_uppercase(), index));
            findings.require_of(is_new, Rule::MetaNoSemanticOverlap, element);
        }
        match element.meaning {
            Semantic::Arbitrary | Semantic::Invalid | Semantic::Target => {}
            _ if element.is_distance() => {
                let first = element.start_row.unwrap_or(0).min(32);
                distance_rows |= ((1 << element.rows.min(31)) - 1) << first;
                distances += u32::from(element.columns);
                findings.require_of(distance_rows.count_ones() <= 2, Rule::MetaClipCullMaxRows, element);
                findings.require_of(distances <= 8, Rule::MetaClipCullMaxComponents, element);
            }
            depth if depth.is_depth() => {
                findings.require_of(!std::mem::replace(&mut has_depth, true), Rule::SmPsMultipleDepthSemantic, element);
            }
            Semantic::Barycentrics => {
                let is_flat = matches!(
                    element.interpolation,
                    LinearNoPerspective | LinearNoPerspectiveCentroid | LinearNoPerspectiveSample
                );
                let is_taken = std::mem::replace(&mut perspectives[usize::from(is_flat)], true);
                findings.require(!is_taken, Rule::MetaBarycentricsTwoPerspectives);
            }
            other => {
                findings.require_of(system_values >> other.code() & 1 == 0, Rule::MetaDuplicateSysValue, element);
                system_values |= 1 << other.code();
            }
        }
    }
}

fn pack(subject: &Subject<'_>, elements: &[Element<'_>], findings: &mut Findings) -> Registers {
    let mut registers = Registers::default();
    for element in elements {
        let (Some(_), Some(holding)) = (element.start(), element.holding) else { continue };
        if matches!(holding, Holding::Target | Holding::Unpacked | Holding::Operation) {
            continue;
        }
        let Err(conflict) = registers.take(&Claim::new(element, holding, subject.facts.has_min_precision())) else {
            continue;
        };
        let rule = match conflict {
            Conflict::OutOfRange => Rule::MetaSignatureOutOfRange,
            Conflict::Indexing => Rule::MetaSignatureIndexConflict,
            Conflict::Interpolation => Rule::MetaInterpModeInOneRow,
            Conflict::Width => Rule::MetaSignatureDataWidth,
            Conflict::Overlap => Rule::MetaSignatureOverlap,
            Conflict::Order => Rule::MetaSignatureIllegalComponentOrder,
        };
        findings.report(rule, element);
    }
    registers
}

fn check_written(entry: &EntryPoint, usage: &EntryUsage, findings: &mut Findings) {
    let (side, written) = if entry.stage == Stage::Hull {
        (Side::Patch, &usage.patch_columns)
    } else {
        (Side::Output, &usage.output_columns)
    };
    for (element, &columns) in Element::all(entry, side).zip(written) {
        let is_complete =
            columns.count_ones() == element.columns.into() && columns.trailing_ones() == element.columns.into();
        if !is_complete && !matches!(element.meaning, Semantic::Arbitrary | Semantic::Target) {
            findings.report(Rule::SmUndefinedOutput, element);
            findings.require(element.meaning != Semantic::Position, Rule::SmCompletePosition);
        }
    }
}

fn check_pixel(entry: &EntryPoint, findings: &mut Findings) {
    use Interpolation::{LinearNoPerspectiveCentroid, Undefined};

    let (inputs, outputs) = (Element::all(entry, Side::Input), Element::all(entry, Side::Output));
    for output in outputs.clone() {
        findings.require_of(output.holding.is_some(), Rule::SmPsOutputSemantic, output);
    }

    let depth = outputs.map(|output| output.meaning).find(|meaning| meaning.is_depth());
    if !entry.signatures.runs_per_sample() && depth.is_some_and(|depth| depth != Semantic::Depth) {
        for position in inputs.filter(|input| input.meaning == Semantic::Position) {
            let is_inside = matches!(position.interpolation, Undefined | LinearNoPerspectiveCentroid);
            findings.require(is_inside, Rule::SmPsConsistentInterp);
        }
    }
}

fn check_mesh(entry: &EntryPoint, findings: &mut Findings) {
    let (state, signatures) = (entry.mesh.unwrap_or_default(), &entry.signatures);
    let (vertex_rows, primitive_rows) =
        (register_count(&signatures.output, 0), register_count(&signatures.patch_constant, 0));
    findings.require_of(vertex_rows <= 32, Rule::SmMeshVSigRowCount, vertex_rows);
    findings.require_of(primitive_rows <= 32, Rule::SmMeshPSigRowCount, primitive_rows);
    findings.require_of(vertex_rows + primitive_rows <= 32, Rule::SmMeshTotalSigRowCount, vertex_rows + primitive_rows);

    let bytes = |elements, count: u32| scalar_count(elements).saturating_mul(u64::from(count).next_multiple_of(32) * 4);
    let outputs = bytes(&signatures.output, state.max_vertices)
        .saturating_add(bytes(&signatures.patch_constant, state.max_primitives));
    findings.require_of(outputs <= 32 << 10, Rule::SmMeshShaderOutputSize, format_args!("{outputs} bytes"));
    let all = outputs.saturating_add(entry.payload_size.unwrap_or(0).into());
    findings.require_of(all <= 47 << 10, Rule::SmMeshShaderInOutSize, format_args!("{all} bytes"));
}
