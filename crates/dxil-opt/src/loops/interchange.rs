//! Interchange: two nested loops trade places, so that the inner one walks along memory.
//!
//! ```text
//! for (x = 0; x < 8; x++)                        for (y = 0; y < 4; y++)
//!   for (y = 0; y < 4; y++)              =>        for (x = 0; x < 8; x++)
//!     sum += tile[8 * y + x];                        sum += tile[8 * y + x];
//! ```
//!
//! No block moves: each loop gets the other's counter. The rounds have to form a rectangle, and all that passes from
//! one to the next has to be a sum, or memory that is touched in the same order either way.

use std::cmp::Ordering;

use dxil_analysis::{
    Dependences, Direction, Evolution, FunctionUnit, Group, Induction, Loop, MemoryAccess, Pass, Run, Test,
};
use dxil_ir::{BinaryOp, Block, Builder, Cursor, Emit, Inst, InstData, Op, Value};

use super::agenda::{Needs, Site, reshape_loops};
use super::formulas::compute;
use super::shape::entry_and_latch;
use crate::edit::{at_end, insts_of, remove_dead, sole};
use crate::floats::FloatMode;
use crate::flow::depends_on_lanes;
use crate::hints::loop_hint;

pub(crate) static INTERCHANGE: Pass = Pass {
    name: "loop-interchange",
    group: Group::Catalogue,
    summary: "Swaps two nested loops if the inner one then takes smaller steps through memory",
    options: &[],
    run: Run::Function(|unit| {
        reshape_loops(unit, Needs::empty(), nest, |unit, _, site, nest| interchange(unit, site, nest))
    }),
};

/// Each pair of accesses is compared.
pub(super) const MOST_ACCESSES: usize = 64;

/// One of the two loops.
struct Level {
    header: Block,
    entry: Block,
    latch: Block,
    counter: Inst,
    start: Evolution,
    test: Test,
    /// How far the tested value is ahead of the counter.
    lead: i64,
}

impl Level {
    fn of(induction: Induction<'_>) -> Option<Self> {
        let (header, [entry, latch]) = (induction.loops.header(induction.nest), entry_and_latch(induction)?);
        let test = induction.exit_test().filter(|test| [header, latch].contains(&test.block))?;
        let tested = induction.sum(test.value)?;
        let lead = |phi: Inst| Some((phi, tested.plus(-1, &induction.sum(phi.into())?).as_number()?));
        let (counter, lead) = induction.body.phis(header).find_map(lead)?;
        Some(Self { header, entry, latch, counter, start: induction.line(counter.into())?[0].clone(), test, lead })
    }

    fn tests_first(&self) -> bool {
        self.test.block != self.latch
    }
}

struct Nest {
    outer: Level,
    inner: Level,
    /// The code of the outer loop alone, which moves into the inner one.
    frame: Vec<Inst>,
}

fn nest(unit: &FunctionUnit<'_>, inside: Induction<'_>) -> Option<Nest> {
    let Induction { cx, body, loops, .. } = inside;
    let around = Induction { nest: loops.parent(inside.nest)?, ..inside };
    // Two inner loops rule it out, which is quick to see.
    let is_other_header = |&block: &Block| {
        block != loops.header(around.nest) && !loops.contains(inside.nest, block) && loops.headed_by(block).is_some()
    };
    if loops.blocks(around.nest).iter().any(is_other_header) {
        return None;
    }
    let (outer, inner) = (Level::of(around)?, Level::of(inside)?);
    let is_work = |&inst: &Inst| body[inst].op != Op::Phi && !body[inst].op.is_terminator();
    let own: Vec<Block> =
        loops.blocks(around.nest).iter().copied().filter(|&block| !loops.contains(inside.nest, block)).collect();
    let frame: Vec<Inst> = insts_of(body, &own).filter(is_work).collect();
    let is_perfect = own.iter().all(|&block| {
        (block == outer.test.block || body.jump_target(block).is_some())
            && (block == outer.header || body.phis(block).next().is_none())
    });
    // A header that tests runs once more than the rest, and so will the frame.
    let tested = body.insts(inner.header).filter(is_work).filter(|_| inner.tests_first());
    let is_rectangle = around.is_invariant(&inner.start)
        && around.is_invariant(&inner.test.limit)
        && outer.tests_first() == inner.tests_first()
        // An inner loop that never ran must not come to count for ever.
        && (!outer.tests_first() || outer.test.successes() > Some(0) || inner.test.successes().is_some());
    let fits = is_perfect
        && is_rectangle
        && loop_hint(cx, body, loops, around.nest) == loop_hint(cx, body, loops, inside.nest)
        && frame.iter().copied().chain(tested).all(|inst| unit.effects(inst).can_speculate())
        && !depends_on_lanes(unit, loops.blocks(inside.nest))
        && only_sums_pass_on(unit, [around, inside], &outer, &inner)
        && memory_gains(Dependences { induction: around, facts: unit.facts }, inside.nest);
    fits.then_some(Nest { outer, inner, frame })
}

