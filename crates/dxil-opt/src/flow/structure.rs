//! Structuring: all control flow becomes properly nested `if`, `switch` and loop statements, with no early way out.
//!
//! ```text
//! if (a) { f(); if (b) goto out; }              if (a) { f(); skip = b; } else skip = false;
//! g();                                  =>      if (!skip) g();
//! out:
//! ```
//!
//! One step does it all: edges to several places are led through one new block, with a phi that says where each goes
//! on to. That gives each loop one way back and one way out, and then each branch one place where its ways meet. No
//! block is copied or changes its loop, so the same lanes run each.

use dxil_analysis::{Dominators, FunctionUnit, Group, Loops, Pass, Run};
use dxil_ir::handle::EntitySet;
use dxil_ir::{Block, Body, Builder, Const, Context, Emit, Inst, Type, Value};

use super::ends::merge_returns;
use super::{move_loop_hint, remove_unreachable};
use crate::edit::{is_selectable, lose_unavailable_values, remove_dead_since};
use crate::loops::{can_close, close};
use crate::ssa::SsaBuilder;

pub(crate) static STRUCTURIZE: Pass = Pass {
    name: "structurizecfg",
    group: Group::Catalogue,
    summary: "Makes control flow properly nested, with flags in place of break, continue and early returns",
    options: &[],
    run: Run::Function(structurize),
};

/// A source and a target.
type Edge = (Block, Block);

/// A function stays partly as it is if it would need a phi that DXIL forbids, as of a handle that leaves a loop.
fn structurize(unit: &mut FunctionUnit<'_>) {
    remove_unreachable(unit);
    let (loops, body, revision) = (unit.analyses.loops(unit.body), &*unit.body, unit.body.revision());
    let has_plain_phis = |block| body.phis(block).all(|phi| is_selectable(unit.cx, body[phi].ty));
    if !loops.is_reducible() || !body.blocks().all(has_plain_phis) {
        return;
    }
    let bound = body.inst_bound();
    merge_returns(unit);
    if loops.all().all(|each| structure_loop(unit, loops.header(each))) {
        let mut done = EntitySet::new();
        while let Some(edges) = next_tangle(unit, &mut done) {
            funnel(unit.cx, unit.body, edges);
        }
    }
    if unit.body.revision() != revision {
        remove_dead_since(unit, bound);
        lose_unavailable_values(unit);
    }
}

/// Answers whether the loop has one way back, and at most one way out, which every round passes.
fn structure_loop(unit: &mut FunctionUnit<'_>, header: Block) -> bool {
    let (dominators, loops) = (unit.analyses.dominators(unit.body), unit.analyses.loops(unit.body));
    let of = loops.headed_by(header).expect("a loop keeps its header");
    let (latches, exits): (Vec<Block>, Vec<Edge>) =
        (loops.latches(unit.body, of).collect(), loops.exits(unit.body, of).collect());
    let is_fine = |latch, test| {
        dominators.dominates(test, latch) && loops.of(test) == Some(of) && unit.body.successors(test).count() == 2
    };
    match (&latches[..], &exits[..]) {
        (&[latch], &[(test, _)]) if is_fine(latch, test) && loops.of(latch) == Some(of) => return true,
        _ if !can_close(unit.cx, unit.body, &loops, of) => return false,
        _ => {}
    }
    let mut ssa = SsaBuilder::new(unit);
    close(unit, &mut ssa, &loops, of);

    let FunctionUnit { cx, body, .. } = unit;
    let mut edges: Vec<Edge> = latches.iter().map(|&latch| (latch, header)).collect();
    if exits.iter().any(|&(_, target)| target != exits[0].1) {
        let after = funnel(cx, body, exits);
        edges.extend(body.predecessors(after).map(|source| (source, after)));
    } else {
        edges.extend(exits);
    }
    let latch = funnel(cx, body, edges);
    move_loop_hint(cx, body, &latches, latch);
    true
}

