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

use std::cell::LazyCell;

use dxil_analysis::{Address, Object};
use dxil_ir::handle::EntitySet;
use dxil_ir::{Body, Builder, Const, Context, Inst, InstData, Op, Value};
use dxil_shader::{DxCall, DxOp, Effect, Lanes, markers};
use rustc_hash::{FxHashMap, FxHashSet};

use super::provisional::Provisional;
use crate::markers::Marker;
use crate::resources::is_resource;

const MARKER: Marker = Marker("dx.lower.nonuniform.");

/// `value`, marked as differing between the lanes of a wave.
pub(super) fn mark(build: &mut Builder<'_>, value: Value) -> Value {
    if value.is_const() { value } else { MARKER.wrap(build, &[value]) }
}

/// Turns the marks of a function into flags.
pub(super) fn flag_handles(cx: &mut Context, body: &mut Body) {
    let marks = MARKER.calls(cx, body);
    for inst in dependent_handles(cx, body, &marks) {
        match body[inst].op {
            Op::Gep => flag_address(cx, body, inst),
            _ => body.set_operand(inst, body.operands(inst).len() - 1, Const::TRUE.into()),
        }
    }
    for mark in marks {
        body.replace(mark, body.operands(mark)[0]);
    }
}

/// A library has the flag on the address of the resource.
pub(super) fn flag_address(cx: &mut Context, body: &mut Body, address: Inst) {
    let (one, data) = (cx.u32(1), body[address]);
    let one = cx.metadata.value(one);
    body.set_data(address, InstData { extras: cx.attach(data.extras, markers::NON_UNIFORM, &[Some(one)]), ..data });
}

/// The provisional handles that depend on a mark, and the addresses of resources that stay objects.
fn dependent_handles(cx: &Context, body: &Body, marks: &[Inst]) -> Vec<Inst> {
    let object_of = |access: Inst| Address::of(cx, body, body.operands(access)[0]).object;
    let is_of_object = |address: Inst| {
        let makes_handle = |user| DxCall::of(cx, body, user).is_some_and(|call| call.op == DxOp::CreateHandleForLib);
        cx.types.pointee(body[address].ty).and_then(|ty| cx.types.struct_name(ty)).is_some_and(is_resource)
            || body.users(address).flat_map(|load| body.users(load)).any(makes_handle)
    };
    let loads = LazyCell::new(|| {
        let mut loads = FxHashMap::<Option<Object>, Vec<Inst>>::default();
        for load in body.all_insts().filter(|&inst| matches!(body[inst].op, Op::Load(_))) {
            loads.entry(object_of(load)).or_default().push(load);
        }
        loads
    });
    let (mut handles, mut pending) = (Vec::new(), marks.to_vec());
    let (mut seen, mut seen_objects) = (EntitySet::new(), FxHashSet::<Object>::default());
    while let Some(inst) = pending.pop() {
        for user in body.users(inst).filter(|&user| seen.insert(user)) {
            match body[user].op {
                Op::Store(_) => {
                    if let Some(object) = object_of(user).filter(|&object| seen_objects.insert(object)) {
                        pending.extend(loads.get(&Some(object)).into_iter().flatten());
                    }
                }
                Op::Gep if is_of_object(user) => handles.push(user),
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
