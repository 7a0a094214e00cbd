//! The regular form of a loop: one way in, from a block that goes nowhere else; one way back; and exits that only
//! the loop leads to.
//!
//! ```text
//! a:  br i1 %c, label %loop, label %b           a:  br i1 %c, label %before, label %b
//! b:  br label %loop                     =>     b:  br label %before
//!                                          before:  br label %loop
//! ```

use dxil_analysis::{FunctionUnit, Group, Induction, Loop, Loops, Pass, Run};
use dxil_ir::{Block, Body, Context};

use crate::edit::{distinct, sole};
use crate::flow::{gather_edges, move_loop_hint, remove_unreachable};

pub(crate) static LOOP_SIMPLIFY: Pass = Pass {
    name: "loop-simplify",
    group: Group::Optimize,
    summary: "Gives each loop a preheader, a single latch and exit blocks of its own",
    options: &[],
    run: Run::Function(regularize),
};

/// The sources of the one edge into a loop and of the one edge back.
pub(super) fn entry_and_latch(Induction { body, loops, nest, .. }: Induction<'_>) -> Option<[Block; 2]> {
    Some([sole(loops.entries(body, nest))?, sole(loops.latches(body, nest))?])
}

/// The loop's preheader, which is made if need be, unless that takes a phi that DXIL forbids.
pub(super) fn give_preheader(cx: &Context, body: &mut Body, loops: &Loops, of: Loop) -> Option<Block> {
    match distinct(loops.entries(body, of))[..] {
        [entry] if body.jump_target(entry).is_some() => Some(entry),
        ref entries => gather_edges(cx, body, entries, loops.header(of)),
    }
}

pub(super) fn regularize(unit: &mut FunctionUnit<'_>) {
    remove_unreachable(unit);
    let FunctionUnit { cx, body, analyses, .. } = unit;
    let loops = analyses.loops(body);
    for each in loops.all() {
        give_preheader(cx, body, &loops, each);
        let (header, latches) = (loops.header(each), distinct(loops.latches(body, each)));
        if let Some(latch) = (latches.len() > 1).then(|| gather_edges(cx, body, &latches, header)).flatten() {
            move_loop_hint(cx, body, &latches, latch);
        }
    }
    let loops = analyses.loops(body);
    for each in loops.all() {
        for exit in distinct(loops.exits(body, each).map(|(_, target)| target)) {
            let inside = distinct(body.predecessors(exit).filter(|&source| loops.contains(each, source)));
            let is_back_edge = loops.headed_by(exit).is_some_and(|outer| loops.contains(outer, loops.header(each)));
            if body.predecessors(exit).any(|source| inside.binary_search(&source).is_err())
                && let Some(middle) = gather_edges(cx, body, &inside, exit).filter(|_| is_back_edge)
            {
                move_loop_hint(cx, body, &inside, middle);
            }
        }
    }
}
