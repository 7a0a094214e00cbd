//! From provisional handles to bound resources.
//!
//! Each handle is [traced](trace) to its one resource. Resources that no handle leads to are dropped, the others get
//! [`registers`] and [`symbols`], and the [`handles`] take the form that the target has for them.
//!
//! Dropping a resource moves the automatic registers of those after it. So the code that comes here has to be as dead
//! as DXC would have found it, and no more.

mod handles;
mod reflection;
mod registers;
mod symbols;
mod trace;

use std::cell::LazyCell;

use dxil_analysis::{Dominators, FunctionUnit, Loops, ModuleUnit};
use dxil_ir::handle::EntitySet;
use dxil_ir::{Block, Body, Context, Inst};
use dxil_opt::lowering;
use dxil_shader::{
    Binding, ComponentType, DxCall, DxOp, Facts, ResourceClass, ResourceKind, ResourceProperties, Resources, Shader,
    Version,
};
use rustc_hash::FxHashMap;

pub(crate) use self::reflection::drop_unused_annotations;
use self::trace::Tracer;
use super::provisional::{Provisional, Source, Tag};
use crate::error::{Result, error_at};
use crate::options::{Options, Switches};

const NO_RESOURCE: &str = "local resource not guaranteed to map to unique global resource: it may not have been set";
pub(super) const IN_STRUCT: &str = "this resource is a member of a global struct, and `-fcgl` does not keep the binding of \
                         one; declare it outside the struct";

/// The resources that the code uses, and whether it uses their counters.
type Used = FxHashMap<Source, bool>;

/// A provisional handle that is used.
struct Site {
    handle: Inst,
    tag: Tag,
    source: Source,
    updates_counter: bool,
}

/// Folds on for as long as that may tell which resource a handle is for. Without the optimizer, a constant that comes
/// from a branch would not yet have chosen its element of a local array.
pub(crate) fn settle_tags(unit: &mut FunctionUnit<'_>) {
    loop {
        let (cx, body, before) = (&*unit.cx, &*unit.body, unit.body.revision());
        let mut tracer = Tracer::new(cx, body, false);
        if body.all_insts().filter_map(|it| Provisional::of(cx, body, it)).all(|it| tracer.trace(it.tag).is_ok()) {
            return;
        }
        lowering::promote(unit);
        lowering::settle(unit);
        if unit.body.revision() == before {
            return;
        }
    }
}

/// Gives each handle its resource and each resource its registers.
pub(crate) fn bind(unit: &mut ModuleUnit<'_>) -> Result<()> {
    let shader = &mut *unit.shader;
    let mut sites = Vec::new();
    for (_, body) in shader.module.bodies.iter_mut() {
        sites.push(find_sites(&shader.module.cx, body, &shader.facts)?);
    }

    let mut used = used_as_objects(shader);
    sites.iter().flatten().for_each(|site| *used.entry(site.source).or_default() |= site.updates_counter);
    let keeps_objects = sites.iter().all(Vec::is_empty);

    let (options, facts) = (Options::of(&shader.module.cx), &mut shader.facts);
    registers::apply_binding_table(&mut shader.module.cx, &mut facts.resources);
    let declared = std::mem::take(&mut facts.resources);
    facts.resources = keep_used(&declared, &used, sites.iter_mut().flatten());
    // A library's resources are left for the linker, unless it has a space to put them in.
    if let Some(space) = options.auto_binding_space.or((!facts.is_library()).then_some(0)) {
        for &class in ResourceClass::ALL {
            let reserves = options.has(Switches::LEGACY_RESOURCE_RESERVATION);
            let reserving = declared.iter().filter(|it| reserves && final_class(&it.properties) == class);
            let reserved: Vec<Binding> = reserving.map(|resource| resource.binding).collect();
            registers::allocate(&mut facts.resources[class], &reserved, space)
                .map_err(|message| error_at(&shader.module.cx, None, message))?;
        }
    }

    if !keeps_objects {
        symbols::assign(shader);
    }
    for ((_, body), sites) in shader.module.bodies.iter_mut().zip(&sites) {
        handles::finish(&mut shader.module.cx, body, &shader.facts, sites);
    }

    Ok(())
}

