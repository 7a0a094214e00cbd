//! Replacing a call by a copy of the callee, folded for its arguments as it is made.
//!
//! ```text
//! %y = call i32 @scale(i32 %x, i1 true)      =>      %y = shl i32 %x, 1
//! ```
//!
//! Callees are done first, so each is copied once for each call and never looked into again.

use dxil_analysis::{Effects, FunctionUnit, Group, ModuleUnit, OptionKind, Pass, PassError, PassOption, Run};
use dxil_ir::graph::reverse_post_order;
use dxil_ir::handle::EntitySet;
use dxil_ir::{Attribute, AttributeKind, Block, Body, Cloner, Cursor, Func, Inst, InstData, Op, Type, Value, limits};
use dxil_shader::{Phase, Shader, plain_name};
use rustc_hash::FxHashMap;

use super::graph::CallGraph;
use super::locations::relocate;
use crate::edit;
use crate::floats::subnormal_mode;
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
    run: Run::Module(|unit| Ok(inline_calls(unit, Choice::Marked))),
};

pub(crate) static INLINE: Pass = Pass {
    name: "inline",
    group: Group::Optimize,
    summary: "Also inlines small functions and those with one call, unless they are marked noinline",
    options: &[PassOption::ignored("InsertLifetime"), THRESHOLD],
    run: Run::Module(|unit| Ok(inline_calls(unit, Choice::UpTo(unit.options.int(&THRESHOLD))))),
};

pub(crate) static INLINE_COST: Pass = Pass {
    name: "inline-cost",
    group: Group::Report,
    summary: "Prints the size of each called function, and whether `inline` would take it as it is now",
    options: &[THRESHOLD],
    run: Run::Module(report_verdicts),
};

/// Which functions to inline.
#[derive(Clone, Copy)]
enum Choice {
    /// Those that are `alwaysinline`.
    Marked,
    /// Also those with one call, or with at most this many instructions.
    UpTo(i64),
}

/// Inlines every function that is not `[noinline]`.
pub fn inline_all(unit: &mut ModuleUnit<'_>) {
    inline_calls(unit, Choice::UpTo(i64::MAX));
}

fn inline_calls(unit: &mut ModuleUnit<'_>, choice: Choice) -> bool {
    let (mut finished, mut changed) = (EntitySet::new(), super::honour_annotations(unit));
    let graph = CallGraph::of(unit.shader);
    if unit.shader.facts.phase == Phase::HighLevel {
        return inline_from_the_top(unit, &graph, choice) | changed;
    }
    let mut code_size = unit.shader.module.instruction_count();
    for &callee in &graph.callees_first {
        finished.insert(callee);
        if graph.calls_of[callee].is_empty() || verdict(unit, &graph, callee, choice).is_err() {
            continue;
        }
        let Some(code) = unit.shader.module.bodies.remove(callee) else { continue };
        let template = Template::new(unit.shader, code);
        // A caller that is finished already is part of a cycle. Later calls go first, so each block is split at its end.
        for &(caller, call) in graph.calls_of[callee].iter().rev().filter(|(caller, _)| !finished.contains(*caller)) {
            if code_size + template.code.instruction_count() <= limits::CODE_SIZE {
                let function = &mut unit.function(caller);
                code_size -= function.body.instruction_count();
                inline_call(function, call, &template);
                code_size += function.body.instruction_count();
                changed = true;
            }
        }
        unit.shader.module.bodies.insert(callee, template.code);
    }
    changed
}

/// High-level IR has deep chains of calls, and little that folds. So only the functions that stay get copies, and the
/// calls in those are inlined in turn. From the bottom up, a chain would be copied once for each of its links.
fn inline_from_the_top(unit: &mut ModuleUnit<'_>, graph: &CallGraph, choice: Choice) -> bool {
    let (mut templates, mut finished, mut roots) = (FxHashMap::default(), EntitySet::new(), Vec::new());
    for &callee in &graph.callees_first {
        finished.insert(callee);
        let is_recursive = graph.calls_of[callee].iter().any(|&(caller, _)| finished.contains(caller));
        let is_inlined =
            !graph.calls_of[callee].is_empty() && !is_recursive && verdict(unit, graph, callee, choice).is_ok();
        if is_inlined {
            templates.insert(callee, Template::new(unit.shader, unit.shader.module.bodies[callee].clone()));
        }
        if graph.is_exposed(callee) || (!is_inlined && !graph.calls_of[callee].is_empty()) {
            roots.push(callee);
        }
    }
    let mut made = 0;
    for root in roots {
        let function = &mut unit.function(root);
        let template_of = |body: &Body, inst: Inst| Some((inst, templates.get(&body[inst].op.callee()?)?));
        let mut pending: Vec<_> =
            function.body.all_insts().filter_map(|inst| template_of(function.body, inst)).collect();
        // Later calls go first, so each block is split at its end.
        while let Some((call, template)) = pending.pop() {
            if made + function.body.inst_bound() + template.code.instruction_count() > limits::CODE_SIZE {
                break;
            }
            let copies = inline_call(function, call, template);
            let kept = copies.into_iter().filter(|&inst| function.body.contains(inst));
            pending.extend(kept.filter_map(|inst| template_of(function.body, inst)));
        }
        made += function.body.inst_bound();
    }
    !templates.is_empty()
}

