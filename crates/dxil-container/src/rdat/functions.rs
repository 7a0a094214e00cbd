//! The tables of resources and functions.

use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Func, Global, Linkage};
use dxil_shader::{DX_OP_PREFIX, EntryPoint, Resource, ResourceClass, Shader, ShaderFlags, Stage, Version, WaveSize};

use super::{Builder, NULL, Section, nodes, stages};
use crate::derive::{FunctionNeeds, Needs};
use crate::encode::{BINDING_ORDER, feature_bits};

pub(super) fn add(builder: &mut Builder, shader: &Shader, needs: &Needs) {
    let Shader { module, facts } = shader;
    let cx = &module.cx;
    let mut resources_of = SecondaryMap::<Global, Vec<u32>>::new();
    let resources =
        BINDING_ORDER.into_iter().flat_map(|class| (0..).zip(&facts.resources[class]).map(move |it| (class, it)));
    for (row, (class, (position, resource))) in (0..).zip(resources) {
        add_resource(builder, class, resource, needs.has_atomic64_use(position));
        resource.variable(cx).inspect(|&variable| resources_of[variable].push(row));
    }

    let mut imports = SecondaryMap::<Func, Option<u32>>::new();
    let called = module.bodies.iter().flat_map(|(function, _)| &needs[function].callees);
    for function in sorted(called.copied().filter(|&callee| is_import(shader, callee))) {
        imports[function] = Some(builder.string(cx.globals[function].name()));
    }

    let is_preview = facts.validator.at_least(1, 10) && facts.shader_model.at_least(6, 10);
    let is_unreleased = is_preview || facts.validator == Version::default();
    let entries = facts.entries_by_function();
    for (function, _) in module.bodies.iter() {
        let (FunctionNeeds { flags, support, callees, variables, .. }, entry) = (&needs[function], entries[function]);
        let name = cx.globals[function].name();
        let names = [builder.string(name), builder.string(dxil_shader::plain_name(name))];
        let used_resources = sorted(variables.iter().flat_map(|&variable| resources_of[variable].iter().copied()));
        let used_imports = sorted(callees.iter().copied()).into_iter().filter_map(|callee| imports[callee]).collect();
        let lists = [used_resources, used_imports].map(|list| if list.is_empty() { NULL } else { builder.list(&list) });
        let (stage, model) = (entry.map_or(Stage::Library, |entry| entry.stage), support.shader_model);
        let features = feature_bits(*flags);
        let mut record = [
            &names[..],
            &lists,
            &[stage.code()],
            &entry.map_or([0; 2], ray_sizes),
            &[features as u32, (features >> 32) as u32, support.stages.bits()],
            &[stage.code() << 16 | model.major << 4 | model.minor],
        ]
        .concat();
        if facts.validator.at_least(1, 8) {
            let shared_bytes = || needs.group_shared_bytes(cx, function) as u32;
            record.extend(match entry {
                Some(entry) if stage == Stage::Node => [launch_word(entry), nodes::add(builder, entry, shared_bytes())],
                Some(entry) if is_unreleased => {
                    let properties = stages::properties(entry, flags.contains(ShaderFlags::VIEW_ID));
                    [launch_word(entry) | properties, stages::add(builder, entry, shared_bytes())]
                }
                _ => [entry.map_or(0, launch_word), NULL],
            });
        }
        builder.record(Section::Functions, &record);
    }
}

fn add_resource(builder: &mut Builder, class: ResourceClass, resource: &Resource, has_atomic64_use: bool) {
    let Resource { id, binding, properties, .. } = *resource;
    let is_dynamically_indexed = false;
    let flags = [
        properties.globally_coherent,
        properties.has_counter,
        properties.rasterizer_ordered,
        is_dynamically_indexed,
        has_atomic64_use || resource.has_atomic64_use,
        properties.reorder_coherent,
    ];
    let flags = (0..).zip(flags).map(|(bit, is_set)| u32::from(is_set && class == ResourceClass::Uav) << bit).sum();
    let name = builder.string(&resource.name);
    let record =
        [class.code(), properties.kind.code(), id, binding.space, binding.register, binding.last(), name, flags];
    builder.record(Section::Resources, &record);
}

/// Whether another library has to define `function`.
fn is_import(Shader { module, .. }: &Shader, function: Func) -> bool {
    let symbol = &module.cx.globals[function].symbol;
    let is_built_in = [DX_OP_PREFIX, "llvm."].iter().any(|prefix| symbol.name().starts_with(prefix));
    !is_built_in && symbol.linkage == Linkage::External && module.bodies.get(function).is_none()
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}

/// The bytes of the payload and of the attributes.
fn ray_sizes(entry: &EntryPoint) -> [u32; 2] {
    let (payload, attributes) = (entry.payload_size.unwrap_or(0), entry.attribute_size.unwrap_or(0));
    match entry.stage {
        Stage::AnyHit | Stage::ClosestHit => [payload, attributes],
        Stage::Miss | Stage::Callable => [payload, 0],
        _ => [0, 0],
    }
}

/// The least and greatest wave size, and whether a node is an entry of its graph.
fn launch_word(entry: &EntryPoint) -> u32 {
    let [min, max] = entry.wave_size.and_then(WaveSize::bounds).unwrap_or_default();
    let is_program_entry = entry.stage == Stage::Node && entry.node.as_ref().is_some_and(|node| node.is_program_entry);
    u32::from_le_bytes([min as u8, max as u8, is_program_entry.into(), 0])
}
