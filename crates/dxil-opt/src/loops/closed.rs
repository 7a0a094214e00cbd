//! Loop-closed form: a value leaves its loop only through a phi in an exit block.
//!
//! ```text
//! done:                                 done:
//!   ret i32 %sum                =>        %last = phi i32 [ %sum, %loop ]
//!                                         ret i32 %last
//! ```
//!
//! A transform that copies the loop then has only those phis to update.

use dxil_analysis::{Dominators, FunctionUnit, Group, Loop, Loops, Pass, Run};
use dxil_ir::{Block, Body, Context, Inst, InstData, Op, Use, Value};
use rustc_hash::FxHashMap;

use crate::edit::{distinct, insts_of, is_selectable, place_of};
use crate::flow::remove_unreachable;
use crate::ssa::{Definition, Landmarks, SsaBuilder};

pub(crate) static LCSSA: Pass = Pass {
    name: "lcssa",
    group: Group::Optimize,
    summary: "Passes each value that leaves a loop through a phi at the exit",
    options: &[],
    run: Run::Function(|unit| {
        remove_unreachable(unit);
        let (dominators, loops) = (unit.analyses.dominators(unit.body), unit.analyses.loops(unit.body));
        let mut ssa = SsaBuilder::new(unit);
        // The phis that close one loop may come to stand in another, and leave that.
        let mut settled = None;
        while settled.replace(unit.body.revision()) != Some(unit.body.revision()) {
            loops.all().for_each(|each| Exits::of(unit.body, &dominators, &loops, each).close(unit, &mut ssa));
        }
    }),
};

fn outside_uses<'a>(body: &'a Body, loops: &'a Loops, of: Loop, inst: Inst) -> impl Iterator<Item = Use> + 'a {
    body.uses(inst).filter(move |&site| !loops.contains(of, place_of(body, site)))
}

fn leaving_values<'a>(body: &'a Body, loops: &'a Loops, of: Loop) -> impl Iterator<Item = Inst> + 'a {
    insts_of(body, loops.blocks(of)).filter(move |&inst| outside_uses(body, loops, of, inst).next().is_some())
}

/// Whether every value that leaves the loop is one that DXIL allows in a phi.
pub(crate) fn can_close(cx: &Context, body: &Body, loops: &Loops, of: Loop) -> bool {
    leaving_values(body, loops, of).all(|inst| is_selectable(cx, body[inst].ty))
}

/// Puts loops into closed form, as far as they can be. None holds another, and later ones are listed first.
pub(super) fn close_loops(unit: &mut FunctionUnit<'_>, batch: impl DoubleEndedIterator<Item = Loop>) {
    let (dominators, loops) = (unit.analyses.dominators(unit.body), unit.analyses.loops(unit.body));
    let mut ssa = SsaBuilder::new(unit);
    // Earlier loops first, since closing one may put a phi into the header of a later one.
    batch.rev().for_each(|each| Exits::of(unit.body, &dominators, &loops, each).close(unit, &mut ssa));
}

/// The blocks that one loop is left for.
struct Exits<'a> {
    dominators: &'a Dominators,
    loops: &'a Loops,
    of: Loop,
    blocks: Vec<Block>,
    landmarks: Landmarks,
}

impl<'a> Exits<'a> {
    fn of(body: &Body, dominators: &'a Dominators, loops: &'a Loops, of: Loop) -> Self {
        let blocks = distinct(loops.exits(body, of).map(|(_, target)| target));
        Self { dominators, loops, of, landmarks: Landmarks::new(dominators, &blocks), blocks }
    }

    fn close(&self, FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>, ssa: &mut SsaBuilder) {
        let leaving = leaving_values(body, self.loops, self.of).filter(|&inst| is_selectable(cx, body[inst].ty));
        leaving.collect::<Vec<_>>().into_iter().for_each(|inst| self.close_value(cx, body, ssa, inst));
    }

    /// A use below one exit needs a phi only there. One where several have joined needs them all.
    fn close_value(&self, cx: &mut Context, body: &mut Body, ssa: &mut SsaBuilder, inst: Inst) {
        let (ty, home) = (body[inst].ty, body.block_of(inst));
        let has_value = |&exit: &Block| self.dominators.dominates(home, exit);
        let exit_above = |block| self.landmarks.above(self.dominators, block).filter(has_value);
        let (mut phis, mut after_joins) = (FxHashMap::<Block, Inst>::default(), Vec::new());
        let mut sites: Vec<Use> = outside_uses(body, self.loops, self.of, inst).collect();
        while let Some(site) = sites.pop() {
            let exit = exit_above(place_of(body, site));
            let others = if exit.is_none() && after_joins.is_empty() { &self.blocks[..] } else { &[] };
            for needed in others.iter().copied().filter(has_value).chain(exit) {
                phis.entry(needed).or_insert_with(|| self.add_phi(body, needed, inst, &mut sites));
            }
            match exit {
                Some(exit) => body.set_operand(site.user, site.index, phis[&exit].into()),
                None => after_joins.push(site),
            }
        }
        if !after_joins.is_empty() {
            let definitions = phis.iter().map(|(&exit, &phi)| (exit, Definition::Value(phi.into())));
            ssa.start(body, ty, cx.undef(ty).into(), definitions);
            for site in after_joins {
                let value = ssa.at_end(body, place_of(body, site));
                body.set_operand(site.user, site.index, value);
            }
            ssa.finish(body);
        }
        for record in body.debug_users(inst).collect::<Vec<_>>() {
            if let Some(&phi) = exit_above(body.block_of(record)).and_then(|exit| phis.get(&exit)) {
                body.set_operand(record, 0, phi.into());
            }
        }
    }

    /// A phi of `inst` alone. Its edges from outside the loop are more `sites` to mend.
    fn add_phi(&self, body: &mut Body, exit: Block, inst: Inst, sites: &mut Vec<Use>) -> Inst {
        let edges: Vec<Value> = body.predecessors(exit).flat_map(|source| [inst.into(), source.into()]).collect();
        let phi = body.insert(body.start_of(exit), InstData::new(Op::Phi, body[inst].ty), &edges);
        let edges = (0..edges.len()).step_by(2).map(|index| Use { user: phi, index });
        sites.extend(edges.filter(|&site| !self.loops.contains(self.of, place_of(body, site))));
        phi
    }
}
