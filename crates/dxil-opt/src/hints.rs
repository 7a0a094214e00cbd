//! HLSL's `[branch]`, `[flatten]`, `[loop]` and `[unroll]`, which are attached to terminators.

use dxil_analysis::{Loop, Loops};
use dxil_ir::{Body, Context, Inst, InstData, Meta};

const BRANCH_HINTS: &str = "dx.controlflow.hints";
const LOOP_HINTS: &str = "llvm.loop";

// DXIL's numbers for the attributes of a branch.
const BRANCH: u64 = 1;
const FLATTEN: u64 = 2;
const FORCE_CASE: u64 = 5;
const CALL: u64 = 6;

/// What the source asks of a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BranchHint {
    /// `[branch]`, `[forcecase]` or `[call]`: it stays a branch.
    Keep,
    /// `[flatten]`.
    Flatten,
}

/// What the source asks of a loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LoopHint {
    /// `[loop]`.
    Keep,
    /// `[unroll]`, with or without a count.
    Unroll,
}

fn attached(cx: &Context, body: &Body, inst: Inst, kind: &str) -> Option<Meta> {
    let extras = body[inst].extras;
    (extras != dxil_ir::Extras::NONE).then(|| cx.extras.attachment(extras, cx.metadata.find_attachment_kind(kind)?))?
}

fn entries(cx: &Context, node: Meta) -> impl Iterator<Item = Meta> + '_ {
    cx.metadata.as_tuple(node).into_iter().flatten().flatten().copied()
}

pub(crate) fn branch_hint(cx: &Context, body: &Body, terminator: Inst) -> Option<BranchHint> {
    entries(cx, attached(cx, body, terminator, BRANCH_HINTS)?).find_map(|entry| {
        match cx.bits(cx.metadata.as_const(entry)?)? {
            BRANCH | FORCE_CASE | CALL => Some(BranchHint::Keep),
            FLATTEN => Some(BranchHint::Flatten),
            _ => None,
        }
    })
}

pub(crate) fn loop_hint(cx: &Context, body: &Body, loops: &Loops, of: Loop) -> Option<LoopHint> {
    let node = loops.latches(body, of).find_map(|latch| loop_node(cx, body, body.terminator(latch)))?;
    entries(cx, node).find_map(|entry| match cx.metadata.as_str(entries(cx, entry).next()?)? {
        "llvm.loop.unroll.disable" => Some(LoopHint::Keep),
        "llvm.loop.unroll.full" | "llvm.loop.unroll.count" => Some(LoopHint::Unroll),
        _ => None,
    })
}

/// The `n` of `[unroll(n)]`.
pub(crate) fn unroll_count(cx: &Context, node: Meta) -> Option<u64> {
    entries(cx, node).find_map(|entry| match *cx.metadata.as_tuple(entry)? {
        [Some(name), Some(count)] if cx.metadata.as_str(name) == Some("llvm.loop.unroll.count") => {
            cx.bits(cx.metadata.as_const(count)?)
        }
        _ => None,
    })
}

/// The `!llvm.loop` of a terminator, which belongs on back edges.
pub(crate) fn loop_node(cx: &Context, body: &Body, terminator: Inst) -> Option<Meta> {
    attached(cx, body, terminator, LOOP_HINTS)
}

pub(crate) fn set_loop_node(cx: &mut Context, body: &mut Body, terminator: Inst, node: Option<Meta>) {
    if loop_node(cx, body, terminator) != node {
        let kind = cx.metadata.attachment_kind(LOOP_HINTS);
        let extras = cx.extras.with_attachment(body[terminator].extras, kind, node);
        body.set_data(terminator, InstData { extras, ..body[terminator] });
    }
}