/// Why a function is inlined, or why not.
type Verdict = Result<&'static str, &'static str>;

fn verdict(unit: &ModuleUnit<'_>, graph: &CallGraph, callee: Func, choice: Choice) -> Verdict {
    let (cx, code) = (&unit.shader.module.cx, &unit.shader.module.bodies[callee]);
    let attributes = cx.globals[callee].attributes;
    let copies_an_argument =
        cx.attributes[attributes].iter().any(|(_, attribute)| *attribute == Attribute::Flag(AttributeKind::ByVal));
    let same_floats = |&(caller, _): &(Func, Inst)| {
        subnormal_mode(cx, callee).is_none_or(|own| subnormal_mode(cx, caller) == Some(own))
    };
    match choice {
        _ if copies_an_argument => Err("it copies an argument"),
        _ if cx.attributes.has(attributes, AttributeKind::NoInline) => Err("it is marked noinline"),
        _ if !graph.calls_of[callee].iter().all(same_floats) => Err("a caller treats subnormal floats otherwise"),
        _ if cx.attributes.has(attributes, AttributeKind::AlwaysInline) => Ok("it is marked alwaysinline"),
        Choice::Marked => Err("it is not marked alwaysinline"),
        Choice::UpTo(size) if code.instruction_count() as i64 <= size => Ok("it is small"),
        _ if graph.knows_callers(callee) && graph.calls_of[callee].len() == 1 => Ok("it has one call"),
        _ => Err("it is too large"),
    }
}

fn report_verdicts(unit: &mut ModuleUnit<'_>) -> Result<bool, PassError> {
    let (graph, module) = (CallGraph::of(unit.shader), &unit.shader.module);
    let describe = |&callee: &Func| {
        let (name, size) = (plain_name(module.cx.globals[callee].name()), module.bodies[callee].instruction_count());
        let (outcome, reason) = match verdict(unit, &graph, callee, Choice::UpTo(unit.options.int(&THRESHOLD))) {
            Ok(reason) => ("inlined", reason),
            Err(reason) => ("kept", reason),
        };
        let (name, calls) = (name.escape_debug(), graph.calls_of[callee].len());
        format!("  {name}: {size} instruction(s), {calls} call(s); {outcome}, as {reason}\n")
    };
    let called = graph.callees_first.iter().filter(|&&callee| !graph.calls_of[callee].is_empty());
    let lines: String = called.map(describe).collect();
    *unit.report += &format!("Called functions:\n{}", if lines.is_empty() { "  none\n" } else { &lines });
    Ok(false)
}

/// A callee, ready to be copied.
struct Template {
    code: Body,
    order: Vec<Block>,
    notices_lanes: bool,
}

impl Template {
    fn new(Shader { module, facts }: &Shader, code: Body) -> Self {
        let notices_lanes = code.all_insts().any(|inst| Effects::of(&module.cx, facts, &code, inst).depends_on_lanes());
        Self { order: reverse_post_order(&code), code, notices_lanes }
    }
}

/// Returns the copies.
fn inline_call(unit: &mut FunctionUnit<'_>, call: Inst, template: &Template) -> Vec<Inst> {
    let (head, site, first_new) = (unit.body.block_of(call), unit.body.location(call), unit.body.inst_bound());
    let rest = unit.body.split_block(call);
    unit.body.remove(unit.body.terminator(head));
    let mut cloner = Cloner::default();
    let arguments: Vec<Value> = unit.body.operands(call).iter().map(|&it| edit::defined(unit.cx, it)).collect();
    cloner.set_arguments(&arguments);
    // Folding a branch could take a wave operation out of its loop; a later sweep knows when that is safe.
    cloner.keep_branches(template.notices_lanes);
    cloner.clone_region(Some(&template.code), &template.order, &mut Simplifier::for_new_code(unit, Cursor::End(head)));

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
    copies
}
