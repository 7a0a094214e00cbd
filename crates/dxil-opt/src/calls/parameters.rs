//! What only a high-level function's annotation says of its parameters, put into its code before inlining loses it.
//!
//! An `in` aggregate is passed by address, though it means a copy. A function that writes it has to make that copy.
//!
//! ```text
//! define void @f(%struct.S* %in)                 %copy = alloca %struct.S
//!   store ..., %in                        =>     store (load %in), %copy
//!                                                store ..., %copy
//! ```

use dxil_analysis::{FunctionUnit, ModuleUnit};
use dxil_ir::{Body, Builder, Context, Emit, Op, Use, Value};
use dxil_shader::{Facts, HlCall, HlGroup, HlMatrixAccess, Phase, PointeeAccess, spaces};

use crate::floats::set_precise;

/// DXC's number for `in`.
const IN: u32 = 0;

/// Copies the `in` parameters that a high-level function writes, and marks its `precise` ones. Answers whether it
/// changed anything, which it does only once.
pub fn honour_annotations(unit: &mut ModuleUnit<'_>) -> bool {
    unit.shader.facts.phase == Phase::HighLevel && unit.for_each_function(honour)
}

fn honour(FunctionUnit { cx, body, facts, func, .. }: &mut FunctionUnit<'_>) {
    let annotation = facts.annotations.functions.iter().find(|annotation| annotation.function == *func);
    let Some((result, parameters)) = annotation.and_then(|annotation| annotation.slots.split_first()) else { return };
    if result.field.precise {
        let returns = body.all_insts().filter(|&inst| body[inst].op == Op::Ret);
        for value in returns.flat_map(|inst| body.operands(inst)).copied().collect::<Vec<_>>() {
            mark_precise(cx, body, value);
        }
    }
    for (arg, parameter) in body.args().zip(parameters) {
        let (ty, accesses) = (body.arg_type(arg), accesses(cx, body, arg.into()));
        for &Use { user, index } in accesses.iter().filter(|_| parameter.field.precise) {
            // Of a store, the other operand: the value that a pointer gets, or the variable that gets the value.
            let stored = matches!(body[user].op, Op::Store(_)).then(|| body.operands(user)[1 - index]);
            mark_precise(cx, body, stored.unwrap_or(user.into()));
        }
        if let Some(pointee) = cx.types.pointee(ty)
            && cx.types.address_space(ty) == Some(spaces::THREAD)
            && parameter.qualifier == IN
            && accesses.iter().any(|&access| may_write(cx, facts, body, access))
        {
            let first = body.insts_with_debug(body.entry()).next().expect("a block has a terminator");
            let mut build = Builder { location: None, ..Builder::before(cx, body, first) };
            let copy = build.alloca(pointee);
            build.body.replace_uses(arg.into(), copy);
            let content = build.load(arg.into());
            build.store(copy, content);
        }
    }
}

/// The uses of `value`, and of the addresses inside what it points to.
fn accesses(cx: &Context, body: &Body, value: Value) -> Vec<Use> {
    let (mut pending, mut found) = (vec![value], Vec::new());
    while let Some(pointer) = pending.pop() {
        for site in body.uses(pointer) {
            let is_address = cx.types.pointee(body[site.user].ty).is_some()
                && !matches!(body[site.user].op, Op::Phi | Op::Select | Op::Load(_));
            if is_address {
                pending.push(site.user.into());
            } else {
                found.push(site);
            }
        }
    }
    found
}

fn may_write(cx: &Context, facts: &Facts, body: &Body, Use { user, index }: Use) -> bool {
    let Op::Call(callee) = body[user].op else { return !matches!(body[user].op, Op::Load(_)) };
    match (HlCall::of(cx, body, user), cx.globals[callee].name().strip_prefix("llvm.")) {
        (Some(call), _) if call.group == HlGroup::MatrixLoadStore => {
            use HlMatrixAccess::{ColumnMajorStore, RowMajorStore};
            matches!(HlMatrixAccess::from_code(call.opcode.into()), Some(ColumnMajorStore | RowMajorStore))
        }
        (Some(call), _) => call.effects(cx).pointees == PointeeAccess::Writes,
        (None, Some(intrinsic)) => intrinsic.starts_with("mem") && index == 0,
        (None, None) => {
            let annotation = facts.annotations.functions.iter().find(|annotation| annotation.function == callee);
            annotation.and_then(|annotation| annotation.slots.get(index + 1)).is_none_or(|slot| slot.qualifier != IN)
        }
    }
}

fn mark_precise(cx: &mut Context, body: &mut Body, value: Value) {
    if let Some(inst) = value.as_inst() {
        set_precise(cx, body, inst);
    }
}
