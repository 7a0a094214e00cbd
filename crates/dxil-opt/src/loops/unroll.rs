//! Unrolling loops whose rounds can be counted ahead of time.
//!
//! ```text
//! loop:
//!   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
//!   call void @use(i32 %i)                                  call void @use(i32 0)
//!   %next = add i32 %i, 1                           =>      call void @use(i32 1)
//!   %again = icmp ult i32 %next, 2
//!   br i1 %again, label %loop, label %done
//! ```
//!
//! Each round is folded as it is copied, so code that a round does not reach is never made. The lanes that run a copy
//! are those that would have run that round.

use dxil_analysis::{FunctionUnit, Group, Induction, Loop, Loops, OptionKind, Pass, PassOption, Run};
use dxil_ir::handle::EntitySet;
use dxil_ir::{Block, Body, Builder, Cloner, Cursor, Edge, Emit, Inst, InstData, Op, Value, limits};
use dxil_shader::{DxCall, Effect, Lanes};

use super::closed::{can_close, close_loops};
use super::rehearsal::{Budget, Rehearsal};
use crate::edit::{brought_by, defined, insts_of, list_copied_edge};
use crate::flow::{self, depends_on_lanes, remove_unreachable};
use crate::hints::{LoopHint, loop_hint, set_loop_node};
use crate::simplify::{Powers, Simplifier, sweep};

const THRESHOLD: PassOption = PassOption {
    name: "Threshold",
    kind: OptionKind::Int(150),
    summary: "The most instructions that a loop without a hint may unroll to",
};
const THRESHOLD_ALIAS: PassOption =
    PassOption { name: "unroll-threshold", summary: "The same as Threshold", ..THRESHOLD };
const HINTED_THRESHOLD: PassOption = PassOption {
    name: "pragma-unroll-threshold",
    kind: OptionKind::Int(limits::UNROLLED_SIZE as i64),
    summary: "The most instructions that an [unroll] loop may unroll to",
};

pub(crate) static UNROLL: Pass = Pass {
    name: "loop-unroll",
    group: Group::Optimize,
    summary: "Fully unrolls small loops and [unroll] loops whose rounds can be counted",
    options: &[
        THRESHOLD,
        THRESHOLD_ALIAS,
        HINTED_THRESHOLD,
        PassOption::ignored("Count"),
        PassOption::ignored("AllowPartial"),
        PassOption::ignored("Runtime"),
        PassOption::ignored("unroll-percent-dynamic-cost-saved-threshold"),
        PassOption::ignored("unroll-dynamic-cost-savings-discount"),
        PassOption::ignored("unroll-max-iteration-count-to-analyze"),
        PassOption::ignored("unroll-count"),
        PassOption::ignored("unroll-allow-partial"),
        PassOption::ignored("unroll-runtime"),
        PassOption::ignored("StructurizeLoopExits"),
    ],
    run: Run::Function(unroll_for_speed),
};

