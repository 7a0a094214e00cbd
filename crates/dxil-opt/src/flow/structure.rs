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

use dxil_analysis::{Dominators, Frontiers, FunctionUnit, Group, Induction, Pass, Run};
use dxil_ir::handle::{EntitySet, SecondaryMap};
use dxil_ir::{Block, Body};

use super::ends::merge_returns;
use super::funnel::{Edge, Funnels};
use super::tidy::has_one_target;
use super::{move_loop_hint, remove_unreachable};
use crate::edit::{distinct, is_selectable, lose_unavailable_values, remove_dead_since, sole};
use crate::loops::{Needs, Site, can_close, reshape_loops};

pub(crate) static STRUCTURIZE: Pass = Pass {
    name: "structurizecfg",
    group: Group::Catalogue,
    summary: "Makes control flow properly nested, with flags in place of break, continue and early returns",
    options: &[],
    run: Run::Function(structurize),
};

/// A function stays partly as it is if it would need a phi that DXIL forbids, as of a handle that leaves a loop.
fn structurize(unit: &mut FunctionUnit<'_>) {
    remove_unreachable(unit);
    let (loops, body) = (unit.analyses.loops(unit.body), &*unit.body);
    let has_plain_phis = |block| body.phis(block).all(|phi| is_selectable(unit.cx, body[phi].ty));
    if !loops.is_reducible() || !body.blocks().all(has_plain_phis) {
        return;
    }
    let (revision, bound) = (body.revision(), body.inst_bound());
    merge_returns(unit);
    let mut funnels = Funnels::new(unit.body);
    reshape_loops(
        unit,
        Needs::CLOSED,
        |_, it| (!is_structured(it) && can_close(it.cx, it.body, it.loops, it.nest)).then_some(()),
        |unit, _, site, ()| structure_loop(unit, &mut funnels, site),
    );
    let (dominators, loops) = (&unit.analyses.dominators(unit.body), &unit.analyses.loops(unit.body));
    if loops.all().all(|nest| is_structured(Induction { cx: unit.cx, body: unit.body, dominators, loops, nest })) {
        structure_branches(unit, &mut funnels);
    }
    if unit.body.revision() != revision {
        remove_dead_since(unit, bound);
        lose_unavailable_values(unit);
    }
}

/// Whether the loop has one way back, and at most one way out, which every round passes.
fn is_structured(Induction { body, dominators, loops, nest, .. }: Induction<'_>) -> bool {
    let is_own = |block| loops.of(block) == Some(nest);
    let Some(latch) = sole(loops.latches(body, nest)).filter(|&latch| is_own(latch)) else { return false };
    let is_test = |test| is_own(test) && dominators.dominates(test, latch) && body.successors(test).count() == 2;
    loops.exits(body, nest).enumerate().all(|(earlier, (test, _))| earlier == 0 && is_test(test))
}

fn structure_loop(FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>, funnels: &mut Funnels, site: &Site) {
    let (latches, exits): (Vec<Block>, Vec<Edge>) =
        (site.loops.latches(body, site.of).collect(), site.loops.exits(body, site.of).collect());
    let mut edges: Vec<Edge> = latches.iter().map(|&latch| (latch, site.header())).collect();
    if exits.iter().any(|&(_, target)| target != exits[0].1) {
        let after = funnels.build(cx, body, exits);
        edges.extend(body.predecessors(after).map(|source| (source, after)));
    } else {
        edges.extend(exits);
    }
    let latch = funnels.build(cx, body, edges);
    move_loop_hint(cx, body, &latches, latch);
}

/// Makes the ways of each branch meet in one place, outer branches first.
fn structure_branches(FunctionUnit { cx, body, analyses, .. }: &mut FunctionUnit<'_>, funnels: &mut Funnels) {
    let (dominators, frontiers, loops) = (analyses.dominators(body), analyses.frontiers(body), analyses.loops(body));
    let stays_in_loop =
        |block| loops.of(block).is_none_or(|own| body.successors(block).all(|target| loops.contains(own, target)));
    let mut forks = EntitySet::new();
    forks.extend(body.blocks().filter(|&block| !has_one_target(body, block) && stays_in_loop(block)));

    let mut scopes = SecondaryMap::<Block, Option<Scope>>::new();
    for &block in dominators.reverse_post_order() {
        scopes[block] = scopes[block].or(dominators.parent(block).and_then(|above| scopes[above]));
        let (view, mut fork) = (View { dominators: &dominators, frontiers: &frontiers, scope: scopes[block] }, block);
        // The funnel is a branch too, whose ways have to meet in turn.
        while let Some((arms, edges)) = forks.contains(block).then(|| view.tangle(body, fork)).flatten() {
            fork = funnels.build(cx, body, edges);
            arms.into_iter().for_each(|arm| scopes[arm] = Some(Scope { arm, funnel: fork }));
        }
    }
}

/// An arm whose ways out all lead to a funnel now. An arm is what only one way of a branch leads to.
#[derive(Clone, Copy)]
struct Scope {
    arm: Block,
    funnel: Block,
}

/// The graph by its analyses from before the first funnel. Those still hold within each arm that is yet to come.
struct View<'a> {
    dominators: &'a Dominators,
    frontiers: &'a Frontiers,
    /// The innermost one around the branch in question.
    scope: Option<Scope>,
}

impl View<'_> {
    /// The arms of `fork` and the edges by which control goes on, if those do not all lead to one place.
    fn tangle(&self, body: &Body, fork: Block) -> Option<(Vec<Block>, Vec<Edge>)> {
        let Self { dominators, frontiers, scope } = *self;
        let is_arm = |&way: &Block| {
            dominators.is_reachable(way)
                && body.predecessors(way).all(|source| source == fork || dominators.dominates(way, source))
        };
        let (arms, others): (Vec<Block>, Vec<Block>) = distinct(body.successors(fork)).into_iter().partition(is_arm);
        let mut edges: Vec<Edge> = others.into_iter().map(|target| self.edge(body, fork, target)).collect();

        let now = |&target| scope.filter(|it| !dominators.dominates(it.arm, target)).map_or(target, |it| it.funnel);
        let beyond = arms.iter().flat_map(|arm| frontiers.of(*arm).iter().filter(move |&target| target != arm));
        let mut targets = beyond.map(now).chain(edges.iter().map(|&(_, target)| target));
        targets.next().filter(|&first| targets.any(|other| other != first))?;

        for &arm in &arms {
            for &source in dominators.subtree(arm) {
                let leaving = body.successors(source).filter(|&target| !dominators.dominates(arm, target));
                edges.extend(leaving.map(|target| self.edge(body, source, target)));
            }
        }
        edges.sort_by_key(|&(_, target)| (!dominators.is_reachable(target), dominators.rank(target)));
        Some((arms, edges))
    }

    /// The edge, or its second half if it has been split on its way into a funnel.
    fn edge(&self, body: &Body, source: Block, target: Block) -> Edge {
        let onward = body.jump_target(target).filter(|_| !self.dominators.is_reachable(target));
        onward.map_or((source, target), |funnel| (target, funnel))
    }
}
