//! Replacing a call by a copy of the callee, folded for its arguments as it is made.
//!
//! ```text
//! %y = call i32 @scale(i32 %x, i1 true)      =>      %y = shl i32 %x, 1
//! ```
//!
//! Callees are done first, so each is copied once for each call and never looked into again.

use dxil_analysis::{Effects, FunctionUnit, Group, ModuleUnit, OptionKind, Pass, PassOption, Run};
use dxil_ir::graph::reverse_post_order;
use dxil_ir::handle::EntitySet;
use dxil_ir::metadata::{MetaKind, Node, NodeKind};
use dxil_ir::{
    Attribute, AttributeKind, Block, Body, Cloner, Context, Cursor, Func, Inst, InstData, Location, Meta, Op, Type,
    Value, limits,
};
use dxil_shader::debug::DebugInfo;
use rustc_hash::FxHashMap;

use super::graph::CallGraph;
use crate::edit;
use crate::simplify::Simplifier;

const THRESHOLD: PassOption = PassOption {
    name: "InlineThreshold",
    kind: OptionKind::Int(45),
    summary: "The most instructions that a function with several calls may have",
};

pub(crate) static ALWAYS_INLINE: Pass = Pass {
    name: "always-inline",
    group: Group::Optimize,
    summary: "Inlines the functions that are marked alwaysinline",
    options: &[PassOption::ignored("InsertLifetime"), PassOption::ignored("InlineThreshold")],
    run: Run::Module(|unit| Ok(inline_calls(unit, None))),
};

pub(crate) static INLINE: Pass = Pass {
    name: "inline",
    group: Group::Optimize,
    summary: "Also inlines small functions and those with one call, unless they are marked noinline",
    options: &[PassOption::ignored("InsertLifetime"), THRESHOLD],
    run: Run::Module(|unit| Ok(inline_calls(unit, Some(unit.options.int(&THRESHOLD))))),
};

pub(crate) fn inline_calls(unit: &mut ModuleUnit<'_>, threshold: Option<i64>) -> bool {
    let (mut finished, mut changed) = (EntitySet::new(), super::honour_annotations(unit));
    let graph = CallGraph::of(unit.shader);
    for &callee in &graph.callees_first {
        finished.insert(callee);
        if graph.calls_of[callee].is_empty() || !is_wanted(unit, &graph, callee, threshold) {
            continue;
        }
        let Some(code) = unit.shader.module.bodies.remove(callee) else { continue };
        let (cx, facts) = (&unit.shader.module.cx, &unit.shader.facts);
        let notices_lanes = code.all_insts().any(|inst| Effects::of(cx, facts, &code, inst).depends_on_lanes());
        let template = Template { order: reverse_post_order(&code), code: &code, notices_lanes };
        // A caller that is finished already is part of a cycle. Later calls go first, so each block is split at its end.
        for &(caller, call) in graph.calls_of[callee].iter().rev().filter(|(caller, _)| !finished.contains(*caller)) {
            let mut function = unit.function(caller);
            if function.body.instruction_count() + code.instruction_count() <= limits::INLINED_SIZE as usize {
                inline_call(&mut function, call, &template);
                changed = true;
            }
        }
        unit.shader.module.bodies.insert(callee, code);
    }
    changed
}

fn is_wanted(unit: &ModuleUnit<'_>, graph: &CallGraph, callee: Func, threshold: Option<i64>) -> bool {
    let (cx, code) = (&unit.shader.module.cx, &unit.shader.module.bodies[callee]);
    let attributes = cx.globals[callee].attributes;
    let copies_an_argument =
        cx.attributes[attributes].iter().any(|(_, attribute)| *attribute == Attribute::Flag(AttributeKind::ByVal));
    let same_floats = |&(caller, _): &(Func, Inst)| {
        let [ours, theirs] =
            [attributes, cx.globals[caller].attributes].map(|list| cx.attributes.string(list, "fp32-denorm-mode"));
        ours.is_none() || ours == theirs
    };
    let pays = |threshold| {
        code.instruction_count() as i64 <= threshold
            || (graph.knows_callers(callee) && graph.calls_of[callee].len() == 1)
    };
    !copies_an_argument
        && !cx.attributes.has(attributes, AttributeKind::NoInline)
        && graph.calls_of[callee].iter().all(same_floats)
        && (cx.attributes.has(attributes, AttributeKind::AlwaysInline) || threshold.is_some_and(pays))
}