/// Whether each phi but the counters gathers a total that is the same in any order, and nothing else leaves a loop.
fn only_sums_pass_on(
    unit: &FunctionUnit<'_>,
    [around, inside]: [Induction<'_>; 2],
    outer: &Level,
    inner: &Level,
) -> bool {
    let body = &*unit.body;
    let sum = |total: Inst| {
        let users_in =
            |inst: Inst, within: Induction<'_>| sole(body.users(inst).filter(|&user| !within.is_outside(user.into())));
        let row = users_in(total, around).filter(|&row| body.phis(inner.header).any(|phi| phi == row))?;
        let more = users_in(row, inside).filter(|&more| users_in(more, inside) == Some(row))?;
        let Op::Binary(op) = body[more].op else { return None };
        let may_regroup = !op.is_float() || FloatMode::of(unit).is_relaxed(unit.cx, &body[more]);
        let (handed_on, result) = if inner.tests_first() { (row, total) } else { (more, more) };
        let parts = [total, row, more];
        let is_private = |part: Inst| {
            body.users(part).all(|user| parts.contains(&user) || (part == result && around.is_outside(user.into())))
        };
        let is_cycle = body.incoming_from(total, outer.latch)? == handed_on
            && body.incoming_from(row, inner.entry)? == total
            && body.incoming_from(row, inner.latch)? == more;
        (op.is_commutative() && may_regroup && is_cycle && parts.into_iter().all(is_private)).then_some(parts)
    };
    let totals = body.phis(outer.header).filter(|&phi| phi != outer.counter);
    let Some(sums) = totals.map(sum).collect::<Option<Vec<_>>>() else { return false };
    let stays_home = |inst: Inst| {
        let home = if inside.is_outside(inst.into()) { around } else { inside };
        sums.as_flattened().contains(&inst) || body.users(inst).all(|user| !home.is_outside(user.into()))
    };
    body.phis(inner.header).count() == 1 + sums.len()
        && insts_of(body, around.loops.blocks(around.nest)).all(stays_home)
}

/// Whether more accesses would take shorter steps than longer ones, and none would overtake another.
fn memory_gains(dependences: Dependences<'_>, inner: Loop) -> bool {
    let (accesses, outer) = (dependences.accesses(), dependences.induction.nest);
    let gain = |access: &MemoryAccess| {
        let strides = |of: Loop| {
            let subscripts = access.element.iter().flat_map(|element| element.subscripts.iter().rev());
            subscripts.map(move |subscript| subscript.step(of).as_number().map_or(u64::MAX, i64::unsigned_abs))
        };
        let moves_in_both = [inner, outer].into_iter().all(|of| strides(of).any(|stride| stride != 0));
        (if moves_in_both { strides(inner).cmp(strides(outer)) } else { Ordering::Equal }) as i32
    };
    let overtaking = [(outer, Direction::Earlier), (inner, Direction::Later)];
    accesses.len() <= MOST_ACCESSES
        && accesses.iter().map(gain).sum::<i32>() > 0
        && accesses
            .iter()
            .all(|a| !a.effects.volatile && accesses.iter().all(|b| !dependences.may_conflict(a, b, &overtaking)))
}

fn interchange(unit: &mut FunctionUnit<'_>, Site { loops, of, .. }: &Site, Nest { outer, inner, frame }: Nest) {
    let mut suspects: Vec<Inst> = insts_of(unit.body, loops.blocks(loops.parent(*of).expect("it is nested"))).collect();
    let start = unit.body.after_phis(inner.header);
    frame.into_iter().for_each(|inst| unit.body.move_inst(inst, start));
    for (place, role) in [(&outer, &inner), (&inner, &outer)] {
        let [start, limit] = [&role.start, &role.test.limit].map(|sum| compute(&mut at_end(unit, outer.entry), sum));
        let counter = count(unit, place, role, start, limit);
        unit.body.replace(role.counter, counter.into());
    }
    remove_dead(unit.cx, unit.facts, unit.body, &mut suspects);
}

/// Makes the loop `place` count as `role` did, and gives its new counter.
fn count(
    FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>,
    place: &Level,
    role: &Level,
    start: Value,
    limit: Value,
) -> Inst {
    let (ty, branch, back) = (body[role.counter].ty, body.terminator(place.test.block), body.terminator(place.latch));
    let counter = body.insert(body.start_of(place.header), InstData::new(Op::Phi, ty), &[]);
    let [step, lead] = [role.test.step, role.lead].map(|number| Value::from(cx.scalar(ty, number as u64)));
    let mut build = Builder::before(cx, body, back);
    let next = build.binary(BinaryOp::Add, counter.into(), step);
    build.cursor = Cursor::Before(branch);
    let tested = match role.lead {
        0 => counter.into(),
        _ if lead == step && branch == back => next,
        _ => build.binary(BinaryOp::Add, counter.into(), lead),
    };
    let goes_on = build.compare(role.test.predicate, tested, limit);
    body.push_operands(counter, &[start, place.entry.into(), next, place.latch.into()]);
    body.rewrite(branch, body[branch], &[goes_on, place.test.target.into(), place.test.otherwise.into()]);
    counter
}
