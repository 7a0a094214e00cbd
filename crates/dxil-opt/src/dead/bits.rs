//! Dead bits: work that only changes bits which nothing looks at.
//!
//! ```text
//! %low = and i32 %packed, 65535
//! %x = call float @dx.op.legacyF16ToF32(i32 131, i32 %low)      ; reads the low half of %packed anyway
//! ```

use dxil_analysis::{FunctionUnit, Group, Pass, Run};
use dxil_ir::handle::{EntitySet, SecondaryMap};
use dxil_ir::{BinaryOp, Body, CastOp, Context, Flags, Inst, Op, Scalar, Value};
use dxil_shader::{DxCall, DxOp};

use crate::edit::{insts_backwards, lose_debug_values, remove_dead};

pub(crate) static BDCE: Pass = Pass {
    name: "bdce",
    group: Group::Optimize,
    summary: "Removes integer operations that change only bits which nothing reads",
    options: &[],
    run: Run::Function(remove_dead_bits),
};

fn remove_dead_bits(FunctionUnit { cx, body, facts, analyses, .. }: &mut FunctionUnit<'_>) {
    let dominators = analyses.dominators(body);
    // Bits that no user reads. Users come later in this order, except phis, which read all.
    let mut ignored = SecondaryMap::<Inst, u64>::new();
    let mut needless = Vec::new();
    for &block in dominators.reverse_post_order().iter().rev() {
        for inst in insts_backwards(body, block) {
            let (Op::Binary(op), Some(ty @ Scalar::Int(2..))) = (body[inst].op, cx.types.scalar(body[inst].ty)) else {
                continue;
            };
            let mut reads =
                body.uses(inst).map(|site| bits_read(cx, body, site.user, site.index, !ignored[site.user]) & ty.mask());
            let Some(read) = reads.try_fold(0, |all, one| Some(all | one).filter(|&all| all != ty.mask())) else {
                continue;
            };
            ignored[inst] = !read;
            needless.extend(passes_through(cx, op, body.operands(inst), read).then_some(inst));
        }
    }
    let (mut altered, mut seen) = (needless.clone(), EntitySet::new());
    while let Some(inst) = altered.pop() {
        // Its other bits change, so it may overflow now, and is no longer what a variable held.
        body.set_data(inst, body[inst].with_flags(Flags::empty()));
        lose_debug_values(body, inst);
        altered.extend(
            body.users(inst)
                .filter(|&user| matches!(body[user].op, Op::Binary(_)) && ignored[inst] != 0 && seen.insert(user)),
        );
    }
    needless.iter().for_each(|&inst| body.replace_uses(inst.into(), body.operands(inst)[0]));
    remove_dead(cx, facts, body, &mut needless);
}

/// Whether the bits `read` of `x op constant` are those of `x`.
fn passes_through(cx: &Context, op: BinaryOp, operands: &[Value], read: u64) -> bool {
    cx.bits(operands[1]).is_some_and(|constant| match op {
        BinaryOp::And => read & !constant == 0,
        BinaryOp::Or | BinaryOp::Xor => read & constant == 0,
        BinaryOp::Add => up_to_highest(read) & constant == 0,
        _ => false,
    })
}

fn up_to_highest(bits: u64) -> u64 {
    u64::MAX.checked_shr(bits.leading_zeros()).unwrap_or(0)
}

/// The bits of an operand that matter to the bits `wanted` of `user`.
fn bits_read(cx: &Context, body: &Body, user: Inst, position: usize, wanted: u64) -> u64 {
    let scalar = cx.types.scalar(body[user].ty);
    let wanted = wanted & scalar.map_or(u64::MAX, Scalar::mask);
    let constant = || cx.bits(body.operands(user)[1]).filter(|_| position == 0);
    let count = || constant().filter(|&count| scalar.is_some_and(|ty| count < ty.bits().into()));
    match body[user].op {
        Op::Binary(BinaryOp::And) => wanted & constant().unwrap_or(u64::MAX),
        Op::Binary(BinaryOp::Or | BinaryOp::Xor) => wanted,
        Op::Binary(BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul) => up_to_highest(wanted),
        Op::Binary(BinaryOp::Shl) => count().map_or(u64::MAX, |count| wanted >> count),
        Op::Binary(BinaryOp::LShr) => count().map_or(u64::MAX, |count| wanted << count),
        Op::Cast(CastOp::Trunc) => wanted,
        Op::Call(_) if DxCall::of(cx, body, user).is_some_and(|call| call.op == DxOp::LegacyF16ToF32) => 0xffff,
        _ => u64::MAX,
    }
}
