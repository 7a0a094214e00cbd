//! Functions with the same code are one.
//!
//! ```text
//! define internal float @a(float %x) { %y = fmul float %x, %x  ret float %y }
//! define internal float @b(float %v) { %w = fmul float %v, %v  ret float %w }      ; its callers get @a
//! ```
//!
//! A duplicate that others can see stays, as a call of the first. Entry points are never merged.

use std::collections::hash_map::Entry;

use dxil_analysis::{Group, ModuleUnit, Pass, PassError, PassOption, Run};
use dxil_ir::{Body, Builder, Emit, Func, InstData, Linkage, Module, Op, Type, Value};
use dxil_shader::UnusedSymbols;
use rustc_hash::FxHashMap;

use super::graph::CallGraph;

pub(crate) static MERGEFUNC: Pass = Pass {
    name: "mergefunc",
    group: Group::Catalogue,
    summary: "Merges functions that have the same code",
    options: &[PassOption::ignored("mergefunc-sanity")],
    run: Run::Module(merge_functions),
};

/// A call and a return.
const FORWARDER_LENGTH: usize = 2;

/// A body, without its names, handles and debug information.
#[derive(PartialEq, Eq, Hash)]
enum Token {
    Inst(InstData),
    /// A block or a result, by its position.
    Local(usize),
    Other(Value),
}

fn merge_functions(unit: &mut ModuleUnit<'_>) -> Result<bool, PassError> {
    let graph = CallGraph::of(unit.shader);
    let (mut firsts, mut merged, mut changed) = (FxHashMap::default(), UnusedSymbols::default(), false);
    // Callees come first, so that callers which differed only in them turn out equal too.
    for &func in graph.callees_first.iter().filter(|&&func| unit.shader.facts.entry_of(func).is_none()) {
        let module = &mut unit.shader.module;
        let function = &module.cx.globals[func];
        // The linker may put other code in the place of these.
        if matches!(function.symbol.linkage, Linkage::WeakAny | Linkage::LinkOnceAny | Linkage::AvailableExternally) {
            continue;
        }
        let key = (function.ty(), function.attributes, function.calling_convention, tokens(&module.bodies[func]));
        let first = match firsts.entry(key) {
            Entry::Occupied(first) => *first.get(),
            Entry::Vacant(place) => *place.insert(func),
        };
        if first == func {
            continue;
        }
        for &(caller, call) in &graph.calls_of[func] {
            let body = &mut module.bodies[caller];
            if body.contains(call) {
                body.set_data(call, InstData { op: Op::Call(first), ..body[call] });
                changed = true;
            }
        }
        if !graph.is_exposed(func) {
            merged.functions.push(func);
        } else if module.bodies[func].instruction_count() > FORWARDER_LENGTH {
            forward(module, func, first);
            changed = true;
        }
    }
    Ok(unit.shader.remove_symbols(&merged) | changed)
}

fn tokens(body: &Body) -> Vec<Token> {
    let locals = body.blocks().map(Value::from).chain(body.all_insts().map(Value::from));
    let positions: FxHashMap<Value, usize> = locals.zip(0..).collect();
    let token = |operand: &Value| positions.get(operand).map_or(Token::Other(*operand), |&at| Token::Local(at));
    let of_inst = |inst| std::iter::once(Token::Inst(body[inst])).chain(body.operands(inst).iter().map(token));
    body.all_insts().flat_map(of_inst).collect()
}

/// Replaces the code of `func` by a call of `target`.
fn forward(Module { cx, bodies }: &mut Module, func: Func, target: Func) {
    let body: &mut Body = &mut bodies[func];
    let old: Vec<_> = body.blocks().collect();
    let (entry, arguments) = (body.append_block(), body.args().map(Value::from).collect::<Vec<_>>());
    old.into_iter().for_each(|block| body.remove_block(block));
    let mut build = Builder::at_end(cx, body, entry);
    let result = build.call(target, &arguments);
    let has_result = build.type_of(result) != Type::VOID;
    build.ret(has_result.then_some(result));
}
