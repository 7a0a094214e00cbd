//! `PSV0`: the entry point's properties, its bindings, its signatures, and what its outputs depend on.

use dxil_ir::Context;
use dxil_shader::{
    EntryPoint, Facts, Resource, ResourceClass, ResourceKind, Semantic, Shader, ShaderFlags, Side, SignatureElement,
    Stage, Stages, WaveSize, spaces,
};

use super::{BINDING_ORDER, component_code};
use crate::derive::Needs;
use crate::parts::{
    BindingType, ElementShape, PipelineBinding, PipelineElement, PipelineLayout, PipelineState, RuntimeInfo,
};
use crate::record::U32;

/// The pipeline state of a shader that is no library. Fields that its layout lacks are left zero.
pub fn pipeline_state(shader: &Shader, needs: &Needs) -> PipelineState {
    let Shader { module, facts } = shader;
    let no_entry = EntryPoint::new("", None, facts.stage);
    let entry = facts.entry_points.first().unwrap_or(&no_entry);
    let layout = PipelineLayout::of_validator(facts.validator);
    let has_groups = Stages::GROUPS.has(facts.stage);

    let resources = BINDING_ORDER.into_iter().flat_map(|class| facts.resources[class].iter().enumerate());
    let bindings =
        resources.map(|(position, resource)| binding(resource, layout, needs.has_atomic64_use(position))).collect();
    let mut state = PipelineState { layout, bindings, ..PipelineState::default() };
    state.info.stage_properties = stage_properties(facts.stage, entry, &module.cx).map(U32::new);
    let wave_sizes = entry.wave_size.and_then(WaveSize::bounds).filter(|_| facts.stage == Stage::Compute);
    state.info.wave_sizes = wave_sizes.unwrap_or([0, u32::MAX]).map(U32::new);
    if layout >= PipelineLayout::Signatures {
        describe_signatures(&mut state.info, facts, entry);
        let elements = entry.signatures.elements();
        state.elements = elements.map(|declared| element(declared, facts)).collect();
        state.dependencies = dependencies(&state.info, facts);
    }
    if layout >= PipelineLayout::Threads && has_groups {
        state.info.threads = entry.threads.unwrap_or_default().map(U32::new);
    }
    if layout >= PipelineLayout::EntryName {
        state.entry_name = entry.name.clone();
    }
    if layout >= PipelineLayout::GroupShared && has_groups {
        state.group_shared_size = group_shared_size(&module.cx);
    }
    state
}

fn stage_properties(stage: Stage, entry: &EntryPoint, cx: &Context) -> [u32; 4] {
    let writes =
        |is_wanted: fn(Semantic) -> bool| entry.signatures.output.iter().any(|it| is_wanted(it.semantic)).into();
    let writes_position = writes(|semantic| semantic == Semantic::Position);
    let payload_size = entry.payload_size.unwrap_or(0);
    match stage {
        Stage::Vertex => [writes_position, 0, 0, 0],
        Stage::Hull => {
            let hull = entry.hull.unwrap_or_default();
            [hull.input_control_points, hull.output_control_points, hull.domain.code(), hull.output_primitive.code()]
        }
        Stage::Domain => {
            let state = entry.domain.unwrap_or_default();
            [state.input_control_points, writes_position, state.domain.code(), 0]
        }
        Stage::Geometry => {
            let state = entry.geometry.unwrap_or_default();
            [state.input_primitive.0, state.output_topology.code(), (state.stream_mask & 0xf).max(1), writes_position]
        }
        Stage::Pixel => {
            let writes_depth = writes(Semantic::is_depth);
            [writes_depth | u32::from(entry.signatures.runs_per_sample()) << 8, 0, 0, 0]
        }
        Stage::Mesh => {
            let mesh = entry.mesh.unwrap_or_default();
            [group_shared_size(cx), 0, payload_size, mesh.max_vertices & 0xffff | mesh.max_primitives << 16]
        }
        Stage::Amplification => [payload_size, 0, 0, 0],
        _ => [0; 4],
    }
}

fn group_shared_size(cx: &Context) -> u32 {
    let variables = cx.globals.variables().map(|variable| &cx.globals[variable]);
    let shared = variables.filter(|variable| variable.space() == spaces::GROUP_SHARED);
    shared.map(|variable| cx.size_of(variable.ty()) as u32).fold(0, u32::wrapping_add)
}

