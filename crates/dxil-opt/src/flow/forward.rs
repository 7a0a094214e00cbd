//! Branching past a block that only jumps on.

use dxil_analysis::{FunctionUnit, Loops};
use dxil_ir::{Block, Body, Inst, Op, Value};
use smallvec::SmallVec;

use crate::edit::{brought_by, evict_debug_records};
use crate::hints::{loop_node, set_loop_node};

/// Removes `block` if it holds only phis and a jump, and those who branch to it can go straight on.
pub(super) fn bypass_if_empty(FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>, loops: &Loops, block: Block) {
    let Some(target) = body.jump_target(block).filter(|&target| target != block && block != body.entry()) else {
        return;
    };
    let jump = body.terminator(block);
    if body.insts(block).any(|inst| inst != jump && body[inst].op != Op::Phi) || loops.headed_by(block).is_some() {
        return;
    }
    let sources: SmallVec<[Block; 4]> = body.predecessors(block).collect();
    let hint = loop_node(cx, body, jump);
    if loops.headed_by(target).is_some() {
        // Lanes meet at a loop's one way in and its one way back, and a terminator can close only one loop.
        let is_plain = |source| body.successors(source).all(|next| loops.headed_by(next).is_none());
        if !matches!(sources[..], [source] if is_plain(source) && loops.of(source) == loops.of(block)) {
            return;
        }
    }
    let only_feeds_target = |phi: Inst| {
        body.uses(phi).all(|site| body[site.user].op == Op::Phi && body.operands(site.user)[site.index + 1] == block)
    };
    let phis: SmallVec<[Inst; 8]> = body.phis(target).collect();
    let is_ambiguous = |source: Block| {
        body.successors(source).any(|next| next == target)
            && phis.iter().any(|&phi| body.incoming_from(phi, source) != Some(passed_on(body, phi, block, source)))
    };
    if !body.phis(block).all(only_feeds_target) || (!phis.is_empty() && sources.iter().copied().any(is_ambiguous)) {
        return;
    }

    for phi in phis {
        let edges = sources.iter().flat_map(|&source| [passed_on(body, phi, block, source), source.into()]);
        let edges: SmallVec<[Value; 8]> = edges.collect();
        body.remove_edges(phi, block);
        body.push_operands(phi, &edges);
    }
    if let (Some(_), &[source]) = (hint, &sources[..]) {
        set_loop_node(cx, body, body.terminator(source), hint);
    }
    evict_debug_records(body, block, body.after_phis(target));
    body.replace_uses(block.into(), target.into());
    body.remove_block(block);
}

/// The value that `phi` gets when control comes from `source` through `block`.
fn passed_on(body: &Body, phi: Inst, block: Block, source: Block) -> Value {
    let value = brought_by(body, phi, block);
    let own = value.as_inst().filter(|&inst| body.block_of(inst) == block);
    own.and_then(|inner| body.incoming_from(inner, source)).unwrap_or(value)
}
