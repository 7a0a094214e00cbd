//! The instructions that DXC's optimizer may have changed under their debug records.
//!
//! It rewrites an instruction that has one use to suit that use, and leaves the record, which then has a wrong value:
//!
//! ```text
//! uint h = n ^ 0x1234;       %h = xor i32 %n, 4      ; dbg.value(%h, "h")
//! use(h & 15);               %u = and i32 %h, 15
//! ```
//!
//! If that leaves nothing to do, as with `n ^ 0x1230`, the record goes to the operand, whatever computes that.

use dxil_ir::{BinaryOp, Body, CastOp, Inst, Op};

/// How far from a use LLVM looks for bits that it does not need.
const MAX_DEPTH: usize = 6;

/// Whether the result of `inst` may not be what its records meant.
pub(super) fn is_suspect(body: &Body, inst: Inst) -> bool {
    use BinaryOp::{AShr, Add, And, FAdd, FMul, LShr, Mul, Or, Shl, Sub, Xor};

    let only_user = |&inst: &Inst| {
        let mut users = body.users(inst);
        users.next().filter(|_| users.next().is_none())
    };
    // The first instruction along the single uses that passes `ends`, as long as those between pass `leads`.
    let reaches = |leads: &dyn Fn(Op) -> bool, ends: &dyn Fn(Inst) -> bool| {
        let way = std::iter::successors(only_user(&inst), |it| only_user(it).filter(|_| leads(body[*it].op)));
        way.take(MAX_DEPTH).any(ends)
    };
    let passes_bits = |op| {
        matches!(op, Op::Binary(Add | Sub | And | Or | Xor | Shl | LShr | AShr) | Op::Select)
            || matches!(op, Op::Cast(CastOp::Trunc | CastOp::ZExt | CastOp::SExt))
    };
    let drops_bits = |user: Inst| match body[user].op {
        Op::Binary(And | Or | Shl | LShr | AShr) => body.operands(user)[1].is_const(),
        op => op == Op::Cast(CastOp::Trunc),
    };
    // `a * c + b * c` becomes `(a + b) * c`, with a new sum that has no location.
    let is_factored = |user: Inst| matches!(body[user].op, Op::Binary(Add | FAdd)) && body.location(user).is_none();
    let is_product = |op| matches!(op, Op::Binary(Mul | FMul));
    reaches(&passes_bits, &drops_bits) || is_product(body[inst].op) && reaches(&is_product, &is_factored)
}
