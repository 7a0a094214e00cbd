//! The opposite of `mem2reg`: numbers pass from block to block through local variables, so that a tool can change the
//! control flow without repairing phis.
//!
//! ```text
//! a:  %x = fadd ...                     a:  %x = fadd ...
//!     br label %b                           store float %x, float* %slot
//! b:  %y = fmul float %x, ...   =>          br label %b
//!                                       b:  %y = fmul float (load %slot), ...
//! ```
//!
//! Handles, pointers, ray queries and the results of operations as a whole stay values: DXIL has to see where each is from.

use dxil_analysis::{FunctionUnit, Group, Pass, Run};
use dxil_ir::{Block, Body, Builder, Context, Emit, Inst, Op, Use, Value};
use dxil_shader::{DxCall, DxOp, Phase};
use rustc_hash::FxHashMap;

use crate::edit::{is_selectable, place_of};

pub(crate) static REG2MEM: Pass = Pass {
    name: "reg2mem",
    group: Group::Catalogue,
    summary: "Keeps each number that crosses a block boundary in a local variable, which leaves no phis",
    options: &[],
    run: Run::Function(demote),
};

pub(crate) static REG2MEM_HLSL: Pass = Pass { name: "reg2mem_hlsl", summary: "As reg2mem", ..REG2MEM };

fn demote(FunctionUnit { cx, body, facts, .. }: &mut FunctionUnit<'_>) {
    let has_vector_memory = facts.phase == Phase::HighLevel || facts.shader_model.at_least(6, 9);
    let fits_memory = |&inst: &Inst| {
        let ty = body[inst].ty;
        is_selectable(cx, ty) && (has_vector_memory || cx.types.vector_len(ty).is_none()) && !is_traced(cx, body, inst)
    };
    let numbers: Vec<Inst> = body.all_insts().filter(fits_memory).collect();
    numbers.iter().for_each(|&inst| demote_result(cx, body, inst));
    for phi in numbers.into_iter().filter(|&inst| body[inst].op == Op::Phi).collect::<Vec<_>>() {
        demote_phi(cx, body, phi);
    }
}

/// Whether this number only names something, for an operation that has to know what.
fn is_traced(cx: &Context, body: &Body, inst: Inst) -> bool {
    let op = |inst| DxCall::of(cx, body, inst).map(|call| call.op);
    matches!(op(inst), Some(DxOp::AllocateRayQuery | DxOp::AllocateRayQuery2))
        || body.users(inst).any(|user| op(user) == Some(DxOp::CheckAccessFullyMapped))
}

/// Makes the users of `inst` in other blocks load it.
fn demote_result(cx: &mut Context, body: &mut Body, inst: Inst) {
    let (home, ty) = (body.block_of(inst), body[inst].ty);
    let mut far: Vec<Use> = body.uses(inst).filter(|&site| place_of(body, site) != home).collect();
    if far.is_empty() {
        return;
    }
    far.sort_unstable_by_key(|site| (site.user, site.index));
    let cursor = if body[inst].op == Op::Phi { body.after_phis(home) } else { body.after(inst) };
    let mut build = Builder { cursor, ..Builder::before(cx, body, inst) };
    let slot = build.alloca(ty);
    build.store(slot, inst.into());
    // All edges from one block have to bring a phi the same value.
    let mut at_ends = FxHashMap::<Block, Value>::default();
    for site in far {
        let block = place_of(body, site);
        let value = match body[site.user].op {
            Op::Phi => *at_ends.entry(block).or_insert_with(|| before_end(cx, body, block).load(slot)),
            _ => Builder::before(cx, body, site.user).load(slot),
        };
        body.set_operand(site.user, site.index, value);
    }
}

fn demote_phi(cx: &mut Context, body: &mut Body, phi: Inst) {
    let (ty, cursor) = (body[phi].ty, body.after_phis(body.block_of(phi)));
    let mut build = Builder { cursor, ..Builder::before(cx, body, phi) };
    let slot = build.alloca(ty);
    let value = build.load(slot);
    body.replace_uses(phi.into(), value);
    let mut incoming: Vec<(Value, Block)> = body.incoming(phi).filter(|&(value, _)| !cx.is_undef(value)).collect();
    incoming.dedup();
    incoming.into_iter().for_each(|(value, source)| before_end(cx, body, source).store(slot, value));
    body.remove(phi);
}

fn before_end<'a>(cx: &'a mut Context, body: &'a mut Body, block: Block) -> Builder<'a> {
    let terminator = body.terminator(block);
    Builder::before(cx, body, terminator)
}
