//! Speculation: the cheap work of a short arm is done before the branch, so that little or nothing is left to skip.
//!
//! ```text
//!   br i1 %c, label %then, label %join               %y = add i32 %x, 1
//! then:                                              br i1 %c, label %then, label %join
//!   %y = add i32 %x, 1                       =>    then:
//!   store i32 %y, i32* %p                            store i32 %y, i32* %p
//! ```

use dxil_analysis::{FunctionUnit, Group, Pass, Run, cost};
use dxil_ir::{Block, Inst, Op};

use super::flatten::DEFAULT_BUDGET;
use crate::edit::{end_of_arm, hoist, operand_insts};
use crate::hints::{BranchHint, branch_hint};

pub(crate) static SPECULATIVE_EXECUTION: Pass = Pass {
    name: "speculative-execution",
    group: Group::Catalogue,
    summary: "Moves the cheap and harmless instructions of a short arm to before its branch",
    options: &[],
    run: Run::Function(|unit| {
        for &head in unit.analyses.dominators(unit.body).reverse_post_order().iter().rev() {
            for arm in arms(unit, head) {
                speculable(unit, arm).into_iter().flatten().for_each(|inst| hoist(unit.body, inst, head));
            }
        }
    }),
};

/// An arm in which more would stay is worth its branch in any case.
const MOST_LEFT: usize = 5;

/// The ways of a two-way branch that are one block each, and meet the other way at once.
fn arms(unit: &FunctionUnit<'_>, head: Block) -> Vec<Block> {
    let (body, branch) = (&*unit.body, unit.body.terminator(head));
    let [a, b] = match body.successors(head).collect::<Vec<_>>()[..] {
        [a, b] if branch_hint(unit.cx, body, branch) != Some(BranchHint::Keep) => [a, b],
        _ => return Vec::new(),
    };

    let rejoins = |&(arm, other): &(Block, Block)| {
        end_of_arm(body, arm).is_some_and(|join| join == other || Some(join) == end_of_arm(body, other))
    };
    [(a, b), (b, a)].into_iter().filter(rejoins).map(|(arm, _)| arm).collect()
}

fn speculable(unit: &FunctionUnit<'_>, arm: Block) -> Option<Vec<Inst>> {
    let (body, mut moved, mut left, mut price) = (&*unit.body, Vec::new(), 0, 0);
    for inst in body.insts(arm).filter(|&inst| body[inst].op != Op::Br) {
        let is_ready =
            operand_insts(body, inst).all(|operand| body.block_of(operand) != arm || moved.contains(&operand));
        if is_ready && body[inst].op != Op::Phi && unit.effects(inst).can_speculate() {
            price += i64::from(cost(unit.cx, body, inst));
            moved.push(inst);
        } else {
            left += 1;
        }
        if price > DEFAULT_BUDGET || left > MOST_LEFT {
            return None;
        }
    }
    Some(moved)
}
