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

use dxil_ir::BinaryOp::{AShr, Add, And, FAdd, FMul, LShr, Mul, Or, Shl, Sub, Xor};
use dxil_ir::{Body, CastOp, Inst, Op};
use foldhash::{HashMap, HashSet};

/// How far from a use LLVM looks for bits that it does not need.
const MAX_DEPTH: usize = 6;

/// The records that may be false.
pub(super) fn suspect_records(body: &Body) -> HashSet<Inst> {
    // For each value, the first variable that has it, and whether the records of that one and of others are suspect.
    let mut values = HashMap::default();
    let mut is_false = |inst| {
        let record = body.debug_record(inst)?;
        let value = record.value.as_inst()?;
        let judge = || (record.variable, is_suspect(body, value), may_stand_in(body, value));
        let (first, are_all, are_others) = *values.entry(value).or_insert_with(judge);
        Some(are_all || are_others && record.variable != first)
    };
    body.all_insts_with_debug().filter(|&inst| is_false(inst) == Some(true)).collect()
}

/// Whether the result of `inst` may not be what its records meant.
fn is_suspect(body: &Body, inst: Inst) -> bool {
    // `a * c + b * c` becomes `(a + b) * c`, with a new sum that has no location.
    let is_factored = |user: Inst| matches!(body[user].op, Op::Binary(Add | FAdd)) && body.location(user).is_none();
    let is_product = |op| matches!(op, Op::Binary(Mul | FMul));
    only_user(body, inst).is_some_and(|user| {
        drops_bits(body, user) || is_product(body[inst].op) && single_uses(body, user, is_product).any(is_factored)
    })
}

/// Whether `inst` may have got the record of a user that was dropped. Then only its first variable is surely its own.
fn may_stand_in(body: &Body, inst: Inst) -> bool {
    body.users(inst).any(|user| drops_bits(body, user))
}

/// Whether `user`, or what its single uses lead to, needs only some bits.
fn drops_bits(body: &Body, user: Inst) -> bool {
    let passes_bits = |op| {
        matches!(op, Op::Binary(Add | Sub | And | Or | Xor | Shl | LShr | AShr) | Op::Select)
            || matches!(op, Op::Cast(CastOp::Trunc | CastOp::ZExt | CastOp::SExt))
    };
    single_uses(body, user, passes_bits).any(|user| match body[user].op {
        Op::Binary(And | Or | Shl | LShr | AShr) => body.operands(user)[1].is_const(),
        op => op == Op::Cast(CastOp::Trunc),
    })
}

/// `first`, then the only user of each instruction that passes `leads`.
fn single_uses(body: &Body, first: Inst, leads: fn(Op) -> bool) -> impl Iterator<Item = Inst> {
    std::iter::successors(Some(first), move |&it| only_user(body, it).filter(|_| leads(body[it].op))).take(MAX_DEPTH)
}

fn only_user(body: &Body, inst: Inst) -> Option<Inst> {
    let mut users = body.users(inst);
    users.next().filter(|_| users.next().is_none())
}
