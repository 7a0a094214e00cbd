//! The values that have to be constants, and the loops that keep them from it: a texel offset, or which resource a
//! local array holds.
//!
//! A block that leaves a loop is no part of it, so it would not be copied. If it needs such a value, it is taken in by
//! an edge that is never followed:
//!
//! ```text
//! if (c == i) { buffers[i].Append(x); return; }      =>      if (c == i) { buffers[i].Append(x); if (true) return; }
//! ```

use dxil_analysis::{FunctionUnit, Loop, Loops, pointer_base};
use dxil_ir::handle::EntitySet;
use dxil_ir::{Block, Body, Builder, Const, Emit, Inst, Op, Value};
use dxil_shader::{DxCall, DxOp, Param};
use rustc_hash::FxHashSet;

use crate::resources::constant_offsets;

/// The loops whose rounds decide such a value inside them.
pub(super) fn needed_loops(unit: &FunctionUnit<'_>, loops: &Loops) -> Vec<Loop> {
    let needs = needs(unit, loops).into_iter();
    needs.filter(|&(user, of)| loops.contains(of, unit.body.block_of(user))).map(|(_, of)| of).collect()
}

/// Takes the blocks that need such a value on their way out of a loop into that loop.
pub(super) fn take_in_exits(unit: &mut FunctionUnit<'_>) {
    let loops = unit.analyses.loops(unit.body);
    let (mut edges, mut seen) = (Vec::<(Block, Block)>::new(), FxHashSet::default());
    for (user, of) in needs(unit, &loops) {
        let (body, header) = (&*unit.body, loops.header(of));
        // A handle cannot leave the loop, so its uses come along.
        let is_handle = is_handle(unit, user);
        let uses = body.users(user).filter(|_| is_handle).flat_map(|annotation| body.users(annotation));
        for block in uses.chain([user]).map(|inst| body.block_of(inst)) {
            let is_way_out = !loops.contains(of, block)
                && unit.analyses.dominators(body).dominates(header, block)
                && !unit.analyses.post_dominators(body).dominates(block, header);
            edges.extend((is_way_out && seen.insert((block, header))).then_some((block, header)));
        }
    }
    for (block, header) in edges {
        let body = &mut *unit.body;
        let rest = body.cut_block(body.terminator(block));
        Builder::at_end(unit.cx, body, block).cond_br(Const::TRUE.into(), rest, header);
        body.phis(header).collect::<Vec<_>>().into_iter().for_each(|phi| body.add_incoming(phi, phi.into(), block));
    }
}

fn is_handle(unit: &FunctionUnit<'_>, inst: Inst) -> bool {
    DxCall::of(unit.cx, unit.body, inst).is_some_and(|call| call.op == DxOp::CreateHandle)
}

/// Each instruction with an operand that has to be constant, and each loop whose round that depends on.
fn needs(unit: &FunctionUnit<'_>, loops: &Loops) -> Vec<(Inst, Loop)> {
    let (cx, body) = (&*unit.cx, &*unit.body);
    let (mut demands, mut arrays) = (Vec::<(Inst, Vec<Value>)>::new(), EntitySet::new());
    for inst in body.all_insts().take_while(|_| loops.all().len() > 0) {
        let Some(call) = DxCall::of(cx, body, inst) else { continue };
        let tag = (call.op == DxOp::CreateHandle).then(|| call.get(Param::RangeId)).flatten();
        let varying = tag.filter(|&tag| !tag.is_const() && !is_always_the_same(unit, tag));
        let operands = constant_offsets(unit.facts, call).iter().copied().chain(varying);
        if operands.clone().any(|operand| !operand.is_const()) {
            demands.push((inst, operands.collect()));
        }
        // What an element holds is only known if it is known where each store goes.
        if let Some(array) = varying.and_then(|tag| loaded_array(unit, tag)).filter(|&array| arrays.insert(array)) {
            demands.extend(stores(body, array).map(|store| (store, body.operands(store).to_vec())));
        }
    }
    let mut found = Vec::new();
    for (inst, operands) in demands {
        let (mut pending, mut seen) =
            (operands.into_iter().filter_map(Value::as_inst).collect::<Vec<_>>(), EntitySet::new());
        while let Some(source) = pending.pop() {
            if seen.insert(source) {
                let counted = loops.headed_by(body.block_of(source)).filter(|_| body[source].op == Op::Phi);
                found.extend(counted.map(|of| (inst, of)));
                if body[source].op == Op::Phi && counted.is_none() {
                    pending.extend(body.incoming(source).filter_map(|(_, from)| deciding_branch(body, from)));
                }
                pending.extend(body.operands(source).iter().filter_map(|operand| operand.as_inst()));
            }
        }
    }
    found
}

/// The nearest branch that decides whether control leaves through the end of `block`.
fn deciding_branch(body: &Body, block: Block) -> Option<Inst> {
    let above = std::iter::successors(Some(block), |&block| body.sole_predecessor(block)).take(body.block_bound());
    above.map(|block| body.terminator(block)).find(|&branch| body[branch].op != Op::Br)
}

/// Whether `value` is loaded from an array that only ever gets one constant.
fn is_always_the_same(unit: &FunctionUnit<'_>, value: Value) -> bool {
    let Some(array) = loaded_array(unit, value) else { return false };
    let mut stored = stores(unit.body, array).map(|store| unit.body.operands(store)[1]);
    stored.next().is_some_and(|first| first.is_const() && stored.all(|other| other == first))
}

/// The local array that `value` is loaded from.
fn loaded_array(unit: &FunctionUnit<'_>, value: Value) -> Option<Inst> {
    let (Op::Load(_), &[pointer]) = unit.body.definition(value)? else { return None };
    pointer_base(unit.cx, unit.body, pointer).as_inst()
}

fn stores(body: &Body, array: Inst) -> impl Iterator<Item = Inst> + '_ {
    body.users(array).flat_map(|address| body.users(address)).filter(|&access| matches!(body[access].op, Op::Store(_)))
}
