//! Constant indices that have turned out to lie outside their array.

use dxil_analysis::{Address, FunctionUnit, Offset};
use dxil_ir::{Body, Context, Inst, Op, Type};

use crate::edit;
use crate::memory::{gep_operands, steps_in_array};

/// A load from outside a variable gives zero, and a store there is lost. There is no zero resource, so that is the
/// array's first.
pub(super) fn legalize_address(FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>, address: Inst) {
    join_steps(cx, body, address);
    if Address::of(cx, body, address.into()).offset != Offset::Outside {
        return;
    }
    let is_access =
        |&user: &Inst| matches!(body[user].op, Op::Load(_) | Op::Store(_) | Op::AtomicRmw(..) | Op::CmpXchg { .. });
    let holds_numbers = cx.types.pointee(body[address].ty).is_some_and(|ty| edit::is_selectable(cx, ty));
    for access in body.users(address).filter(|user| holds_numbers && is_access(user)).collect::<Vec<_>>() {
        if body[access].ty != Type::VOID {
            body.replace_uses(access.into(), cx.zero(body[access].ty).into());
        }
        body.remove(access);
    }
    for index in 1..body.operands(address).len() {
        let is_field = dxil_ir::typing::gep_target(
            cx,
            cx.type_of(body, body.operands(address)[0]),
            &body.operands(address)[1..index],
        )
        .is_some_and(|outer| index > 1 && cx.types.as_struct(outer).is_some());
        if !is_field {
            body.set_operand(address, index, cx.zero(cx.type_of(body, body.operands(address)[index])).into());
        }
    }
    if !body.is_used(address) {
        body.remove(address);
    }
}

/// The validator takes a constant step from one element to another for a step out of the first: `&a[1] + 2` has to be
/// spelt `&a[3]`.
fn join_steps(cx: &mut Context, body: &mut Body, address: Inst) {
    let &[base, step] = body.operands(address) else { return };
    let Some(mut operands) = gep_operands(cx, body, base).filter(|it| steps_in_array(cx, body, it)) else { return };
    let last = operands.last_mut().expect("it has an index");
    let (ty, Some(index), Some(step)) = (cx.type_of(body, *last), cx.signed(*last), cx.signed(step)) else { return };
    *last = cx.scalar(ty, index.wrapping_add(step) as u64).into();
    body.rewrite(address, body[address], &operands);
}
