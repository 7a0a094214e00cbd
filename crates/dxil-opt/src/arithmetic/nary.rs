//! Regrouping an integer sum or product around a part that has been computed already.
//!
//! ```text
//! x = a + c                     x = a + c
//! y = (a + b) + c       =>      y = x + b
//! ```
//!
//! It is done only where the inner operation then goes, so each rewrite saves one.

use dxil_analysis::{FunctionUnit, Group, Pass, Run};
use dxil_ir::{BinaryOp, Body, Inst, InstData, Op, Value};

use super::dominating::{Dominating, allow_wrapping};

pub(crate) static NARY_REASSOCIATE: Pass = Pass {
    name: "nary-reassociate",
    group: Group::Catalogue,
    summary: "Regroups integer sums and products to reuse a part that is there already",
    options: &[],
    run: Run::Function(regroup),
};

fn regroup(FunctionUnit { body, analyses, .. }: &mut FunctionUnit<'_>) {
    let (dominators, mut computed) = (analyses.dominators(body), Dominating::new());
    let key = |op, a: Value, b: Value| (op, a.min(b), a.max(b));
    for &block in dominators.pre_order() {
        for outer in body.insts(block).collect::<Vec<_>>() {
            let Some((op, [left, right])) = associative(body, outer.into()) else { continue };
            'search: for (inner, c) in [(left, right), (right, left)] {
                let Some((inner, [a, b])) = inner_of(body, outer, op, inner) else { continue };
                for (paired, rest) in [(a, b), (b, a)] {
                    let found = computed.nearest(body, &dominators, &key(op, paired, c), block);
                    if let Some((part, ())) = found.filter(|&(part, ())| part != inner) {
                        allow_wrapping(body, part);
                        body.rewrite(outer, InstData::new(Op::Binary(op), body[outer].ty), &[part.into(), rest]);
                        body.remove(inner);
                        break 'search;
                    }
                }
            }
            computed.insert(key(op, body.operands(outer)[0], body.operands(outer)[1]), outer, ());
        }
    }
}

fn associative(body: &Body, value: Value) -> Option<(BinaryOp, [Value; 2])> {
    match body.definition(value)? {
        (Op::Binary(op), &[a, b]) if op.is_commutative() && !op.is_float() => Some((op, [a, b])),
        _ => None,
    }
}

/// `operand` and its own operands, if it is another `op` that serves only `outer`, once.
fn inner_of(body: &Body, outer: Inst, op: BinaryOp, operand: Value) -> Option<(Inst, [Value; 2])> {
    let (_, operands) = associative(body, operand).filter(|&(own, _)| own == op)?;
    (body.sole_user(operand) == Some(outer)).then_some((operand.as_inst()?, operands))
}
