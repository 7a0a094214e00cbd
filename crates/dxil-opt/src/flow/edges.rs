//! Giving edges blocks of their own, for transforms that need a place to put code.
//!
//! ```text
//! br i1 %c, label %join, label %other      =>      br i1 %c, label %edge, label %other
//!                                                edge:
//!                                                  br label %join
//! ```

use dxil_analysis::{FunctionUnit, Group, Pass, Run};
use dxil_ir::{Block, Body, Context, Cursor, InstData, Op, Value};

use rustc_hash::FxHashSet;

use crate::edit::is_selectable;
use crate::hints::{loop_node, set_loop_node};

pub(crate) static BREAK_CRITICAL_EDGES: Pass = Pass {
    name: "break-crit-edges",
    group: Group::Optimize,
    summary: "Splits each edge from a branch to a join",
    options: &[],
    run: Run::Function(break_critical_edges),
};

fn break_critical_edges(FunctionUnit { cx, body, analyses, .. }: &mut FunctionUnit<'_>) {
    let loops = analyses.loops(body);
    let forks = body.blocks().filter(|&block| body.jump_target(block).is_none());
    let mut edges: Vec<(Block, Block)> =
        forks.flat_map(|fork| body.successors(fork).map(move |target| (fork, target))).collect();
    edges.retain(|&(fork, target)| body.predecessors(target).any(|source| source != fork));
    edges.sort_unstable();
    edges.dedup();
    for (fork, target) in edges {
        let middle = body.split_edge(fork, target);
        if loops.headed_by(target).is_some_and(|headed| loops.contains(headed, fork)) {
            move_loop_hint(cx, body, &[fork], middle);
        }
    }
}

/// Hands the hint on a loop's old back edges to its new one.
pub(crate) fn move_loop_hint(cx: &mut Context, body: &mut Body, old_latches: &[Block], latch: Block) {
    let hint = old_latches.iter().find_map(|&old| loop_node(cx, body, body.terminator(old)));
    old_latches.iter().for_each(|&old| set_loop_node(cx, body, body.terminator(old), None));
    set_loop_node(cx, body, body.terminator(latch), hint);
}

/// Sends the edges from `sources` to `target` through one new block, unless that needs a phi that DXIL forbids.
pub(crate) fn gather_edges(cx: &Context, body: &mut Body, sources: &[Block], target: Block) -> Option<Block> {
    let (phis, &last) = (body.phis(target).collect::<Vec<_>>(), sources.last()?);
    if !phis.iter().all(|&phi| is_selectable(cx, body[phi].ty)) {
        return None;
    }
    let (middle, is_gathered) = (body.insert_block_after(last), FxHashSet::from_iter(sources));
    for phi in phis {
        let edges = body.incoming(phi).filter(|(_, source)| is_gathered.contains(source));
        let edges: Vec<Value> = edges.flat_map(|(value, source)| [value, source.into()]).collect();
        let is_uniform = edges.iter().step_by(2).all(|&value| value == edges[0]);
        let value = if is_uniform {
            edges[0]
        } else {
            body.insert(Cursor::End(middle), InstData::new(Op::Phi, body[phi].ty), &edges).into()
        };
        body.retain_incoming(phi, |_, source| !is_gathered.contains(&source));
        body.add_incoming(phi, value, middle);
    }
    sources.iter().for_each(|&source| body.replace_operand(body.terminator(source), target.into(), middle.into()));
    let jump = body.append_jump(middle, target);
    body.set_location(jump, body.location(body.terminator(last)));
    Some(middle)
}
