//! The markers that keep `-Od` code steppable: a place to stop for each assignment, and optionally its old value.
//!
//! ```text
//!                         while compiling                         in DXIL
//! a place to stop         call void @dx.noop()                    load i32, (@dx.nothing.a, 0, 0)
//! a preserved value       call T @dx.preserve.T(%new, %old)       select (@dx.preserve.value.a), %old, %new
//! ```
//!
//! Both variables are constant zeros, which a driver that does not optimize leaves alone.

use dxil_analysis::{Address, FunctionUnit, Group, ModuleUnit, Object, Pass, PassError, PassOption, Run, pointer_base};
use dxil_ir::{
    AttributeKind, Body, Builder, CastOp, ConstKind, Context, Emit, Func, Inst, InstData, Linkage, Op, Type, Value,
};
use dxil_shader::markers::{NOOP, NOTHING, declare, marker, noop};
use dxil_shader::spaces;
use foldhash::HashSet;

use crate::tool::options;

const PRESERVE: &str = "dx.preserve.";
const NEVER: &str = "dx.preserve.value.a";

const ALLOW_PRESERVES: PassOption =
    options::switch("AllowPreserves", "Keeps the old value of each variable alive up to its assignment");

const fn pass(name: &'static str, summary: &'static str, run: Run) -> Pass {
    Pass { name, group: Group::Instrument, summary, options: &[], run }
}

pub(crate) static INSERT: Pass = Pass {
    options: &[ALLOW_PRESERVES],
    ..pass("dxil-insert-preserves", "Marks a place to stop at each assignment, call and return", Run::Module(insert))
};
pub(crate) static TO_SELECT: Pass =
    pass("dxil-preserves-to-select", "Turns the calls that preserve a value into selects", Run::Module(to_select));
pub(crate) static FINALIZE: Pass =
    pass("dxil-finalize-preserves", "Gives places to stop the form that they have in DXIL", Run::Module(finalize));
pub(crate) static REINSERT: Pass =
    pass("dxil-reinsert-nops", "Turns DXIL's places to stop back into calls", Run::Function(reinsert));

/// Whether `inst` is a place to stop, as DXIL has it.
pub(crate) fn is_stop(cx: &Context, body: &Body, inst: Inst) -> bool {
    loads_marker(cx, body, inst.into(), NOTHING) && !body.is_used(inst)
}

/// A linker or DXC's own passes may have put something before or after the variable's name.
fn loads_marker(cx: &Context, body: &Body, value: Value, name: &str) -> bool {
    let Some((Op::Load(_), &[pointer])) = body.definition(value) else { return false };
    let Some(ConstKind::Expr(element)) = cx.const_kind(pointer) else { return false };
    let variable = element.operands.first().and_then(|&array| cx.as_global(array));
    let before = variable.and_then(|variable| Some(cx.globals[variable].name().split_once(name)?.0));
    before.is_some_and(|before| before.is_empty() || before.ends_with('.'))
}

fn insert(unit: &mut ModuleUnit<'_>) -> Result<bool, PassError> {
    let defined: HashSet<Func> = unit.defined_functions().into_iter().collect();
    Ok(unit.for_each_function(|FunctionUnit { cx, body, options, .. }| {
        for inst in body.all_insts().collect::<Vec<_>>() {
            let is_stop = match (body[inst].op, body.operands(inst)) {
                (Op::Ret, _) => true,
                (Op::Call(callee), &[target, ..]) if cx.globals[callee].name().starts_with("llvm.memcpy.") => {
                    is_tracked(cx, body, target)
                }
                (Op::Call(callee), _) => defined.contains(&callee),
                (Op::Load(_), &[pointer]) => cx.as_global(pointer).is_some() && is_tracked(cx, body, pointer),
                (Op::Store(_), &[pointer, _]) if is_tracked(cx, body, pointer) => {
                    !(options.bool(&ALLOW_PRESERVES) && preserve(&mut Builder::before(cx, body, inst), inst))
                }
                _ => false,
            };
            if is_stop {
                let noop = noop(cx);
                Builder::before(cx, body, inst).insert(noop, &[]);
            }
        }
    }))
}

/// Whether `pointer` points into a variable of the source that belongs to the thread.
fn is_tracked(cx: &Context, body: &Body, pointer: Value) -> bool {
    match Address::of(cx, body, pointer).object {
        Some(Object::Global(global)) => {
            cx.globals[global].symbol.linkage == Linkage::Internal && cx.globals[global].space() != spaces::GROUP_SHARED
        }
        Some(Object::Local(local)) => {
            let temporary = cx.metadata.find_attachment_kind("dx.temp");
            body.block_of(local) == body.entry()
                && temporary.and_then(|kind| cx.extras.attachment(body[local].extras, kind)).is_none()
        }
        None => pointer_base(cx, body, pointer).as_arg().is_some(),
    }
}