/// A callee, ready to be copied.
struct Template<'a> {
    code: &'a Body,
    order: Vec<Block>,
    notices_lanes: bool,
}

fn inline_call(unit: &mut FunctionUnit<'_>, call: Inst, template: &Template<'_>) {
    let (head, site, first_new) = (unit.body.block_of(call), unit.body.location(call), unit.body.inst_bound());
    let rest = unit.body.split_block(call);
    unit.body.remove(unit.body.terminator(head));
    let mut cloner = Cloner::default();
    let arguments: Vec<Value> = unit.body.operands(call).iter().map(|&it| edit::defined(unit.cx, it)).collect();
    cloner.set_arguments(&arguments);
    // Folding a branch could take a wave operation out of its loop; a later sweep knows when that is safe.
    cloner.keep_branches(template.notices_lanes);
    cloner.clone_region(Some(template.code), &template.order, &mut Simplifier::for_new_code(unit, Cursor::End(head)));

    let FunctionUnit { cx, body, .. } = unit;
    let copies: Vec<Inst> =
        (first_new..body.inst_bound()).map(Inst::from_index).filter(|&inst| body.contains(inst)).collect();
    let mut results = Vec::new();
    for &inst in &copies {
        match body[inst].op {
            Op::Alloca(_) if body.operands(inst)[0].is_const() => body.move_inst(inst, body.start_of(body.entry())),
            Op::Ret => {
                results.extend(body.operands(inst).iter().flat_map(|&value| [value, body.block_of(inst).into()]));
                body.rewrite(inst, InstData::new(Op::Br, Type::VOID), &[rest.into()]);
            }
            _ => {}
        }
    }
    relocate(cx, body, &copies, site);
    let result: Option<Value> = match results[..] {
        _ if body[call].ty == Type::VOID => None,
        [] => Some(cx.undef(body[call].ty).into()),
        [only, _] => Some(only),
        _ => Some(body.insert(body.start_of(rest), InstData::new(Op::Phi, body[call].ty), &results).into()),
    };
    match result {
        Some(result) => edit::replace(cx, body, call, result),
        None => body.remove(call),
    }
}

/// Appends the call's place to each copy's chain of places. If it has none, the copies cannot keep theirs.
fn relocate(cx: &mut Context, body: &mut Body, copies: &[Inst], site: Option<Location>) {
    let mut chains = FxHashMap::default();
    chains.extend(site.map(|site| (None, location_node(cx, site))));
    for &inst in copies {
        match (site, body.location(inst)) {
            (Some(_), Some(own)) => {
                let inlined_at = Some(extended_chain(cx, &mut chains, own.inlined_at));
                body.set_location(inst, Some(Location { inlined_at, ..own }));
            }
            _ if body[inst].op.is_debug() => body.remove(inst),
            _ => body.set_location(inst, site),
        }
    }
}

fn extended_chain(cx: &mut Context, chains: &mut FxHashMap<Option<Meta>, Meta>, chain: Option<Meta>) -> Meta {
    let (mut unseen, mut link) = (Vec::new(), chain);
    while let Some((node, location)) =
        link.filter(|_| !chains.contains_key(&link)).and_then(|node| Some((node, DebugInfo::new(cx).location(node)?)))
        && unseen.len() < cx.metadata.all().len()
    {
        unseen.push((node, location));
        link = location.inlined_at;
    }
    let mut outer = *chains.get(&link).unwrap_or(&chains[&None]);
    for (node, location) in unseen.into_iter().rev() {
        outer = location_node(cx, Location { inlined_at: Some(outer), ..location });
        chains.insert(Some(node), outer);
    }
    outer
}

/// Distinct, so that two calls on one line stay two.
fn location_node(cx: &mut Context, Location { line, column, scope, inlined_at }: Location) -> Meta {
    let (operands, numbers) = (&[Some(scope), inlined_at], &[line.into(), column.into()]);
    cx.metadata.intern(MetaKind::Node(Node { kind: NodeKind::Location, distinct: true, operands, numbers }))
}
