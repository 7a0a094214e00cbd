//! Inductive range check elimination: the rounds in which a counter is certain to be in range run without the check.
//!
//! ```text
//! for (i = 0; i < n; i++)              for (i = 0; i != min(n, size); i++) use(i);
//!   if (i < size) use(i);      =>      for (; i < n; i++) if (i < size) use(i);
//! ```
//!
//! The loop's own test is just one more such check. The first loop makes none of them, and the original does the rest.

use dxil_analysis::{Counter, FunctionUnit, Group, Induction, Pass, Run, Test};
use dxil_ir::{BinaryOp, Block, Const, Emit, InstData, Op, Predicate, Type, Value};

use super::agenda::{Needs, Site, reshape_loops};
use super::closed::can_close;
use super::copy::Copier;
use super::formulas::{counts_up, successes};
use super::shape::entry_and_latch;
use crate::edit::{at_end, brought_by, insts_of};
use crate::flow::{minds_lanes, move_loop_hint};

pub(crate) static IRCE: Pass = Pass {
    name: "irce",
    group: Group::Catalogue,
    summary: "Splits off the rounds of a loop in which its range checks are certain to pass",
    options: &[],
    run: Run::Function(|unit| {
        let mut copier = Copier::default();
        reshape_loops(unit, Needs::all(), plan, |unit, agenda, site, plan| {
            agenda.fold_later(&split(unit, &mut copier, site, plan));
        });
    }),
};

/// The most instructions that a loop may have and be copied.
const LARGEST_LOOP: usize = 200;

struct Plan {
    /// One that steps by one.
    counter: Counter,
    checks: Vec<Test>,
    latch: Block,
}

fn plan(unit: &FunctionUnit<'_>, induction: Induction<'_>) -> Option<Plan> {
    let Induction { cx, body, loops, nest, .. } = induction;
    let (blocks, [_, latch]) = (loops.blocks(nest), entry_and_latch(induction)?);
    let mut counters = body.phis(blocks[0]).filter_map(|phi| induction.counter(phi));
    let counter = counters.find(|counter| counter.step.as_number() == Some(1))?;
    let passing = |test: Test| {
        let is_check = |test: &Test| {
            counts_up(test)
                && test.start.ty() == counter.step.ty()
                && loops.contains(nest, test.target)
                && test.successes() != Some(0)
        };
        [test.clone(), test.inverse()].into_iter().find(is_check)
    };
    let checks: Vec<Test> = blocks.iter().filter_map(|&block| passing(induction.test(block)?)).collect();
    let pays = checks.len() > 1 && checks.iter().any(|check| !loops.contains(nest, check.otherwise));
    // Lanes may change over to the second loop in different rounds.
    let can_split = || {
        insts_of(body, blocks).count() <= LARGEST_LOOP && !minds_lanes(unit, blocks) && can_close(cx, body, loops, nest)
    };
    (pays && can_split()).then_some(Plan { counter, checks, latch })
}

/// Gives the blocks of the first loop, whose checks have constant conditions.
fn split(unit: &mut FunctionUnit<'_>, copier: &mut Copier, site: &Site, plan: Plan) -> Vec<Block> {
    let (Plan { counter, checks, latch }, header, before) = (plan, site.header(), site.preheader(unit.body));
    let copy = copier.alternative(unit, site);

    let mut out = at_end(unit, before);
    let counts: Vec<Value> = checks.iter().map(|check| successes(&mut out, check)).collect();
    let fewest = counts.into_iter().reduce(|a, b| {
        let is_less = out.compare(Predicate::Ult, a, b);
        out.select(is_less, a, b)
    });
    let stop = out.binary(BinaryOp::Add, counter.start, fewest.expect("there are checks"));
    let has_rounds = out.compare(Predicate::Ne, counter.start, stop);

    let (body, two_way) = (&mut *unit.body, InstData::new(Op::CondBr, Type::VOID));
    body.rewrite(body.terminator(before), two_way, &[has_rounds, copy.entry.into(), header.into()]);
    for check in &checks {
        let holds = body.operands(body.terminator(check.block))[1] == check.target;
        body.set_operand(body.terminator(copy.block(check.block)), 0, Const::bool(holds).into());
    }
    let last = copy.block(latch);
    let again = body.split_edge(last, copy.blocks[0]);
    for phi in body.phis(header).collect::<Vec<_>>() {
        body.add_incoming(phi, copy.cloner.get(brought_by(body, phi, latch)), again);
    }
    let goes_on = at_end(unit, again).compare(Predicate::Ne, copy.cloner.get(counter.next), stop);
    unit.body.rewrite(unit.body.terminator(again), two_way, &[goes_on, copy.blocks[0].into(), header.into()]);
    move_loop_hint(unit.cx, unit.body, &[last], again);
    copy.blocks
}
