//! From a pointer back to what it points into.

use dxil_ir::handle::EntitySet;
use dxil_ir::{Body, CastOp, ConstKind, Context, Op, Value};

/// `pointer` without its offsets and casts: a variable, an `alloca`, or whatever else it starts from.
pub fn pointer_base(cx: &Context, body: &Body, mut pointer: Value) -> Value {
    let keeps_base = |op| matches!(op, Op::Gep | Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast));
    // Unreachable code may compute a pointer from itself.
    for _ in 0..body.inst_bound() {
        match body.definition(pointer) {
            Some((op, &[inner, ..])) if keeps_base(op) => pointer = inner,
            _ => break,
        }
    }
    while let Some(ConstKind::Expr(expr)) = cx.const_kind(pointer)
        && keeps_base(expr.op)
    {
        pointer = expr.operands[0].into();
    }
    pointer
}

/// Reports the [base](pointer_base) of each pointer that `pointer` is chosen from by phis and selects.
pub fn pointer_roots(cx: &Context, body: &Body, pointer: Value, mut report: impl FnMut(Value)) {
    let (mut next, mut pending, mut seen) = (Some(pointer), Vec::new(), EntitySet::new());
    while let Some(pointer) = next {
        let base = pointer_base(cx, body, pointer);
        match base.as_inst().map(|inst| (inst, body[inst].op)) {
            Some((choice, Op::Phi | Op::Select)) if !seen.insert(choice) => {}
            Some((phi, Op::Phi)) => pending.extend(body.incoming(phi).map(|(value, _)| value)),
            Some((select, Op::Select)) => pending.extend(&body.operands(select)[1..]),
            _ => report(base),
        }
        next = pending.pop();
    }
}
