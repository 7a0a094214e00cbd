//! Strength reduction: a product that grows by the same in every round becomes a counter of its own.
//!
//! ```text
//! %row = mul i32 %i, %width                 %at = phi i32 [ %base, %entry ], [ %at.next, %loop ]
//! %at = add i32 %row, %base         =>      %at.next = add i32 %at, %width
//! ```

use dxil_analysis::{Evolution, FunctionUnit, Group, Induction, Pass, Run};
use dxil_ir::{BinaryOp, Block, Builder, Emit, Inst, InstData, Op};
use rustc_hash::FxHashMap;

use super::agenda::{Needs, reshape_loops};
use super::formulas::compute;
use super::shape::entry_and_latch;
use crate::edit::{at_end, operand_insts, remove_dead};

pub(crate) static REDUCE: Pass = Pass {
    name: "loop-reduce",
    group: Group::Catalogue,
    summary: "Replaces multiplications of a loop's counter by counters that add",
    options: &[],
    run: Run::Function(|unit| {
        reshape_loops(unit, Needs::empty(), plan, |unit, _, site, plan| reduce(unit, site.header(), plan))
    }),
};

/// An instruction with its start and step.
type Line = (Inst, [Evolution; 2]);

struct Plan {
    entry: Block,
    latch: Block,
    lines: Vec<Line>,
}

fn plan(_: &FunctionUnit<'_>, induction: Induction<'_>) -> Option<Plan> {
    let [entry, latch] = entry_and_latch(induction)?;
    Some(Plan { entry, latch, lines: products(induction, latch) }).filter(|plan| !plan.lines.is_empty())
}

/// The products that every round computes, each grown into the whole sum that it is a part of.
fn products(induction: Induction<'_>, latch: Block) -> Vec<Line> {
    let Induction { body, dominators, loops, nest, .. } = induction;
    let line = |inst: Inst| {
        // A shorter integer may be held with more bits, in which a sum would drift from the product.
        let is_counting = |[_, step]: &[Evolution; 2]| step.as_number() != Some(0) && step.ty().bits() >= 32;
        let is_arithmetic = matches!(body[inst].op, Op::Binary(_)) && !induction.is_outside(inst.into());
        Some((inst, is_arithmetic.then(|| induction.line(inst.into()))?.filter(is_counting)?))
    };
    let whole = |product| std::iter::successors(line(product), |(part, _)| line(body.sole_user(*part)?)).last();
    let certain = loops.blocks(nest).iter().filter(|&&block| dominators.dominates(block, latch));
    let insts = certain.flat_map(|&block| body.insts(block));
    insts.filter(|&inst| body[inst].op == Op::Binary(BinaryOp::Mul)).filter_map(whole).collect()
}

fn reduce(unit: &mut FunctionUnit<'_>, header: Block, Plan { entry, latch, lines }: Plan) {
    let (mut counters, mut suspects) = (FxHashMap::default(), Vec::new());
    for (inst, line) in lines {
        if !unit.body.contains(inst) {
            continue;
        }
        let counter = *counters.entry(line).or_insert_with_key(|line| {
            let [start, step] = line.each_ref().map(|sum| compute(&mut at_end(unit, entry), sum));
            let FunctionUnit { cx, body, .. } = unit;
            let phi = body.insert(body.after_phis(header), InstData::new(Op::Phi, body[inst].ty), &[]);
            let branch = body.terminator(latch);
            let next = Builder::before(cx, body, branch).binary(BinaryOp::Add, phi.into(), step);
            body.push_operands(phi, &[start, entry.into(), next, latch.into()]);
            phi
        });
        suspects.extend(operand_insts(unit.body, inst));
        unit.body.replace(inst, counter.into());
    }
    remove_dead(unit.cx, unit.facts, unit.body, &mut suspects);
}
