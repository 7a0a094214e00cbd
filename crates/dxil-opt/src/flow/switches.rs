//! A switch becomes two-way branches.
//!
//! ```text
//! switch i32 %x, label %other [ i32 1, label %low            %from = sub i32 %x, 1
//!                               i32 2, label %low     =>     %is = icmp ule i32 %from, 1
//!                               i32 7, label %high ]         br i1 %is, label %low, label %next
//! ```
//!
//! There is one branch for each target, and no search tree: that would bring the lanes of one target there by several
//! ways, on which a GPU need not let them meet.

use dxil_analysis::{FunctionUnit, Group, Pass, Run};
use dxil_ir::{BinaryOp, Block, Body, Builder, Emit, Inst, InstData, Op, Predicate, Type, Value};
use rustc_hash::FxHashMap;

use super::remove_unreachable;
use crate::edit::brought_by;
use crate::hints::{BranchHint, branch_hint, loop_node, set_loop_node};

pub(crate) static LOWER_SWITCH: Pass = Pass {
    name: "lowerswitch",
    group: Group::Catalogue,
    summary: "Turns each switch that no hint keeps into two-way branches",
    options: &[],
    run: Run::Function(|unit| {
        remove_unreachable(unit);
        let body = &*unit.body;
        let is_wanted =
            |&inst: &Inst| body[inst].op == Op::Switch && branch_hint(unit.cx, body, inst) != Some(BranchHint::Keep);
        let switches: Vec<Inst> = body.blocks().map(|block| body.terminator(block)).filter(is_wanted).collect();
        let loops = unit.analyses.loops(unit.body);
        switches.into_iter().for_each(|switch| lower(unit, switch, |block| loops.headed_by(block).is_some()));
    }),
};

fn lower(FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>, switch: Inst, is_header: impl Fn(Block) -> bool) {
    let (head, selector, mut targets) = (body.block_of(switch), body.operands(switch)[0], Vec::new());
    let default = body.successors(head).next().expect("a switch has a default");
    let mut cases = FxHashMap::<Block, Vec<u64>>::default();
    for (case, target) in body.switch_cases(switch).filter(|&(_, target)| target != default) {
        targets.extend((!cases.contains_key(&target)).then_some(target));
        cases.entry(target).or_default().extend(cx.bits(case));
    }
    let (hint, location) = (loop_node(cx, body, switch), body.location(switch));
    set_loop_node(cx, body, switch, None);
    let extras = body[switch].extras;
    body.remove(switch);

    let mut test = head;
    for (position, &target) in targets.iter().enumerate() {
        let next = if position + 1 == targets.len() { default } else { body.insert_block_after(test) };
        let mut build = Builder { location, ..Builder::at_end(cx, body, test) };
        let condition = is_among(&mut build, selector, cases.get_mut(&target).expect("each target has cases"));
        let branch = build.insert(
            InstData { extras, ..InstData::new(Op::CondBr, Type::VOID) },
            &[condition, target.into(), next.into()],
        );
        set_loop_node(cx, body, branch, hint.filter(|_| is_header(target) || is_header(next)));
        arrive_once(body, target, head, test);
        test = if next == default { test } else { next };
    }
    if targets.is_empty() {
        let jump = body.append_jump(head, default);
        body.set_location(jump, location);
        set_loop_node(cx, body, jump, hint);
    }
    arrive_once(body, default, head, test);
}

/// Tells the phis of `target` that its edges from `old` are now one from `new`.
fn arrive_once(body: &mut Body, target: Block, old: Block, new: Block) {
    for phi in body.phis(target).collect::<Vec<_>>() {
        let value = brought_by(body, phi, old);
        body.remove_edges(phi, old);
        body.add_incoming(phi, value, new);
    }
}

/// One comparison for each run of neighbouring cases.
fn is_among(build: &mut Builder<'_>, selector: Value, cases: &mut [u64]) -> Value {
    cases.sort_unstable();
    let (ty, mut any) = (build.type_of(selector), None);
    for run in cases.chunk_by(|&a, &b| a + 1 == b) {
        let [first, span] = [run[0], run.len() as u64 - 1].map(|number| Value::from(build.cx.scalar(ty, number)));
        let is_in_run = if run.len() == 1 {
            build.compare(Predicate::Eq, selector, first)
        } else {
            let offset = if run[0] == 0 { selector } else { build.binary(BinaryOp::Sub, selector, first) };
            build.compare(Predicate::Ule, offset, span)
        };
        any = Some(any.map_or(is_in_run, |earlier| build.binary(BinaryOp::Or, earlier, is_in_run)));
    }
    any.expect("each target has cases")
}
