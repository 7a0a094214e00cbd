//! Undoing what lifetime markers do to control flow.
//!
//! From shader model 6.6 the front end leads every way out of a scope through one block that ends its variables'
//! lives, and notes in a slot where to go next. Without the markers, each way goes straight there, as the source says.
//!
//! ```text
//!   store i32 2, i32* %slot
//!   br label %cleanup
//! cleanup:                                                    =>      br label %loop.end
//!   call void @llvm.lifetime.end(...)
//!   switch i32 (load %slot), label %next [ i32 2, label %loop.end ]
//! ```

use dxil_analysis::FunctionUnit;
use dxil_ir::{Access, Block, Body, Context, Extras, Inst, InstData, Op, Value, taken_target};
use smallvec::SmallVec;

pub(crate) fn dissolve(unit: &mut FunctionUnit<'_>) {
    let FunctionUnit { cx, body, .. } = unit;
    let is_marker = |&inst: &Inst| matches!(body[inst].op, Op::Call(callee) if cx.globals[callee].name().starts_with("llvm.lifetime."));
    let markers: Vec<Inst> = body.all_insts().filter(is_marker).collect();
    if markers.is_empty() {
        return;
    }
    let addresses = markers.iter().flat_map(|&marker| body.operands(marker)).filter_map(|it| it.as_inst()).collect();
    markers.into_iter().for_each(|marker| body.remove(marker));
    dxil_opt::lowering::remove_dead(unit, addresses);

    let FunctionUnit { cx, body, .. } = unit;
    for slot in body.insts(body.entry()).filter(|&inst| is_slot(body, inst)).collect::<Vec<_>>() {
        for store in body.users(slot).filter(|&user| matches!(body[user].op, Op::Store(_))).collect::<Vec<_>>() {
            let mut later = std::iter::successors(body.next_inst(store), |&inst| body.next_inst(inst));
            if later.all(|inst| !matches!(body[inst].op, Op::Store(_)) || body.operands(inst)[0] != slot) {
                straighten(cx, body, store);
            }
        }
    }
}

/// The source's own variables have alignments.
fn is_slot(body: &Body, inst: Inst) -> bool {
    let is_plain = |user| match (body[user].op, body.operands(user)) {
        (Op::Store(access), &[_, value]) => access == Access::default() && value.is_const(),
        (op, _) => op == Op::Load(Access::default()),
    };
    body[inst].op == Op::Alloca(Default::default()) && body.users(inst).all(is_plain)
}

/// Sends the ways out of the block of `store` to where the stored number leads.
fn straighten(cx: &mut Context, body: &mut Body, store: Inst) {
    let (slot, number, branch) =
        (body.operands(store)[0], body.operands(store)[1], body.terminator(body.block_of(store)));
    for first in body.successors(body.block_of(store)).collect::<SmallVec<[Block; 2]>>() {
        let (mut block, mut furthest, mut hint) = (first, None, Extras::NONE);
        for _ in 0..body.block_bound() {
            let Some(next) = passes_on(cx, body, block, slot, number) else { break };
            let end = body[body.terminator(block)];
            // Such a branch closes a loop, and has to stay its one way back.
            if end.extras != Extras::NONE && end.op == Op::Br {
                break;
            }
            hint = end.extras;
            furthest = if end.op == Op::Br { furthest } else { Some(next) };
            block = next;
        }
        if let Some(target) = furthest.filter(|&target| body.phis(target).next().is_none()) {
            body.replace_operand(branch, first.into(), target.into());
            if body[branch].extras == Extras::NONE && target == block {
                body.set_data(branch, InstData { extras: hint, ..body[branch] });
            }
        }
    }
}

/// Where a block that only looks at the slot goes, if that holds `number`.
fn passes_on(cx: &mut Context, body: &Body, block: Block, slot: Value, number: Value) -> Option<Block> {
    let mut known: SmallVec<[(Value, Value); 2]> = SmallVec::new();
    for inst in body.insts(block) {
        let known_value = |operand: &Value| known.iter().find(|(own, _)| own == operand).map_or(*operand, |it| it.1);
        let operands: SmallVec<[Value; 8]> = body.operands(inst).iter().map(known_value).collect();
        let value = match body[inst].op {
            Op::Br => return operands[0].as_block(),
            op if op.is_terminator() => return taken_target(cx, op, &operands).filter(|_| !known.is_empty()),
            _ if body.users(inst).any(|user| body.block_of(user) != block) => return None,
            Op::Load(_) if operands[0] == slot => number,
            Op::Compare(_) => dxil_opt::lowering::fold(cx, body, &body[inst], &operands)?.into(),
            _ => return None,
        };
        known.push((inst.into(), value));
    }
    None
}
