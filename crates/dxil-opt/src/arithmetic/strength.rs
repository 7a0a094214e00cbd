//! Strength reduction in straight code: a product that is one step from an earlier one becomes a sum.
//!
//! ```text
//! x = (b + 1) * s               x = (b + 1) * s
//! y = (b + 2) * s       =>      y = x + s
//! u = b + 4 * s                 u = b + 4 * s
//! v = b + 5 * s                 v = u + s
//! ```
//!
//! Unrolled loops are full of these. The step has to be free: a constant, or `s` itself.

use dxil_analysis::{FunctionUnit, Group, Pass, Run};
use dxil_ir::{BinaryOp, Body, Context, Inst, InstData, Op, Value};

use super::dominating::{Dominating, allow_wrapping};
use crate::edit::{operand_insts, remove_dead};

pub(crate) static SLSR: Pass = Pass {
    name: "slsr",
    group: Group::Catalogue,
    summary: "Computes an integer product from an earlier one, by an addition",
    options: &[],
    run: Run::Function(reduce_strength),
};

/// The values that differ only in a constant index.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Series {
    form: Form,
    base: Value,
    stride: Value,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Form {
    /// `(base + index) * stride`.
    Product,
    /// `base + index * stride`.
    Sum,
}

/// An instruction's place in a series.
#[derive(Clone, Copy)]
struct Member {
    index: i64,
    /// The operand that applies the index, if it takes one.
    inner: Option<Inst>,
}

fn reduce_strength(FunctionUnit { cx, facts, body, analyses, .. }: &mut FunctionUnit<'_>) {
    let (dominators, mut earlier, mut suspects) = (analyses.dominators(body), Dominating::new(), Vec::new());
    for &block in dominators.pre_order() {
        for inst in body.insts(block).collect::<Vec<_>>() {
            let (ty, mut is_reduced) = (body[inst].ty, false);
            for (series, mut member) in readings(cx, body, inst).into_iter().flatten() {
                let basis = earlier.nearest(body, &dominators, &series, block).filter(|&(basis, _)| basis != inst);
                if let Some((basis, Member { index, inner })) = basis.filter(|_| member.inner.is_some() && !is_reduced)
                {
                    let step = match (member.index.wrapping_sub(index), cx.signed(series.stride)) {
                        (0, _) => None,
                        (steps, Some(stride)) => {
                            Some((BinaryOp::Add, cx.scalar(ty, steps.wrapping_mul(stride) as u64).into()))
                        }
                        (1, _) => Some((BinaryOp::Add, series.stride)),
                        (-1, _) => Some((BinaryOp::Sub, series.stride)),
                        _ => None,
                    };
                    if let Some((op, step)) = step {
                        inner.into_iter().chain([basis]).for_each(|reused| allow_wrapping(body, reused));
                        suspects.extend(operand_insts(body, inst));
                        body.rewrite(inst, InstData::new(Op::Binary(op), ty), &[basis.into(), step]);
                        (is_reduced, member.inner) = (true, None);
                    }
                }
                earlier.insert(series, inst, member);
            }
        }
    }
    remove_dead(cx, facts, body, &mut suspects);
}

/// The series that `inst` belongs to, for each order of its operands.
fn readings(cx: &mut Context, body: &Body, inst: Inst) -> [Option<(Series, Member)>; 2] {
    let (ty, Op::Binary(op), &[a, b]) = (body[inst].ty, body[inst].op, body.operands(inst)) else { return [None; 2] };
    let Some(width) = cx.types.int_width(ty).filter(|width| (2..=64).contains(width)) else { return [None; 2] };
    let power = |cx: &Context, shift| cx.bits(shift).filter(|&shift| shift < width.into()).map(|shift| 1_i64 << shift);
    let product = |cx: &Context, factor: Value, stride| {
        let (base, index) = match body.definition(factor) {
            Some((Op::Binary(BinaryOp::Add), &[base, index])) if let Some(index) = cx.signed(index) => (base, index),
            Some((Op::Binary(BinaryOp::Sub), &[base, index])) if let Some(index) = cx.signed(index) => {
                (base, index.wrapping_neg())
            }
            _ => (factor, 0),
        };
        let inner = factor.as_inst().filter(|_| base != factor);
        Some((Series { form: Form::Product, base, stride }, Member { index, inner }))
    };
    let sum = |cx: &Context, base, term: Value| {
        let (stride, index) = match body.definition(term) {
            Some((Op::Binary(BinaryOp::Mul), &[stride, index])) if let Some(index) = cx.signed(index) => {
                (stride, index)
            }
            Some((Op::Binary(BinaryOp::Shl), &[stride, shift])) if let Some(index) = power(cx, shift) => {
                (stride, index)
            }
            _ => (term, 1),
        };
        let inner = term.as_inst().filter(|_| stride != term);
        Some((Series { form: Form::Sum, base, stride }, Member { index, inner }))
    };
    match op {
        BinaryOp::Mul => [product(cx, a, b), product(cx, b, a)],
        BinaryOp::Add => [sum(cx, a, b), sum(cx, b, a)],
        BinaryOp::Shl if let Some(factor) = power(cx, b) => {
            let stride = cx.scalar(ty, factor as u64).into();
            [product(cx, a, stride), None]
        }
        _ => [None; 2],
    }
}
