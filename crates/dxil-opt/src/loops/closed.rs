//! Loop-closed form: a value leaves its loop only through a phi in an exit block.
//!
//! ```text
//! done:                                 done:
//!   ret i32 %sum                =>        %last = phi i32 [ %sum, %loop ]
//!                                         ret i32 %last
//! ```
//!
//! A transform that copies the loop then has only those phis to update.

use dxil_analysis::{FunctionUnit, Group, Loop, Loops, Pass, Run};
use dxil_ir::{Block, Body, Context, Inst, InstData, Op, Use, Value};
use smallvec::SmallVec;

use crate::edit::{is_selectable, place_of};
use crate::flow::remove_unreachable;
use crate::ssa::{Definition, SsaBuilder};

pub(crate) static LCSSA: Pass = Pass {
    name: "lcssa",
    group: Group::Optimize,
    summary: "Passes each value that leaves a loop through a phi at the exit",
    options: &[],
    run: Run::Function(|unit| {
        remove_unreachable(unit);
        let (loops, mut ssa) = (unit.analyses.loops(unit.body), SsaBuilder::new(unit));
        // The phis that close one loop may come to stand in another, and leave that.
        let mut settled = None;
        while settled.replace(unit.body.revision()) != Some(unit.body.revision()) {
            loops.all().for_each(|each| close(unit, &mut ssa, &loops, each));
        }
    }),
};

fn outside_uses<'a>(body: &'a Body, loops: &'a Loops, of: Loop, inst: Inst) -> impl Iterator<Item = Use> + 'a {
    body.uses(inst).filter(move |&site| !loops.contains(of, place_of(body, site)))
}

fn leaving_values<'a>(body: &'a Body, loops: &'a Loops, of: Loop) -> impl Iterator<Item = Inst> + 'a {
    let insts = loops.blocks(of).iter().flat_map(|&block| body.insts(block));
    insts.filter(move |&inst| outside_uses(body, loops, of, inst).next().is_some())
}

/// Whether every value that leaves the loop is one that DXIL allows in a phi.
pub(crate) fn can_close(cx: &Context, body: &Body, loops: &Loops, of: Loop) -> bool {
    leaving_values(body, loops, of).all(|inst| is_selectable(cx, body[inst].ty))
}

/// Puts a loop into closed form, as far as it can be.
pub(crate) fn close(unit: &mut FunctionUnit<'_>, ssa: &mut SsaBuilder, loops: &Loops, of: Loop) {
    let dominators = unit.analyses.dominators(unit.body);
    let FunctionUnit { cx, body, .. } = unit;
    let mut exits: Vec<Block> = loops.exits(body, of).map(|(_, target)| target).collect();
    exits.sort_unstable();
    exits.dedup();
    for inst in leaving_values(body, loops, of).filter(|&inst| is_selectable(cx, body[inst].ty)).collect::<Vec<_>>() {
        let (ty, home) = (body[inst].ty, body.block_of(inst));
        let mut sites: Vec<Use> = outside_uses(body, loops, of, inst).collect();
        let mut phis: SmallVec<[(Block, Inst); 4]> = SmallVec::new();
        for &exit in exits.iter().filter(|&&exit| dominators.dominates(home, exit)) {
            let edges: Vec<Value> = body.predecessors(exit).flat_map(|source| [inst.into(), source.into()]).collect();
            let phi = body.insert(body.start_of(exit), InstData::new(Op::Phi, ty), &edges);
            let edges = (0..edges.len()).step_by(2).map(|index| Use { user: phi, index });
            sites.extend(edges.filter(|&site| !loops.contains(of, place_of(body, site))));
            phis.push((exit, phi));
        }
        ssa.start(body, ty, cx.undef(ty).into(), phis.iter().map(|&(exit, phi)| (exit, Definition::Value(phi.into()))));
        for site in sites {
            let value = ssa.at_end(body, place_of(body, site));
            body.set_operand(site.user, site.index, value);
        }
        ssa.finish(body);
        for record in
            body.debug_users(inst).filter(|&record| !loops.contains(of, body.block_of(record))).collect::<Vec<_>>()
        {
            if let Some(&(_, phi)) = phis.iter().find(|&&(exit, _)| dominators.dominates(exit, body.block_of(record))) {
                body.set_operand(record, 0, phi.into());
            }
        }
    }
}