/// The edges out of the arms of the first branch whose ways do not all meet in one place.
fn next_tangle(unit: &mut FunctionUnit<'_>, done: &mut EntitySet<Block>) -> Option<Vec<Edge>> {
    let (dominators, loops, body) = (unit.analyses.dominators(unit.body), unit.analyses.loops(unit.body), &*unit.body);
    let forks = dominators.reverse_post_order().iter().filter(|&&block| body.jump_target(block).is_none());
    let mut edges = forks.filter(|&&fork| done.insert(fork)).map(|&fork| ways_on(body, &dominators, &loops, fork));
    let mut tangle = edges.find(|edges| edges.iter().any(|&(_, target)| target != edges[0].1))?;
    tangle.sort_by_key(|&(_, target)| dominators.rank(target));
    Some(tangle)
}

/// The edges by which control goes on from the arms of `fork`. An arm is what only one of its ways leads to.
fn ways_on(body: &Body, dominators: &Dominators, loops: &Loops, fork: Block) -> Vec<Edge> {
    let mut edges = Vec::new();
    if loops.of(fork).is_some_and(|own| body.successors(fork).any(|target| !loops.contains(own, target))) {
        return edges;
    }
    for arm in body.successors(fork) {
        let is_own = arm != fork
            && dominators.dominates(fork, arm)
            && body.predecessors(arm).all(|source| source == fork || dominators.dominates(arm, source));
        if is_own {
            let out = dominators
                .subtree(arm)
                .iter()
                .flat_map(|&source| body.successors(source).map(move |target| (source, target)));
            edges.extend(out.filter(|&(_, target)| !dominators.dominates(arm, target)));
        } else {
            edges.push((fork, arm));
        }
    }
    edges
}

/// Leads these edges through one new block, which sends each on to its target.
fn funnel(cx: &mut Context, body: &mut Body, mut edges: Vec<Edge>) -> Block {
    let (mut targets, mut seen) = (Vec::new(), EntitySet::new());
    targets.extend(edges.iter().map(|&(_, target)| target).filter(|&target| seen.insert(target)));
    edges.sort_unstable();
    edges.dedup();
    // A phi tells edges apart by their sources.
    let mut sources = EntitySet::new();
    for (source, target) in &mut edges {
        if !sources.insert(*source) || body.successors(*source).filter(|next| next == target).count() > 1 {
            *source = body.split_edge(*source, *target);
        }
    }

    let sources: Vec<Block> = edges.iter().map(|&(source, _)| source).collect();
    let last = body.blocks().filter(|block| sources.contains(block)).last().expect("there are edges");
    let (flow, ty) = (body.insert_block_after(last), if targets.len() > 2 { Type::I32 } else { Type::I1 });
    let mut build = Builder::at_end(cx, body, flow);
    let choose = |build: &mut Builder<'_>, ty, values: Vec<Value>| {
        let phi = build.phi(ty);
        values.into_iter().zip(&sources).for_each(|(value, &source)| build.body.add_incoming(phi, value, source));
        Value::from(phi)
    };
    for &target in &targets {
        for phi in build.body.phis(target).collect::<Vec<Inst>>() {
            let (ty, body) = (build.body[phi].ty, &*build.body);
            let undef = build.cx.undef(ty).into();
            let brought =
                |&(source, to): &Edge| body.incoming_from(phi, source).filter(|_| to == target).unwrap_or(undef);
            let values = edges.iter().map(brought).collect();
            let value = choose(&mut build, ty, values);
            build.body.retain_incoming(phi, |_, source| !edges.contains(&(source, target)));
            build.body.add_incoming(phi, value, flow);
        }
    }
    let labels: Vec<(Value, Block)> = match targets[..] {
        [a, b] => vec![(Const::TRUE.into(), a), (Const::FALSE.into(), b)],
        _ => targets.iter().zip(0..).map(|(&target, number)| (build.u32(number), target)).collect(),
    };
    if let [only] = targets[..] {
        build.br(only);
    } else {
        let label = |&(_, to): &Edge| labels.iter().find_map(|&(label, target)| (target == to).then_some(label));
        let selector = choose(&mut build, ty, edges.iter().filter_map(label).collect());
        match labels[..] {
            [(_, a), (_, b)] => build.cond_br(selector, a, b),
            _ => build.switch(selector, targets[0], &labels[1..]),
        }
    }
    edges
        .iter()
        .for_each(|&(source, target)| body.replace_operand(body.terminator(source), target.into(), flow.into()));
    flow
}
