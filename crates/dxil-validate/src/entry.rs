//! The properties of entry points.

use std::ops::RangeInclusive;

use dxil_shader::{
    EntryPoint, GeometryState, HullState, NodeLaunch, NodePort, NodeState, Partitioning, PrimitiveTopology, Semantic,
    Stage, TessellatorDomain, TessellatorOutput, WaveSize,
};

use crate::Rule;
use crate::findings::Findings;
use crate::signature::scalar_count;
use crate::subject::Subject;

const MAX_CONTROL_POINTS: u32 = 32;

pub fn check(subject: &Subject<'_>, findings: &mut Findings) {
    for entry in &subject.facts.entry_points {
        findings.at(entry.function.into());
        check_wave_size(entry, findings);
        let has_code = entry.function.is_some_and(|function| subject.module.bodies.get(function).is_some());
        let passes_through = entry.stage == Stage::Hull && entry.function.is_some();
        findings.require(has_code || passes_through, Rule::MetaEntryFunction);
        findings.require_of(entry.stage != Stage::Library, Rule::MetaWellFormed, "the entry point has no stage");
        let is_node = entry.node.as_ref().is_some_and(|node| node.launch != NodeLaunch::Invalid);
        match entry.stage {
            Stage::Mesh | Stage::Amplification => check_threads(entry, [128; 3], 128, findings),
            stage if is_node || matches!(stage, Stage::Compute | Stage::Node) => {
                check_threads(entry, [1024, 1024, 64], 1024, findings);
            }
            _ => {}
        }
        match entry.stage {
            Stage::Compute => findings.require(!is_node, Rule::MetaComputeWithNode),
            Stage::Node => entry.node.iter().for_each(|node| check_node(node, findings)),
            Stage::Geometry => check_geometry(entry.geometry.unwrap_or_default(), findings),
            Stage::Hull => check_hull(entry, entry.hull.unwrap_or_default(), has_code, findings),
            Stage::Domain => {
                let state = entry.domain.unwrap_or_default();
                within(
                    state.input_control_points,
                    0..=MAX_CONTROL_POINTS,
                    Rule::SmDsInputControlPointCountRange,
                    findings,
                );
                check_domain(entry, state.domain, findings);
            }
            Stage::Mesh => {
                let state = entry.mesh.unwrap_or_default();
                within(state.max_vertices, 0..=256, Rule::SmMeshShaderMaxVertexCount, findings);
                within(state.max_primitives, 0..=256, Rule::SmMeshShaderMaxPrimitiveCount, findings);
            }
            _ => {}
        }
    }
}

fn within(count: u32, allowed: RangeInclusive<u32>, rule: Rule, findings: &mut Findings) {
    findings.require_of(allowed.contains(&count), rule, format_args!("it has {count}"));
}

fn check_threads(entry: &EntryPoint, limits: [u32; 3], total_limit: u32, findings: &mut Findings) {
    let threads = entry.threads.unwrap_or_default();
    for ((axis, count), limit) in ["X", "Y", "Z"].into_iter().zip(threads).zip(limits) {
        let detail = format_args!("{axis} is {count}, not from 1 to {limit}");
        findings.require_of((1..=limit).contains(&count), Rule::SmThreadGroupChannelRange, detail);
    }
    let total = threads.into_iter().fold(1, u32::saturating_mul);
    let detail = format_args!("it has {total} threads, and {total_limit} are allowed");
    findings.require_of(total <= total_limit, Rule::SmMaxTheadGroup, detail);
}

fn check_wave_size(entry: &EntryPoint, findings: &mut Findings) {
    let WaveSize { min, max, preferred } = entry.wave_size.unwrap_or_default();
    let is_size = WaveSize::is_possible;
    let broken = match (min, max, preferred) {
        (0, 0, 0) => return,
        (0, ..) => Some(Rule::SmWaveSizeAllZeroWhenUndefined),
        _ if !is_size(min) || max != 0 && !is_size(max) => Some(Rule::SmWaveSizeValue),
        (_, 0, 1..) => Some(Rule::SmWaveSizeMaxAndPreferredZeroWhenNoRange),
        (_, 1.., _) if max < min => Some(Rule::SmWaveSizeMaxGreaterThanMin),
        _ if preferred == 0 || min == max => None,
        _ if !is_size(preferred) => Some(Rule::SmWaveSizeValue),
        _ => (!(min..=max).contains(&preferred)).then_some(Rule::SmWaveSizePreferredInRange),
    };
    if let Some(rule) = broken {
        findings.report(rule, format_args!("least {min}, greatest {max}, preferred {preferred}"));
    }
    findings.require(min == 0 || matches!(entry.stage, Stage::Compute | Stage::Node), Rule::SmWaveSizeOnComputeOrNode);
}

