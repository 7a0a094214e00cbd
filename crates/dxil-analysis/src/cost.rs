//! A rough price for each instruction. No GPU has just these, but all agree on their order.

use dxil_ir::{BinaryOp, Body, CastOp, Context, Inst, Op};
use dxil_shader::{DxCall, DxOp, Effect};

/// Roughly how many cycles an instruction takes, where an addition takes one.
pub fn cost(cx: &Context, body: &Body, inst: Inst) -> u32 {
    use BinaryOp::{FDiv, FRem, SDiv, SRem, UDiv, URem};
    use DxOp::{FAbs, FMad, FMax, FMin, IMax, IMin, Saturate, UMax, UMin};

    match body[inst].op {
        Op::ExtractValue(_) | Op::Cast(CastOp::Bitcast) => 0,
        Op::Phi | Op::Alloca(_) | Op::Br | Op::Ret | Op::Unreachable => 0,
        Op::Binary(FDiv | FRem | UDiv | SDiv | URem | SRem) => 3,
        Op::Load(_) | Op::Store(_) => 4,
        Op::AtomicRmw(..) | Op::CmpXchg { .. } | Op::Fence(_) => 16,
        Op::Call(_) => match DxCall::of(cx, body, inst).map(|call| (call.op, call.op.info().effect)) {
            Some((FAbs | Saturate | FMin | FMax | IMin | IMax | UMin | UMax | FMad, _)) => 1,
            Some((_, Effect::ReadsResource | Effect::WritesResource | Effect::Synchronizes)) => 16,
            Some((_, Effect::Anything)) => 64,
            _ => 3,
        },
        _ => 1,
    }
}
