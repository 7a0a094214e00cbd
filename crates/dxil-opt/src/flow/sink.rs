//! Sinking: what only one way of a branch needs is computed on that way.
//!
//! ```text
//!   %glow = fmul float %x, %y                        br i1 %c, label %lit, label %done
//!   br i1 %c, label %lit, label %done        =>    lit:
//! lit:                                               %glow = fmul float %x, %y
//!   call void @use(float %glow)                      call void @use(float %glow)
//! ```
//!
//! Nothing enters or leaves a loop. What a derivative or another operation across lanes takes stays where it is, as
//! that may look at lanes which went the other way.

use dxil_analysis::{FunctionUnit, Group, Pass, Run};
use dxil_ir::{Block, Inst, Op};

use crate::edit::{lose_unavailable_values, place_of};

pub(crate) static SINK: Pass = Pass {
    name: "sink",
    group: Group::Catalogue,
    summary: "Moves instructions down into the branches that use them",
    options: &[],
    run: Run::Function(sink),
};

fn sink(unit: &mut FunctionUnit<'_>) {
    if unit.body.next_block(unit.body.entry()).is_none() {
        return;
    }
    let (dominators, loops) = (unit.analyses.dominators(unit.body), unit.analyses.loops(unit.body));
    let (post_dominators, revision) = (unit.analyses.post_dominators(unit.body), unit.body.revision());
    let destination = |unit: &FunctionUnit<'_>, inst: Inst, home: Block| {
        let body = &*unit.body;
        let mut places = body.uses(inst).map(|site| place_of(body, site));
        let first = places.next().filter(|&place| place != home && dominators.is_reachable(place))?;
        let lowest =
            places.try_fold(first, |lowest, place| dominators.common(lowest, place).filter(|&above| above != home))?;
        let mut upwards = std::iter::successors(Some(lowest), |&block| dominators.parent(block));
        let target = upwards.find(|&block| loops.of(block) == loops.of(home))?;
        let is_free = target != home
            && !post_dominators.dominates(target, home)
            && !matches!(body[inst].op, Op::Phi | Op::Alloca(_))
            && unit.effects(inst).can_move()
            && !feeds_other_lanes(unit, inst, PASSED_ON);
        is_free.then_some(target)
    };
    // Users first, so that their operands can follow them.
    for &home in dominators.reverse_post_order().iter().rev().filter(|&&home| dominators.subtree(home).len() > 1) {
        let mut next = unit.body.prev_inst(unit.body.terminator(home));
        while let Some(inst) = next {
            next = unit.body.prev_inst(inst);
            if let Some(target) = destination(unit, inst, home) {
                unit.body.move_inst(inst, unit.body.after_phis(target));
            }
        }
    }
    if unit.body.revision() != revision {
        lose_unavailable_values(unit);
    }
}

/// How often a value is followed into and out of vectors before it is taken to feed other lanes.
const PASSED_ON: u32 = 6;

/// Whether an operation across lanes takes the result of `inst`, as it is or as a part of a vector or struct.
fn feeds_other_lanes(unit: &FunctionUnit<'_>, inst: Inst, depth: u32) -> bool {
    unit.body.users(inst).any(|user| match unit.body[user].op {
        Op::ExtractElement | Op::InsertElement | Op::ShuffleVector | Op::ExtractValue(_) => {
            depth.checked_sub(1).is_none_or(|depth| feeds_other_lanes(unit, user, depth))
        }
        _ => unit.effects(user).depends_on_lanes(),
    })
}