fn binding(resource: &Resource, layout: PipelineLayout, has_atomic64_use: bool) -> PipelineBinding {
    let Resource { binding, properties, .. } = resource;
    let is_uav = properties.class == ResourceClass::Uav;
    let binding_type = match (properties.kind, is_uav) {
        (ResourceKind::Sampler, _) => BindingType::Sampler,
        (ResourceKind::CBuffer, _) => BindingType::Cbv,
        (ResourceKind::StructuredBuffer, true) if properties.has_counter => BindingType::StructuredUavWithCounter,
        (ResourceKind::StructuredBuffer, true) => BindingType::StructuredUav,
        (ResourceKind::StructuredBuffer, false) => BindingType::StructuredSrv,
        (ResourceKind::RawBuffer, true) => BindingType::RawUav,
        (ResourceKind::RawBuffer, false) | (ResourceKind::AccelerationStructure, _) => BindingType::RawSrv,
        (_, true) => BindingType::TypedUav,
        (_, false) => BindingType::TypedSrv,
    };
    let has_details = layout >= PipelineLayout::Threads;
    PipelineBinding {
        binding_type: binding_type.code().into(),
        space: binding.space.into(),
        first: binding.register.into(),
        last: binding.last().into(),
        kind: U32::new(if has_details { properties.kind.code() } else { 0 }),
        flags: U32::new((has_details && is_uav && (has_atomic64_use || resource.has_atomic64_use)).into()),
    }
}

fn describe_signatures(info: &mut RuntimeInfo, facts: &Facts, entry: &EntryPoint) {
    let signatures = &entry.signatures;
    let patch_registers = register_count(&signatures.patch_constant, 0);
    info.stage = facts.stage.code() as u8;
    info.uses_view_id = facts.flags.contains(ShaderFlags::VIEW_ID).into();
    info.stage_counts = match facts.stage {
        Stage::Geometry => (entry.geometry.unwrap_or_default().max_vertex_count as u16).to_le_bytes(),
        Stage::Hull | Stage::Domain => [patch_registers, 0],
        Stage::Mesh => [patch_registers, entry.mesh.unwrap_or_default().output_topology.code() as u8],
        _ => [0, 0],
    };
    info.element_counts = Side::ALL.map(|side| signatures[side].len() as u8);
    info.input_registers = register_count(&signatures.input, 0);
    info.output_registers = [0, 1, 2, 3].map(|stream| register_count(&signatures.output, stream));
}

fn register_count(signature: &[SignatureElement], stream: u32) -> u8 {
    let packed = signature.iter().filter(|element| element.stream == stream && element.start_column.is_some());
    packed.filter_map(|element| Some(element.start_row?.wrapping_add(element.rows))).max().unwrap_or(0) as u8
}

fn element(element: &SignatureElement, facts: &Facts) -> PipelineElement {
    const PACKED: u8 = 0x40;
    let place = element.start();
    PipelineElement {
        name: if element.semantic == Semantic::Arbitrary { element.name.clone() } else { String::new() },
        indices: element.indices.clone(),
        shape: ElementShape {
            rows: element.rows as u8,
            start_row: place.map_or(0, |(row, _)| row as u8),
            columns: element.columns & 0xf | place.map_or(0, |(_, column)| PACKED | column << 4),
            semantic: element.semantic.code() as u8,
            component_type: component_code(element.component_type, facts),
            interpolation: element.interpolation.code() as u8,
            indexing_and_stream: element.dynamic_index_mask & 0xf | (element.stream as u8 & 3) << 4,
            reserved: 0,
        },
    }
}

/// Rearranges `dx.viewIdState`, which counts components and keeps each stream's mask with its table. The part counts
/// whole registers and has all masks first. What the state lacks is zero.
fn dependencies(info: &RuntimeInfo, facts: &Facts) -> Vec<u32> {
    let sizes = info.dependency_sizes();
    let mut state = StateWords(facts.view_id_state.as_deref().unwrap_or_default());
    let (mut masks, mut tables) = (Vec::new(), Vec::new());

    let inputs = state.count();
    let mut first_outputs = 0;
    for stream in 0..4 {
        let outputs = if stream == 0 || facts.stage == Stage::Geometry { state.count() } else { 0 };
        state.copy(&mut masks, 1, outputs, sizes.view_to_outputs[stream]);
        state.copy(&mut tables, inputs, outputs, sizes.inputs_to_outputs[stream]);
        if stream == 0 {
            first_outputs = outputs;
        }
    }
    let patch = state.count();
    let (from, to) = if facts.stage == Stage::Domain { (patch, first_outputs) } else { (inputs, patch) };
    state.copy(&mut masks, 1, patch, sizes.view_to_patch);
    state.copy(&mut tables, from, to, sizes.patch_table);
    masks.extend(tables);
    masks
}

/// The rest of `dx.viewIdState`.
struct StateWords<'a>(&'a [u32]);

impl StateWords<'_> {
    fn count(&mut self) -> usize {
        self.0.split_off_first().map_or(0, |&count| count as usize)
    }

    /// Moves `rows` masks of `components` bits into a run of `size` words, if the part has that run.
    fn copy(&mut self, runs: &mut Vec<u32>, rows: usize, components: usize, size: usize) {
        if size > 0 {
            let end = runs.len() + size;
            let (words, rest) = self.0.split_at(rows.saturating_mul(components.div_ceil(32)).min(self.0.len()));
            runs.extend(words);
            runs.resize(end, 0);
            self.0 = rest;
        }
    }
}
