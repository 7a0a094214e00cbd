//! `llvm.expect`, which says what a value is likely to be, becomes weights on the branches that it decides.
//!
//! ```text
//! %likely = call i1 @llvm.expect.i1(i1 %c, i1 true)
//! br i1 %likely, label %a, label %b          =>      br i1 %c, label %a, label %b, !prof !{!"branch_weights", i32 64, i32 4}
//! ```

use dxil_analysis::{FunctionUnit, Group, OptionKind, Pass, PassOption, Run, set_branch_weights};
use dxil_ir::{Block, Inst, Op, Value, taken_target};

use crate::edit::replace;
use crate::floats::FloatMode;
use crate::fold::fold;

const LIKELY: PassOption =
    PassOption { name: "likely-branch-weight", kind: OptionKind::Int(64), summary: "The weight of the expected way" };
const UNLIKELY: PassOption =
    PassOption { name: "unlikely-branch-weight", kind: OptionKind::Int(4), summary: "The weight of each other way" };

pub(crate) static LOWER_EXPECT: Pass = Pass {
    name: "lower-expect",
    group: Group::Catalogue,
    summary: "Turns llvm.expect into branch weights. Neither is legal DXIL, so it is for text and bitcode output",
    options: &[LIKELY, UNLIKELY],
    run: Run::Function(lower_expectations),
};

fn lower_expectations(unit: &mut FunctionUnit<'_>) {
    let (cx, body) = (&*unit.cx, &*unit.body);
    let expectation = |inst: Inst| match (body[inst].op, body.operands(inst)) {
        (Op::Call(callee), &[value, expected]) if cx.globals[callee].name().starts_with("llvm.expect.") => {
            [value, expected].iter().all(|&it| cx.type_of(body, it) == body[inst].ty).then_some(inst)
        }
        _ => None,
    };
    for call in body.all_insts().filter_map(expectation).collect::<Vec<_>>() {
        let (value, expected) = (unit.body.operands(call)[0], unit.body.operands(call)[1]);
        let mut pending = vec![(call, expected)];
        while let Some((inst, expected)) = pending.pop() {
            weigh_users(unit, inst, expected, &mut pending);
        }
        replace(unit.cx, unit.body, call, value);
    }
}

/// Weighs the branches on `inst`, and adds its comparisons with constants to `pending`.
fn weigh_users(unit: &mut FunctionUnit<'_>, inst: Inst, expected: Value, pending: &mut Vec<(Inst, Value)>) {
    for user in unit.body.users(inst).collect::<Vec<_>>() {
        let operands: Vec<Value> =
            unit.body.operands(user).iter().map(|&it| if it == inst { expected } else { it }).collect();
        let (data, mode) = (unit.body[user], FloatMode::of(unit));
        if let Some(likely) = taken_target(unit.cx, data.op, &operands) {
            let weight =
                |target: Block| unit.options.int(if target == likely { &LIKELY } else { &UNLIKELY }).max(0) as u64;
            let weights: Vec<u64> = unit.body.successors(unit.body.block_of(user)).map(weight).collect();
            set_branch_weights(unit.cx, unit.body, user, &weights);
        } else if let Op::Compare(_) = data.op
            && let Some(outcome) = fold(unit.cx, unit.body, mode, &data, &operands)
        {
            pending.push((user, outcome.into()));
        }
    }
}
