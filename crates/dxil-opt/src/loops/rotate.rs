//! Turning `while (test) body` into `if (test) do body while (test)`, which saves a jump in every round.
//!
//! ```text
//! before:  br label %test                              before:  br i1 %first, label %body, label %done
//! test:    br i1 %again, label %body, label %done  =>  body:    ...
//! body:    ...  br label %test                                  br i1 %again, label %body, label %done
//! ```

use dxil_analysis::{FunctionUnit, Group, Loop, Loops, OptionKind, Pass, PassOption, Run};
use dxil_ir::{Block, Builder, Cloner, Op};

use super::shape::regularize;
use crate::edit::list_copied_edge;
use crate::flow::{depends_on_lanes, move_loop_hint};
use crate::ssa::{can_have_twin, enter_twin, join_twins};

const MAX_HEADER_SIZE: PassOption = PassOption {
    name: "MaxHeaderSize",
    kind: OptionKind::Int(16),
    summary: "The most instructions that the copied test may have",
};
const MAX_HEADER_SIZE_ALIAS: PassOption =
    PassOption { name: "rotation-max-header-size", summary: "The same as MaxHeaderSize", ..MAX_HEADER_SIZE };

pub(crate) static ROTATE: Pass = Pass {
    name: "loop-rotate",
    group: Group::Optimize,
    summary: "Moves a loop's test from its top to its bottom",
    options: &[MAX_HEADER_SIZE, MAX_HEADER_SIZE_ALIAS],
    run: Run::Function(rotate_loops),
};

fn rotate_loops(unit: &mut FunctionUnit<'_>) {
    let limit = unit.options.int_by_any_name(&[&MAX_HEADER_SIZE, &MAX_HEADER_SIZE_ALIAS]);
    let loops = unit.analyses.loops(unit.body);
    if !loops.all().any(|each| tests_at_top(unit, &loops, each, limit)) {
        return;
    }
    regularize(unit);
    let (dominators, loops) = (unit.analyses.dominators(unit.body), unit.analyses.loops(unit.body));
    let chosen: Vec<_> = loops
        .all()
        .filter(|&each| tests_at_top(unit, &loops, each, limit))
        .filter_map(|each| ends(unit, &loops, each))
        .collect();
    let (FunctionUnit { cx, body, .. }, mut cloner) = (unit, Cloner::default());
    cloner.keep_branches(true);
    // The preheader runs the first test itself. The old header is then the last block of a round.
    for (before, header, latch) in chosen {
        enter_twin(cx, body, &mut cloner, header, before);
        body.remove(body.terminator(before));
        cloner.clone_region(None, &[header], &mut Builder::at_end(cx, body, before));
        cloner.edges().iter().for_each(|&edge| list_copied_edge(body, &cloner, edge));
        move_loop_hint(cx, body, &[latch], header);
        join_twins(cx, body, &dominators, &mut cloner, [header, before]);
    }
}

fn tests_at_top(unit: &FunctionUnit<'_>, loops: &Loops, of: Loop, limit: i64) -> bool {
    let (body, header) = (&*unit.body, loops.header(of));
    let leaves = |block| body.successors(block).any(|target| !loops.contains(of, target));
    body[body.terminator(header)].op == Op::CondBr
        && leaves(header)
        && !loops.latches(body, of).any(leaves)
        && body.successors(header).all(|target| loops.headed_by(target).is_none())
        && body.insts(header).filter(|&inst| body[inst].op != Op::Phi).count() as i64 <= limit
        && !depends_on_lanes(unit, &[header])
        && can_have_twin(unit.cx, body, header)
}

/// The preheader, header and latch of a loop in regular form.
fn ends(unit: &FunctionUnit<'_>, loops: &Loops, of: Loop) -> Option<(Block, Block, Block)> {
    let (body, header) = (&*unit.body, loops.header(of));
    let before = loops
        .entries(body, of)
        .next()
        .filter(|&before| body.jump_target(before).is_some() && body.predecessors(header).count() == 2)?;
    Some((before, header, loops.latches(body, of).next()?))
}
