//! `NonUniformResourceIndex`: from the index that it marks to the flag of each handle that depends on it.
//!
//! The translation leaves a call around the marked value. Once variables are values, the mark is followed through
//! arithmetic, phis and the arrays that remain, and the call goes. It must not wait for `bind`, or it would hide a
//! constant from the optimizer.
//!
//! ```text
//! %m = call i32 @dx.lower.nonuniform(i32 %row)
//! %i = mul i32 %m, 2                              =>      %i = mul i32 %row, 2
//! createHandle(..., i32 %i, i1 false)                     createHandle(..., i32 %i, i1 true)
//! ```

use dxil_analysis::{Address, Object};
use dxil_ir::handle::EntitySet;
use dxil_ir::{AttributeKind, Body, Const, Context, Emit, Inst, Op, Value};
use dxil_shader::markers::declare;
use dxil_shader::{DxCall, Effect, Lanes};
use rustc_hash::FxHashSet;

use super::provisional::Provisional;
use crate::markers::Marker;

const MARKER: Marker = Marker("dx.lower.nonuniform.");

/// `value`, marked as differing between the lanes of a wave.
pub(super) fn mark<'a>(to: &mut impl Emit<'a>, value: Value) -> Value {
    if value.is_const() {
        return value;
    }
    let ty = to.type_of(value);
    let name = format!("{}{}", MARKER.0, ty.index());
    let callee = declare(to.builder().cx, &name, ty, &[ty], &[AttributeKind::NoUnwind, AttributeKind::ReadNone]);
    to.call(callee, &[value])
}

/// Turns the marks of a function into flags.
pub(crate) fn flag_handles(cx: &Context, body: &mut Body) {
    let marks = MARKER.calls(cx, body);
    for handle in dependent_handles(cx, body, &marks) {
        body.set_operand(handle, body.operands(handle).len() - 1, Const::TRUE.into());
    }
    for mark in marks {
        body.replace(mark, body.operands(mark)[0]);
    }
}

fn dependent_handles(cx: &Context, body: &Body, marks: &[Inst]) -> Vec<Inst> {
    let object_of = |access: Inst| Address::of(cx, body, body.operands(access)[0]).object;
    let (mut handles, mut pending) = (Vec::new(), marks.to_vec());
    let (mut seen, mut seen_objects) = (EntitySet::new(), FxHashSet::<Object>::default());
    while let Some(inst) = pending.pop() {
        for user in body.users(inst).filter(|&user| seen.insert(user)) {
            match body[user].op {
                Op::Store(_) => {
                    if let Some(object) = object_of(user).filter(|&object| seen_objects.insert(object)) {
                        let loads = body.all_insts().filter(|&inst| matches!(body[inst].op, Op::Load(_)));
                        pending.extend(loads.filter(|&load| object_of(load) == Some(object)));
                    }
                }
                Op::Call(_) if Provisional::of(cx, body, user).is_some() => handles.push(user),
                Op::Call(_) => {
                    let info = DxCall::of(cx, body, user).map(|call| call.op.info());
                    if info.is_some_and(|info| (info.effect, info.lanes) == (Effect::None, Lanes::Own)) {
                        pending.push(user);
                    }
                }
                _ => pending.push(user),
            }
        }
    }
    handles
}