/// Makes a store of numbers depend on what it overwrites. Answers whether it is one.
fn preserve(build: &mut Builder<'_>, store: Inst) -> bool {
    let (pointer, new) = (build.body.operands(store)[0], build.body.operands(store)[1]);
    let ty = build.type_of(new);
    if build.cx.types.scalar(build.cx.types.lane(ty)).is_none() {
        return false;
    }
    let base = pointer_base(build.cx, build.body, pointer);
    let old =
        if base.is_const() || is_read(build.body, base) { build.load(pointer) } else { build.cx.undef(ty).into() };
    let name = format!("{PRESERVE}{}", build.cx.types.display(ty));
    let callee = declare(build.cx, &name, ty, &[ty, ty], &[AttributeKind::NoUnwind, AttributeKind::ReadNone]);
    let preserved = build.call(callee, &[new, old]);
    build.body.set_operand(store, 1, preserved);
    true
}

fn is_read(body: &Body, object: Value) -> bool {
    let (mut pending, mut seen) = (vec![object], HashSet::default());
    while let Some(pointer) = pending.pop() {
        for user in body.users(pointer) {
            match body[user].op {
                Op::Gep | Op::Cast(_) => pending.extend(seen.insert(user).then_some(Value::from(user))),
                Op::Store(_) => {}
                _ => return true,
            }
        }
    }
    false
}

/// Has `replace` deal with the calls, in each function, of the declarations that are `wanted`, and drops those.
fn replace_calls(
    unit: &mut ModuleUnit<'_>,
    wanted: impl Fn(&Context, Func) -> bool,
    mut replace: impl FnMut(&mut Context, &mut Body, Vec<Inst>),
) -> bool {
    let module = &mut unit.shader.module;
    let is_wanted = |&func: &Func| module.bodies.get(func).is_none() && wanted(&module.cx, func);
    let markers: Vec<Func> = module.cx.globals.functions().filter(is_wanted).collect();
    for (_, body) in module.bodies.iter_mut() {
        let is_marker = |&inst: &Inst| body[inst].op.callee().is_some_and(|callee| markers.contains(&callee));
        let calls: Vec<Inst> = body.all_insts().filter(is_marker).collect();
        if !calls.is_empty() {
            replace(&mut module.cx, body, calls);
        }
    }
    module.remove_symbols(&[], &markers);
    !markers.is_empty()
}

fn to_select(unit: &mut ModuleUnit<'_>) -> Result<bool, PassError> {
    let is_preserve = |cx: &Context, func: Func| {
        let (result, params) = cx.signature(func);
        cx.globals[func].name().starts_with(PRESERVE) && params == [result; 2]
    };
    Ok(replace_calls(unit, is_preserve, |cx, body, calls| {
        let first = body.insts(body.entry()).find(|&inst| !matches!(body[inst].op, Op::Alloca(_)));
        let zero = marker(cx, NEVER);
        let mut build =
            Builder { location: None, ..Builder::before(cx, body, first.expect("a block has a terminator")) };
        let word = build.load(zero);
        let never = build.cast(CastOp::Trunc, word, Type::I1);
        for call in calls {
            let (ty, new, old) = (body[call].ty, body.operands(call)[0], body.operands(call)[1]);
            let old = if old == new { cx.undef(ty).into() } else { old };
            body.rewrite(call, InstData::new(Op::Select, ty), &[never, old, new]);
        }
    }))
}

fn finalize(unit: &mut ModuleUnit<'_>) -> Result<bool, PassError> {
    let simplified = unit.for_each_function(|FunctionUnit { cx, body, .. }| {
        for inst in body.all_insts().filter(|&inst| body[inst].op == Op::Select).collect::<Vec<_>>() {
            if let &[condition, old, new] = body.operands(inst)
                && let Some((Op::Cast(CastOp::Trunc), &[word])) = body.definition(condition)
                && old.is_const()
                && old != new
                && loads_marker(cx, body, word, NEVER)
            {
                body.set_operand(inst, 1, new);
            }
        }
    });
    let is_noop = |cx: &Context, func: Func| cx.globals[func].name() == NOOP && cx.signature(func).0 == Type::VOID;
    let lowered = replace_calls(unit, is_noop, |cx, body, calls| {
        let (load, zero) = (InstData::new(Op::Load(Default::default()), Type::I32), marker(cx, NOTHING));
        calls.into_iter().for_each(|call| body.rewrite(call, load, &[zero]));
    });
    Ok(simplified | lowered)
}

fn reinsert(FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>) {
    for stop in body.all_insts().filter(|&inst| is_stop(cx, body, inst)).collect::<Vec<_>>() {
        let noop = noop(cx);
        Builder::before(cx, body, stop).insert(noop, &[]);
        body.remove(stop);
    }
}
