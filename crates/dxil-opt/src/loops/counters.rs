//! Loop counters: those that run in step are one, and those of a loop whose rounds are known end at constants.
//!
//! ```text
//! %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
//! %j = phi i32 [ 4, %entry ], [ %j.next, %loop ]      =>      %j = add i32 %i, 4
//! %i.next = add i32 %i, 1
//! %j.next = add i32 %j, 1
//! ```

use dxil_analysis::{FunctionUnit, Group, Loop, Loops, Pass, Run};
use dxil_ir::{BinaryOp, Builder, Emit, Inst, Op, Use, Value, limits};

use super::rehearsal::{Budget, Rehearsal};
use crate::edit::remove_dead;

pub(crate) static INDVARS: Pass = Pass {
    name: "indvars",
    group: Group::Optimize,
    summary: "Merges loop counters that run in step, and finds their final values",
    options: &[],
    run: Run::Function(|unit| {
        let (loops, mut rehearsal) = (unit.analyses.loops(unit.body), Rehearsal::default());
        for each in loops.all() {
            merge_counters(unit, &loops, each);
            replace_final_values(unit, &loops, each, &mut rehearsal);
        }
    }),
};

/// A phi that starts somewhere and then only ever has one step added.
struct Counter {
    phi: Inst,
    start: Value,
    step: Value,
    next: Inst,
}

fn counter(unit: &FunctionUnit<'_>, loops: &Loops, of: Loop, phi: Inst) -> Option<Counter> {
    let body = &*unit.body;
    let side =
        |inside| body.incoming(phi).find(|&(_, source)| loops.contains(of, source) == inside).map(|(value, _)| value);
    let (start, next) = (side(false)?, side(true).filter(|_| body.incoming(phi).count() == 2)?);
    let (Op::Binary(BinaryOp::Add), &[previous, step]) = body.definition(next)? else { return None };
    (previous == phi && unit.cx.bits(step).is_some()).then_some(Counter { phi, start, step, next: next.as_inst()? })
}

fn merge_counters(unit: &mut FunctionUnit<'_>, loops: &Loops, of: Loop) {
    let counters: Vec<Counter> =
        unit.body.phis(loops.header(of)).filter_map(|phi| counter(unit, loops, of, phi)).collect();
    let FunctionUnit { cx, body, facts, .. } = unit;
    let mut leaders: Vec<&Counter> = Vec::new();
    for follower in &counters {
        let lead = |leader: &&Counter| {
            if leader.start == follower.start {
                Some(0)
            } else {
                Some(cx.bits(follower.start)?.wrapping_sub(cx.bits(leader.start)?))
            }
        };
        let in_step = leaders
            .iter()
            .filter(|leader| leader.step == follower.step)
            .find_map(|leader| Some((leader.phi, lead(leader)?)));
        let Some((leader, lead)) = in_step else {
            leaders.push(follower);
            continue;
        };
        let (cursor, lead) = (body.after_phis(loops.header(of)), (lead != 0).then(|| cx.scalar(body[leader].ty, lead)));
        let mut build = Builder { cx, location: body.location(follower.next), body, cursor };
        let value = lead.map_or(leader.into(), |lead| build.binary(BinaryOp::Add, leader.into(), lead.into()));
        body.replace(follower.phi, value);
        remove_dead(cx, facts, body, &mut vec![follower.next]);
    }
}

fn replace_final_values(unit: &mut FunctionUnit<'_>, loops: &Loops, of: Loop, rehearsal: &mut Rehearsal) {
    let body = &*unit.body;
    let is_outside = |&site: &Use| !loops.contains(of, body.block_of(site.user));
    let counters = body.phis(loops.header(of)).filter_map(|phi| counter(unit, loops, of, phi));
    let sites: Vec<Use> = counters
        .flat_map(|counter| [counter.phi, counter.next])
        .flat_map(|inst| body.uses(inst))
        .filter(is_outside)
        .collect();
    if sites.is_empty() {
        return;
    }
    let budget = Budget { rounds: limits::UNROLLED_ROUNDS, size: 16 * i64::from(limits::UNROLLED_ROUNDS) };
    let values: Vec<Value> = sites.iter().map(|site| body.operands(site.user)[site.index]).collect();
    let last = rehearsal.final_values(unit, loops, of, budget, &values);
    for (site, value) in sites.into_iter().zip(last).filter(|(_, value)| value.is_const()) {
        unit.body.set_operand(site.user, site.index, value);
    }
}
