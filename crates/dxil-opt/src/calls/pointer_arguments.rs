//! Passing by value what a function only reads through a pointer. The caller's variable may then leave memory.
//!
//! ```text
//! define internal float @f(float* %p) {             define internal float @f(float %x) {
//!   %x = load float, float* %p
//!   ...                                     =>      ...
//! %r = call float @f(float* %local)                 %x = load float, float* %local
//!                                                   %r = call float @f(float %x)
//! ```
//!
//! The loads move up to the call, so nothing in between may write what they read, and they have to be safe there.

use dxil_analysis::{Address, Effects, Group, ModuleUnit, Object, Offset, Pass, PassError, Places, Run};
use dxil_ir::handle::EntitySet;
use dxil_ir::{Arg, Builder, Emit, Func, Inst, Op, Value};
use dxil_shader::Shader;

use super::arguments::drop_parameters;
use super::graph::CallGraph;
use crate::edit::{is_selectable, remove_dead};

pub(crate) static ARGPROMOTION: Pass = Pass {
    name: "argpromotion",
    group: Group::Catalogue,
    summary: "Passes by value what an internal function only reads through a pointer",
    options: &[],
    run: Run::Module(promote_arguments),
};

/// A pointer becomes at most this many values: a vector's worth.
const MOST_PARTS: usize = 4;

/// One value behind a pointer.
struct Part {
    /// The constant indices that lead to it; none for the pointee itself.
    indices: Vec<Value>,
    loads: Vec<Inst>,
}

fn promote_arguments(unit: &mut ModuleUnit<'_>) -> Result<bool, PassError> {
    let (shader, mut changes) = (&mut *unit.shader, Vec::new());
    let graph = CallGraph::of(shader);
    for &callee in graph.callees_first.iter().filter(|&&function| graph.knows_callers(function)) {
        let (calls, early) = (&graph.calls_of[callee], EarlyLoads::of(shader, callee));
        let mut kept = Vec::new();
        for arg in shader.module.bodies[callee].args() {
            let parts = parts_read(shader, callee, arg).filter(|parts| {
                let is_safe = |part: &Part| {
                    part.loads.iter().any(|&load| early.certain.contains(load))
                        || calls.iter().all(|&call| is_within_variable(shader, call, arg, part))
                };
                parts.iter().all(|part| part.loads.iter().all(|&load| early.sees_entry_state(load)) && is_safe(part))
            });
            kept.push(parts.is_none());
            parts.into_iter().flatten().for_each(|part| pass_by_value(shader, callee, calls, arg, &part));
        }
        if kept.contains(&false) {
            kept.resize(shader.module.bodies[callee].args().len(), true);
            changes.push((callee, kept));
        }
    }
    Ok(drop_parameters(shader, &graph, &changes))
}

/// What a function loads through `arg`, if it does nothing else with it.
fn parts_read(Shader { module, facts }: &Shader, callee: Func, arg: Arg) -> Option<Vec<Part>> {
    let (cx, body, mut parts) = (&module.cx, &module.bodies[callee], Vec::<Part>::new());
    cx.types.pointee(body.arg_type(arg))?;
    let mut users: Vec<Inst> = body.users(arg).collect();
    users.sort_unstable();
    for user in users {
        let (indices, loads) = match (body[user].op, body.operands(user)) {
            (Op::Gep, [_, indices @ ..]) if indices.iter().all(|&index| cx.bits(index).is_some()) => {
                (indices.to_vec(), body.users(user).collect())
            }
            _ => (Vec::new(), vec![user]),
        };
        let is_plain_load = |&load: &Inst| {
            let effects = Effects::of(cx, facts, body, load);
            matches!(body[load].op, Op::Load(_))
                && is_selectable(cx, body[load].ty)
                && effects.can_merge()
                && effects.reads == Places::THREAD
        };
        if loads.is_empty() || !loads.iter().all(is_plain_load) {
            return None;
        }
        match parts.iter_mut().find(|part| part.indices == indices) {
            Some(part) => part.loads.extend(loads),
            None => parts.push(Part { indices, loads }),
        }
    }
    (1..=MOST_PARTS).contains(&parts.len()).then_some(parts)
}

/// Which loads of a function read what its caller left.
struct EarlyLoads {
    /// Those in the entry block before anything else has an effect. They run on every call.
    certain: EntitySet<Inst>,
    /// Whether the function writes no thread memory but its own locals.
    writes_nothing: bool,
}

impl EarlyLoads {
    fn of(Shader { module, facts }: &Shader, func: Func) -> Self {
        let (cx, body, mut certain) = (&module.cx, &module.bodies[func], EntitySet::new());
        let is_own_store = |inst| match (body[inst].op, body.operands(inst)) {
            (Op::Store(_), &[pointer, _]) => matches!(Address::of(cx, body, pointer).object, Some(Object::Local(_))),
            _ => false,
        };
        let writes = |inst| match is_own_store(inst) {
            true => Places::empty(),
            false => Effects::of(cx, facts, body, inst).writes,
        };
        certain.extend(body.insts(body.entry()).take_while(|&inst| writes(inst).is_empty()));
        Self { certain, writes_nothing: body.all_insts().all(|inst| !writes(inst).contains(Places::THREAD)) }
    }

    fn sees_entry_state(&self, load: Inst) -> bool {
        self.writes_nothing || self.certain.contains(load)
    }
}

/// Whether a part of what this call passes lies inside a variable, so that loading it can do no harm.
fn is_within_variable(shader: &Shader, (caller, call): (Func, Inst), arg: Arg, part: &Part) -> bool {
    let (cx, body) = (&shader.module.cx, &shader.module.bodies[caller]);
    let pointer = body.operands(call)[arg.index()];
    let mut indices = part.indices.iter().filter_map(|&index| cx.bits(index));
    let member = |ty, index| cx.types.member(ty, index).filter(|_| Some(index) < cx.types.member_count(ty));
    let pointee = cx.types.pointee(cx.type_of(body, pointer)).filter(|_| indices.next().unwrap_or(0) == 0);
    matches!(Address::of(cx, body, pointer).offset, Offset::Exact(_))
        && pointee.is_some_and(|pointee| indices.try_fold(pointee, member).is_some())
}

/// Adds a parameter for `part` to the body and to each call. The declaration follows when the pointer is dropped.
fn pass_by_value(Shader { module, facts }: &mut Shader, callee: Func, calls: &[(Func, Inst)], arg: Arg, part: &Part) {
    let (cx, bodies) = (&mut module.cx, &mut module.bodies);
    for &(caller, call) in calls {
        let pointer = bodies[caller].operands(call)[arg.index()];
        let mut build = Builder::before(cx, &mut bodies[caller], call);
        let address = if part.indices.is_empty() { pointer } else { build.gep(pointer, &part.indices) };
        let value = build.load(address);
        bodies[caller].push_operands(call, &[value]);
    }
    let body = &mut bodies[callee];
    let value = body.push_arg(body[part.loads[0]].ty);
    let mut addresses = part.loads.iter().filter_map(|&load| body.operands(load)[0].as_inst()).collect();
    part.loads.iter().for_each(|&load| body.replace(load, value));
    remove_dead(cx, facts, body, &mut addresses);
}
