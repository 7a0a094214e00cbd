//! What an application sees of a shader, as lines of text, so that the first that differs tells what is wrong.

use anyhow::Result;
use dxil::shader::{EntryPoint, HullState, ResourceClass, Shader, ShaderFlags, SignatureElement};

use crate::scores::same_lines;

/// The flags that the source and the compiler's arguments decide. The others follow from the code.
const OPTIONS: ShaderFlags = ShaderFlags::DISABLE_OPTIMIZATIONS
    .union(ShaderFlags::FORCE_EARLY_DEPTH_STENCIL)
    .union(ShaderFlags::ALL_RESOURCES_BOUND);

/// Fails unless each entry point has the same elements in the same registers.
pub fn same_signatures(theirs: &Shader, ours: &Shader) -> Result<()> {
    compare(theirs, ours, |shader| {
        let mut lines = Vec::new();
        for EntryPoint { name, signatures, .. } in entry_points(shader) {
            let sides = [&signatures.input, &signatures.output, &signatures.patch_constant];
            for (side, elements) in ["input", "output", "patch constant"].into_iter().zip(sides) {
                lines.extend(elements.iter().map(|element| format!("{name}: {side} {}", layout_of(element))));
            }
        }
        lines
    })
}

fn layout_of(element: &SignatureElement) -> String {
    let SignatureElement { id, name, indices, semantic, component_type, interpolation, rows, columns, .. } = element;
    let start = element.start_row.zip(element.start_column);
    format!(
        "{id} {name}{indices:?}, {semantic}, {rows}x{columns} {component_type}, {interpolation}, at {start:?} of stream {}",
        element.stream
    )
}

/// Fails unless the modules have the same target, options, entry points and pipeline objects.
///
/// A library entry's root signature is not compared, since high-level IR has no trace of it.
pub fn same_properties(theirs: &Shader, ours: &Shader) -> Result<()> {
    let uses_waves = ours.facts.flags.contains(ShaderFlags::WAVE_OPS);
    // DXC takes a module's flags from its functions.
    let options = if theirs.module.bodies.iter().next().is_some() { OPTIONS } else { ShaderFlags::empty() };
    compare(theirs, ours, |shader| {
        let (facts, globals) = (&shader.facts, &shader.module.cx.globals);
        let mut lines = vec![
            format!("{} {}, for validator {}", facts.stage, facts.shader_model, facts.validator),
            format!("options {:?}", facts.flags & options),
            format!("automatic binding space {:?}", facts.auto_binding_space),
            format!("root signature {:?}", facts.root_signature),
            format!("subobjects {:?}", facts.subobjects),
        ];
        for entry in entry_points(shader) {
            let functions: Vec<_> = entry.functions().map(|function| globals[function].name()).collect();
            let properties = [
                format!("{} in {functions:?}, {:?}", entry.stage, entry.flags & OPTIONS),
                format!("threads {:?}, wave size {:?}", entry.threads, entry.wave_size.filter(|_| uses_waves)),
                format!("payload {:?}, attributes {:?}", entry.payload_size, entry.attribute_size),
                format!("{:?}", entry.hull.map(|hull| HullState { patch_constant_function: None, ..hull })),
                format!("{:?}", (entry.geometry, entry.domain, entry.mesh)),
                format!("{:?}", entry.node),
            ];
            lines.extend(properties.map(|property| format!("{}: {property}", entry.name)));
        }
        lines
    })
}

/// Fails unless the same resources have the same registers.
pub fn same_bindings(theirs: &Shader, ours: &Shader) -> Result<()> {
    compare(theirs, ours, |shader| {
        let resources = ResourceClass::ALL.iter().flat_map(|&class| &shader.facts.resources[class]);
        let lines = resources.flat_map(|it| {
            let (class, kind) = (it.properties.class, it.properties.kind);
            [format!("{class} {} `{}`, a {kind} at {:?}", it.id, it.name, it.binding), format!("{:?}", it.properties)]
        });
        lines.collect()
    })
}

/// DXC's order of a library's entry points means nothing.
fn entry_points(shader: &Shader) -> Vec<&EntryPoint> {
    let mut entries: Vec<_> = shader.facts.entry_points.iter().collect();
    entries.sort_by_key(|entry| &entry.name);
    entries
}

fn compare(theirs: &Shader, ours: &Shader, describe: impl Fn(&Shader) -> Vec<String>) -> Result<()> {
    let [theirs, ours] = [theirs, ours].map(describe);
    same_lines(theirs.iter().map(String::as_str), ours.iter().map(String::as_str))
}