fn check_node(node: &NodeState, findings: &mut Findings) {
    const EMPTY_INPUT: u32 = NodePort::EMPTY | NodePort::INPUT;

    within(node.inputs.len() as u32, 0..=1, Rule::DeclMultipleNodeInputs, findings);

    for input in &node.inputs {
        let fits = Some(input.flags & NodePort::GRANULARITY) == node.launch.granularity()
            || input.flags & EMPTY_INPUT == EMPTY_INPUT;
        findings.require_of(fits, Rule::DeclNodeLaunchInputType, format_args!("the launch is {}", node.launch));
    }
}

fn check_geometry(state: GeometryState, findings: &mut Findings) {
    use PrimitiveTopology::{LineStrip, PointList, TriangleStrip};

    within(state.max_vertex_count, 0..=1024, Rule::SmGsOutputVertexCountRange, findings);
    within(state.instance_count, 1..=32, Rule::SmGsInstanceCountRange, findings);
    let emits = state.stream_mask & 0xf != 0 && matches!(state.output_topology, PointList | LineStrip | TriangleStrip);
    findings.require(emits, Rule::SmGsValidOutputPrimitiveTopology);
    let input = state.input_primitive;
    findings.require_of(input.0 == 0 || input.vertex_count().is_some(), Rule::SmGsValidInputPrimitive, input.0);
}

fn check_hull(entry: &EntryPoint, state: HullState, has_code: bool, findings: &mut Findings) {
    let HullState { input_control_points: inputs, output_control_points: outputs, domain, output_primitive, .. } =
        state;
    within(inputs, 0..=MAX_CONTROL_POINTS, Rule::SmHsInputControlPointCountRange, findings);
    within(outputs, 1..=MAX_CONTROL_POINTS, Rule::SmOutputControlPointCountRange, findings);
    findings.require(inputs != 0 || entry.signatures.input.is_empty(), Rule::SmZeroHsInputControlPointWithInput);
    findings.require(state.partitioning != Partitioning::Undefined, Rule::MetaTessellatorPartition);
    findings.require_of(
        !(state.max_factor < 1.0 || state.max_factor > 64.0),
        Rule::MetaMaxTessFactor,
        state.max_factor,
    );
    findings.require_of(state.patch_constant_function.is_some(), Rule::MetaEntryFunction, "for its patch constants");
    let is_isoline = domain == TessellatorDomain::Isoline;
    match output_primitive {
        TessellatorOutput::Undefined => findings.report(Rule::MetaTessellatorOutputPrimitive, ""),
        TessellatorOutput::Point => {}
        TessellatorOutput::Line => findings.require(is_isoline, Rule::SmTriOutputPrimitiveMismatch),
        _ => findings.require(!is_isoline, Rule::SmIsoLineOutputPrimitiveMismatch),
    }
    check_domain(entry, domain, findings);
    if !has_code {
        findings.require(outputs <= inputs, Rule::SmHullPassThruControlPointCountMatch);
        let scalars = scalar_count(&entry.signatures.output).saturating_mul(outputs.into());
        findings.require_of(scalars <= 3968, Rule::SmOutputControlPointsTotalScalars, scalars);
    }
}

fn check_domain(entry: &EntryPoint, domain: TessellatorDomain, findings: &mut Findings) {
    let (edges, insides) = match domain {
        TessellatorDomain::Isoline => (2, 0),
        TessellatorDomain::Triangle => (3, 1),
        TessellatorDomain::Quad => (4, 2),
        TessellatorDomain::Undefined => return findings.report(Rule::SmValidDomain, ""),
    };
    for (semantic, rows, rule) in [
        (Semantic::TessFactor, edges, Rule::SmTessFactorSizeMatchDomain),
        (Semantic::InsideTessFactor, insides, Rule::SmInsideTessFactorSizeMatchDomain),
    ] {
        let mut factors = entry.signatures.patch_constant.iter().filter(|it| it.semantic == semantic).peekable();
        let is_needed = entry.stage == Stage::Hull && rows != 0;
        findings.require_of(!is_needed || factors.peek().is_some(), Rule::SmTessFactorForDomain, semantic);
        for factor in factors {
            let detail = format_args!("it has {} rows of {} in the {domain} domain", factor.rows, factor.columns);
            findings.require_of(factor.rows == rows && factor.columns <= 1, rule, detail);
        }
    }
}