/// Which loops to unroll, and how to go on from there.
#[derive(Clone, Copy)]
pub(crate) struct Policy {
    /// The most instructions that a loop without a hint may unroll to.
    pub plain: i64,
    /// The same with `[unroll]`.
    pub hinted: i64,
    /// The loops that count as hinted, though they are not.
    pub needed: NeededLoops,
    /// Folds what has become constant, which may count the rounds of a loop around or inside those unrolled.
    pub settle: fn(&mut FunctionUnit<'_>),
}

/// Finds the loops that have to be unrolled for the code to be legal.
pub type NeededLoops = fn(&FunctionUnit<'_>, &Loops) -> Vec<Loop>;

/// How often loops are chosen anew. Each time frees one more level of a nest.
const MOST_TURNS: u32 = 256;

fn unroll_for_speed(unit: &mut FunctionUnit<'_>) {
    let plain = unit.options.int_by_any_name(&[&THRESHOLD, &THRESHOLD_ALIAS]);
    let settle = |unit: &mut FunctionUnit<'_>| {
        flow::tidy(unit);
        crate::memory::sroa(unit);
        sweep(unit, Powers::all() - Powers::ABSORB - Powers::HOIST);
    };
    unroll_loops(
        unit,
        Policy { plain, hinted: unit.options.int(&HINTED_THRESHOLD), needed: |_, _| Vec::new(), settle },
    );
}

pub(crate) fn unroll_loops(unit: &mut FunctionUnit<'_>, policy: Policy) {
    let (mut rehearsal, mut cloner) = (Rehearsal::default(), Cloner::default());
    for _ in 0..MOST_TURNS {
        remove_unreachable(unit);
        let loops = unit.analyses.loops(unit.body);
        let chosen = choose(unit, &loops, policy, &mut rehearsal);
        if chosen.is_empty() {
            return;
        }
        close_loops(unit, chosen.iter().map(|&(each, _)| each));
        chosen.iter().for_each(|&(each, rounds)| unroll(unit, &loops, each, rounds, &mut cloner));
        (policy.settle)(unit);
    }
}

/// The loops to unroll now, none inside another, with their rounds.
fn choose(unit: &mut FunctionUnit<'_>, loops: &Loops, policy: Policy, rehearsal: &mut Rehearsal) -> Vec<(Loop, u32)> {
    let (mut chosen, mut taken, mut waiting) = (Vec::new(), EntitySet::new(), EntitySet::new());
    let (mut needed, mut room) = (EntitySet::new(), unit.room() as i64);
    needed.extend((policy.needed)(unit, loops));
    for each in loops.all().filter(|_| loops.is_reducible()) {
        let hint = loop_hint(unit.cx, unit.body, loops, each).or(needed.contains(each).then_some(LoopHint::Unroll));
        rehearsal.is_thorough = hint.is_some();
        // The phis that would close this loop go with the header that they stand in, so it has to wait its turn.
        let enters_chosen = |(_, target)| loops.headed_by(target).is_some_and(|next| taken.contains(next));
        let size = match hint {
            _ if waiting.contains(each) || loops.exits(unit.body, each).any(enters_chosen) => continue,
            Some(LoopHint::Keep) => continue,
            Some(LoopHint::Unroll) => policy.hinted.min(room),
            None => policy.plain.min(room),
        };
        let is_pointless = hint.is_none() && has_barrier(unit, loops, each);
        let budget = Budget {
            rounds: if is_pointless { 1 } else { size.clamp(0, limits::UNROLLED_ROUNDS.into()) as u32 },
            size,
        };
        let counted = hint.and_then(|_| counted_rounds(unit, loops, each, budget));
        let Some(rounds) = counted.or_else(|| rehearsal.rounds(unit, loops, each, budget)) else { continue };
        if can_copy(unit, loops, each)
            && (hint.is_some() || !has_inner_lanes(unit, loops, each))
            && !may_strand_lanes(unit, loops, each)
            && can_close(unit.cx, unit.body, loops, each)
        {
            room -= size.min(insts_of(unit.body, loops.blocks(each)).count() as i64 * i64::from(rounds));
            chosen.push((each, rounds));
            taken.insert(each);
            waiting.extend(loops.around(loops.header(each)));
        }
    }
    chosen
}

/// The rounds of a plain counting loop that fits the budget even if nothing folds. It needs no rehearsal.
fn counted_rounds(unit: &mut FunctionUnit<'_>, loops: &Loops, of: Loop, budget: Budget) -> Option<u32> {
    let (cx, body, dominators) = (&*unit.cx, &*unit.body, &*unit.analyses.dominators(unit.body));
    let test = Induction { cx, body, dominators, loops, nest: of }.exit_test()?;
    let rounds = u32::try_from(test.successes()?).ok()?.checked_add(1).filter(|&rounds| rounds <= budget.rounds)?;
    let size = insts_of(body, loops.blocks(of)).count() as i64;
    // Only a test of constants folds in the copies.
    (test.limit.as_number().is_some() && size * i64::from(rounds) <= budget.size).then_some(rounds)
}

/// Whether constants decide when a loop ends, within the limits on unrolling.
pub fn is_countable(unit: &mut FunctionUnit<'_>, loops: &Loops, of: Loop) -> bool {
    let budget = Budget { rounds: limits::UNROLLED_ROUNDS, size: i64::MAX };
    let mut rehearsal = Rehearsal::default();
    (rehearsal.is_thorough, rehearsal.trusts_guards) = (true, true);
    rehearsal.rounds(unit, loops, of, budget).is_some()
}

/// Waiting for the group dwarfs what a round's branch costs, so such a loop gains nothing.
fn has_barrier(unit: &FunctionUnit<'_>, loops: &Loops, of: Loop) -> bool {
    let mut calls = insts_of(unit.body, loops.blocks(of)).filter_map(|inst| DxCall::of(unit.cx, unit.body, inst));
    calls.any(|call| call.op.info().effect == Effect::Synchronizes)
}

/// Some operations of a whole group must stand only once.
fn can_copy(unit: &FunctionUnit<'_>, loops: &Loops, of: Loop) -> bool {
    let of_group = insts_of(unit.body, loops.blocks(of)).filter(|&inst| unit.effects(inst).lanes == Lanes::Group);
    of_group
        .filter_map(|inst| DxCall::of(unit.cx, unit.body, inst))
        .all(|it| it.op.info().effect == Effect::Synchronizes)
}

/// Whether lanes matter in a loop inside this one. Folding a branch of its copy could take such an operation out of
/// that loop, so that is left to a sweep, which knows when it is safe.
fn has_inner_lanes(unit: &FunctionUnit<'_>, loops: &Loops, of: Loop) -> bool {
    loops.blocks(of).iter().any(|&block| loops.of(block) != Some(of) && depends_on_lanes(unit, &[block]))
}

/// Whether the loop has an exit from one around it in which lanes matter. Folding may leave only that exit to some
/// block, which is then outside that loop, where the lanes of different rounds run together.
fn may_strand_lanes(unit: &FunctionUnit<'_>, loops: &Loops, of: Loop) -> bool {
    let body = &*unit.body;
    let is_left = |&outer: &Loop| loops.exits(body, of).any(|(_, target)| !loops.contains(outer, target));
    let outermost = loops.around(loops.header(of)).skip(1).take_while(is_left).last();
    outermost.is_some_and(|outermost| depends_on_lanes(unit, loops.blocks(outermost)))
}

/// An edge into the next round, with the values that it gives the header's phis.
struct Arrival {
    source: Block,
    values: Vec<Value>,
}

fn unroll(unit: &mut FunctionUnit<'_>, loops: &Loops, of: Loop, rounds: u32, cloner: &mut Cloner) {
    let (header, blocks) = (loops.header(of), loops.blocks(of));
    let phis: Vec<Inst> = unit.body.phis(header).collect();
    let values_from = |body: &Body, source| phis.iter().map(|&phi| brought_by(body, phi, source)).collect::<Vec<_>>();
    let mut arrivals: Vec<Arrival> =
        loops.entries(unit.body, of).map(|source| Arrival { source, values: values_from(unit.body, source) }).collect();
    arrivals.iter().for_each(|arrival| unit.body.remove_incoming(header, arrival.source));
    for latch in loops.latches(unit.body, of).collect::<Vec<_>>() {
        set_loop_node(unit.cx, unit.body, unit.body.terminator(latch), None);
    }

    let size: usize = blocks.iter().map(|&block| unit.body.insts_with_debug(block).count()).sum();
    let expected = (size * rounds as usize).min(limits::UNROLLED_SIZE as usize);
    unit.body.reserve(expected, expected * 3);
    cloner.keep_branches(has_inner_lanes(unit, loops, of));
    let mut last = *blocks.last().expect("a loop has a header");
    let mut out = Simplifier::for_new_code(unit, Cursor::End(header));
    for _ in 0..rounds {
        if arrivals.is_empty() {
            break;
        }
        let start = out.builder().body.insert_block_after(last);
        enter_round(out.builder(), header, &phis, &arrivals, start, cloner);
        out.move_to_end(start);
        last = cloner.clone_region(None, blocks, &mut out);

        let body = &mut *out.builder().body;
        arrivals.clear();
        for &edge @ Edge { original, source, target } in cloner.edges() {
            if target == header {
                arrivals.push(Arrival {
                    source,
                    values: values_from(body, original).into_iter().map(|value| cloner.get(value)).collect(),
                });
                continue;
            }
            list_copied_edge(body, cloner, edge);
        }
    }
    // There are only any if branches were kept. Until those are folded, the loop seems to go on.
    for Arrival { source, values } in arrivals {
        phis.iter().zip(values).for_each(|(&phi, value)| unit.body.add_incoming(phi, value, source));
    }
    cloner.forget(unit.body, blocks);
}

/// Sends the arrivals to `start`, and says what the header's phis are there.
fn enter_round(
    Builder { cx, body, .. }: &mut Builder<'_>,
    header: Block,
    phis: &[Inst],
    arrivals: &[Arrival],
    start: Block,
    cloner: &mut Cloner,
) {
    for arrival in arrivals {
        body.replace_operand(body.terminator(arrival.source), header.into(), start.into());
    }
    for (position, &phi) in phis.iter().enumerate() {
        let first = arrivals[0].values[position];
        let value = if arrivals.iter().all(|arrival| arrival.values[position] == first) {
            first
        } else {
            let edges: Vec<Value> =
                arrivals.iter().flat_map(|arrival| [arrival.values[position], arrival.source.into()]).collect();
            body.insert(Cursor::End(start), InstData::new(Op::Phi, body[phi].ty), &edges).into()
        };
        cloner.set(phi, defined(cx, value));
    }
}
