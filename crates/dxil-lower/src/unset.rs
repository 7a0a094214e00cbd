//! Reads of variables that nothing can have written.
//!
//! DXIL forbids `undef` in arithmetic and in stores to a UAV, and by that rule DXC finds these faults in a source. Our
//! optimizer would put zero there and hide them. So such a read becomes a call, which is an error if it is still in use
//! at the end. Most are not: they are the spare components of a vector, or in code that never runs.
//!
//! ```text
//! float sum;  sum += x;      =>      %unset = call float @dx.lower.unset()
//!                                    fadd float %unset, %x
//! ```

use dxil_analysis::FunctionUnit;
use dxil_ir::{BinaryOp, Body, Builder, Context, Emit, Inst, Module, Op, Type, Use, Value};
use dxil_opt::lowering;
use dxil_shader::{DxCall, DxOp, Param};

use crate::error::{Result, error_at};
use crate::markers::Marker;

const UNSET: Marker = Marker("dx.lower.unset.");

/// Turns variables into values, and leaves a call where reading one that is not set may be a fault.
pub(crate) fn promote(unit: &mut FunctionUnit<'_>) {
    let mut calls: Vec<(Type, Value)> = Vec::new();
    lowering::promote_from(unit, &mut |cx, body, ty| {
        if let Some(&(_, call)) = calls.iter().find(|&&(of, _)| of == ty) {
            return call;
        }
        let callee = UNSET.pure(cx, ty, ty, &[]);
        let cursor = body.start_of(body.entry());
        calls.push((ty, Builder { cx, body, cursor, location: None }.call(callee, &[])));
        calls[calls.len() - 1].1
    });
    for call in calls.into_iter().filter_map(|(_, call)| call.as_inst()) {
        if unit.body.contains(call) {
            keep_for_suspects(unit.cx, unit.body, call);
        }
    }
}

/// Gives `undef` to all uses but those that may be faults.
fn keep_for_suspects(cx: &mut Context, body: &mut Body, unset: Inst) {
    let passes_on = |op| matches!(op, Op::Binary(BinaryOp::Add | BinaryOp::Sub | BinaryOp::Xor));
    loop {
        let mut sums: Vec<Inst> = body.users(unset).filter(|&user| passes_on(body[user].op)).collect();
        if sums.is_empty() {
            break;
        }
        sums.sort_unstable();
        sums.dedup();
        sums.into_iter().for_each(|sum| body.replace(sum, unset.into()));
    }
    let suspects: Vec<Use> = body.uses(unset).filter(|&site| is_suspect(cx, body, site)).collect();
    let undef = cx.undef(body[unset].ty).into();
    lowering::replace_uses(cx, body, unset, undef);
    suspects.iter().for_each(|site| body.set_operand(site.user, site.index, unset.into()));
    if suspects.is_empty() {
        body.remove(unset);
    }
}

fn is_suspect(cx: &Context, body: &Body, Use { user, index }: Use) -> bool {
    use DxOp::{BufferStore, RawBufferStore, TextureStore, TextureStoreSample};

    match (body[user].op, DxCall::of(cx, body, user)) {
        // With a constant, DXC folds it away.
        (Op::Binary(BinaryOp::FAdd | BinaryOp::FSub | BinaryOp::FMul), _) => {
            let operands = body.operands(user);
            !operands[1 - index].is_const() && operands[0] != operands[1]
        }
        (_, Some(DxCall { op: op @ (BufferStore | RawBufferStore | TextureStore | TextureStoreSample), .. })) => {
            op.position(Param::Value0).is_some_and(|first| (first + 1..first + 5).contains(&index))
        }
        _ => false,
    }
}

/// Fails if a suspect has stayed one. Other uses that the optimizer has made of the call get zero.
pub(crate) fn check(Module { cx, bodies }: &mut Module) -> Result<()> {
    for (_, body) in bodies.iter_mut() {
        for unset in UNSET.calls(cx, body) {
            let is_fault = |&site: &Use| {
                is_suspect(cx, body, site) && (body[site.user].ty == Type::VOID || body.is_used(site.user))
            };
            if let Some(Use { user, .. }) = body.uses(unset).find(is_fault) {
                return Err(error_at(cx, body.location(user), "this uses a variable that has not been given a value"));
            }
            body.replace(unset, cx.zero(body[unset].ty).into());
        }
    }
    Ok(())
}