/// The provisional handles of a function, each with its resource. Those that no operation uses are removed.
fn find_sites(cx: &Context, body: &mut Body, facts: &Facts) -> Result<Vec<Site>> {
    let mut handles: Vec<_> = body.all_insts().filter_map(|it| Some((it, Provisional::of(cx, body, it)?))).collect();
    handles.retain(|&(handle, _)| {
        let is_idle = |&user: &Inst| is_call_of(cx, body, user, DxOp::AnnotateHandle) && !body.is_used(user);
        for annotation in body.users(handle).filter(is_idle).collect::<Vec<_>>() {
            body.remove(annotation);
        }
        let is_used = body.is_used(handle);
        if !is_used {
            body.remove(handle);
        }
        is_used
    });

    let body = &*body;
    let mut tracer = Tracer::new(cx, body, facts.is_library());
    let unconditional = LazyCell::new(|| unconditional_blocks(body));
    let site = |(handle, provisional): (Inst, Provisional)| {
        let fail = |message: &str| error_at(cx, body.location(handle), message);
        let tag = tracer.trace(provisional.tag).map_err(fail)?;
        let source = tag.source().filter(|_| !(tag.may_be_unset() && unconditional.contains(body.block_of(handle))));
        let source = source.ok_or_else(|| fail(NO_RESOURCE))?;
        match source {
            Source::InStruct => return Err(fail(IN_STRUCT)),
            Source::Declared(class, position) => {
                let resource = facts.resources[class].get(position).filter(|it| it.variable(cx).is_some());
                let resource = resource.ok_or_else(|| fail(trace::NOT_UNIQUE))?;
                if let Some(index) = cx.bits(provisional.index).filter(|&it| it >= resource.binding.count.into()) {
                    return Err(fail(&format!("the index {} is out of bounds in `{}`", index as i32, resource.name)));
                }
            }
            Source::ResourceHeap | Source::SamplerHeap => {}
        }
        let mut operations = body.users(handle).flat_map(|annotation| body.users(annotation));
        let updates_counter = operations.any(|user| is_call_of(cx, body, user, DxOp::BufferUpdateCounter));
        Ok(Site { handle, tag, source, updates_counter })
    };
    handles.into_iter().map(site).collect()
}

/// The blocks that every way through the function comes to, and none of them through a loop. Elsewhere the way on
/// which a variable stays unset may be one that the conditions rule out.
fn unconditional_blocks(body: &Body) -> EntitySet<Block> {
    let (dominators, post_dominators) = (Dominators::new(body), Dominators::post(body));
    let loops = Loops::new(body, &dominators);
    let headers = loops.all().map(|each| loops.header(each));
    let above_loops = headers.map(|header| dominators.parent(header)).reduce(|a, b| dominators.common(a?, b?));
    let is_before_loops = |block| above_loops.is_none_or(|last| last.is_some_and(|it| dominators.dominates(block, it)));
    let mut blocks = EntitySet::new();
    blocks.extend(
        body.blocks().filter(|&block| post_dominators.dominates(block, body.entry()) && is_before_loops(block)),
    );
    blocks
}

fn is_call_of(cx: &Context, body: &Body, inst: Inst, op: DxOp) -> bool {
    DxCall::of(cx, body, inst).is_some_and(|call| call.op == op)
}

/// The front end lists a texture buffer among the constant buffers.
fn final_class(properties: &ResourceProperties) -> ResourceClass {
    if properties.kind == ResourceKind::TBuffer { ResourceClass::Srv } else { properties.class }
}

/// The resources of an offline library whose variables its code loads itself.
fn used_as_objects(shader: &Shader) -> Used {
    let (Shader { module, facts }, mut used) = (shader, Used::default());
    if facts.shader_model != Version::OFFLINE_LIBRARY {
        return used;
    }
    let (cx, unused) = (&module.cx, lowering::unneeded_symbols(shader).variables);
    let mut counted = Vec::new();
    for (_, body) in module.bodies.iter() {
        let calls = body.all_insts().filter_map(|inst| DxCall::of(cx, body, inst));
        let handles = calls.filter(|call| call.op == DxOp::BufferUpdateCounter).map(|call| call.args[0]);
        counted.extend(handles.filter_map(|handle| facts.handle_info(cx, body, handle).resource));
    }
    for &class in ResourceClass::ALL {
        for (position, resource) in facts.resources[class].iter().enumerate() {
            if resource.variable(cx).is_some_and(|it| cx.globals.contains_variable(it) && !unused.contains(&it)) {
                used.insert(Source::Declared(class, position), counted.contains(&resource));
            }
        }
    }
    used
}

/// The resources that are used, in the order of their declarations. The sites then name those.
fn keep_used<'a>(declared: &Resources, used: &Used, sites: impl Iterator<Item = &'a mut Site>) -> Resources {
    let (mut kept, mut moved) = (Resources::default(), FxHashMap::default());
    for &class in ResourceClass::ALL {
        for (position, resource) in declared[class].iter().enumerate() {
            let source = Source::Declared(class, position);
            let Some(&has_counter) = used.get(&source) else { continue };
            let (mut resource, new_class) = (resource.clone(), final_class(&resource.properties));
            if new_class != class {
                let (kind, component_type) = (resource.properties.kind, ComponentType::U32);
                resource.properties =
                    ResourceProperties { class: new_class, kind, component_type, ..Default::default() };
            }
            resource.properties.has_counter |= has_counter;
            resource.id = kept[new_class].len() as u32;
            moved.insert(source, Source::Declared(new_class, kept[new_class].len()));
            kept[new_class].push(resource);
        }
    }
    for site in sites {
        site.source = moved.get(&site.source).copied().unwrap_or(site.source);
    }
    kept
}
