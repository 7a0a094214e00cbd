//! Removing the parameters that a function never looks at, where all its calls are known.
//!
//! ```text
//! define internal float @f(float %x, i32 %unused)      =>      define internal float @f(float %x)
//! ```

use dxil_analysis::{Group, ModuleUnit, Pass, PassError, Run};
use dxil_ir::metadata::MetaKind;
use dxil_ir::{AttributeList, AttributeSlot, Context, ExtrasData, Func, Function, InstData, Op, Type, Value};
use dxil_shader::Shader;

use super::graph::CallGraph;

pub(crate) static DEADARGELIM: Pass = Pass {
    name: "deadargelim",
    group: Group::Optimize,
    summary: "Removes the unused parameters of internal functions",
    options: &[],
    run: Run::Module(remove_dead_arguments),
};

fn remove_dead_arguments(unit: &mut ModuleUnit<'_>) -> Result<bool, PassError> {
    let graph = CallGraph::of(unit.shader);
    let used = |function| {
        let body = &unit.shader.module.bodies[function];
        (function, body.args().map(|arg| body.is_used(arg)).collect::<Vec<_>>())
    };
    let known = graph.callees_first.iter().copied().filter(|&function| graph.knows_callers(function));
    let changes: Vec<_> = known.map(used).filter(|(_, kept)| kept.contains(&false)).collect();
    Ok(drop_parameters(unit.shader, &graph, &changes))
}

/// Leaves each function the parameters that are marked as kept, among those that its body and its calls have now.
/// Answers whether there was anything to do.
pub(super) fn drop_parameters(shader: &mut Shader, graph: &CallGraph, changes: &[(Func, Vec<bool>)]) -> bool {
    let mut replacements = Vec::new();
    for (old, kept) in changes {
        let new = declare_narrower(shader, *old, kept);
        let (cx, bodies) = (&mut shader.module.cx, &mut shader.module.bodies);
        for &(caller, call) in &graph.calls_of[*old] {
            let body = &mut bodies[caller];
            let call_attributes = narrowed(cx, cx.extras[body[call].extras].call_attributes, kept);
            let extras = cx.extras.intern(ExtrasData { call_attributes, ..cx.extras[body[call].extras].clone() });
            let arguments: Vec<Value> = keep(body.operands(call), kept);
            body.rewrite(call, InstData { op: Op::Call(new), extras, ..body[call] }, &arguments);
        }
        replacements.push(new);
    }
    // The bodies move last, since the graph names calls by their old functions.
    for ((old, kept), new) in changes.iter().zip(replacements) {
        let module = &mut shader.module;
        let mut body = module.bodies.remove(*old).expect("the function is defined");
        body.retain_args(kept);
        module.bodies.insert(new, body);
        let name = module.cx.globals[*old].name().to_owned();
        module.cx.globals.rename_function(*old, "");
        module.cx.globals.rename_function(new, &name);
    }
    shader.module.remove_symbols(&[], &changes.iter().map(|&(old, _)| old).collect::<Vec<_>>());
    !changes.is_empty()
}

fn keep<T: Clone>(items: &[T], kept: &[bool]) -> Vec<T> {
    items.iter().zip(kept).filter(|(_, is_kept)| **is_kept).map(|(item, _)| item.clone()).collect()
}

/// A declaration like `old` with fewer parameters, which takes over its annotation and debug information.
fn declare_narrower(Shader { module, facts }: &mut Shader, old: Func, kept: &[bool]) -> Func {
    let (cx, body) = (&mut module.cx, &module.bodies[old]);
    let params: Vec<Type> = body.args().filter(|arg| kept[arg.index()]).map(|arg| body.arg_type(arg)).collect();
    let (result, _) = cx.signature(old);
    let (original, mut function) = (cx.globals[old].clone(), Function::new("", cx.types.function(result, &params)));
    (function.symbol.linkage, function.symbol.align) = (original.symbol.linkage, original.symbol.align);
    (function.calling_convention, function.extras) = (original.calling_convention, original.extras);
    function.attributes = narrowed(cx, original.attributes, kept);
    let new = cx.add_function(function);
    if let Some(mention) = cx.metadata.find(MetaKind::Value(cx.globals.function_address(old))) {
        cx.metadata.define(mention, MetaKind::Value(cx.globals.function_address(new)));
    }
    for annotation in facts.annotations.functions.iter_mut().filter(|annotation| annotation.function == old) {
        annotation.slots.resize_with(1 + kept.len(), Default::default);
        (annotation.function, annotation.slots) = (new, keep(&annotation.slots, &[&[true], kept].concat()));
    }
    new
}

fn narrowed(cx: &mut Context, list: AttributeList, kept: &[bool]) -> AttributeList {
    let moved = |slot| match slot {
        AttributeSlot::Param(position) => {
            let (before, rest) = kept.split_at_checked(position as usize)?;
            rest.first()?.then(|| AttributeSlot::Param(before.iter().filter(|&&is_kept| is_kept).count() as u32))
        }
        other => Some(other),
    };
    let entries: Vec<_> =
        cx.attributes[list].iter().filter_map(|(slot, attribute)| Some((moved(*slot)?, attribute.clone()))).collect();
    cx.attributes.intern(entries)
}
