//! Code for what the analysis of induction has found.

use dxil_analysis::{Evolution, Test};
use dxil_ir::{BinaryOp, Emit, Predicate, Value};

/// Computes a sum that counts no rounds.
pub(super) fn compute<'a>(out: &mut impl Emit<'a>, sum: &Evolution) -> Value {
    let cx = &mut *out.builder().cx;
    let ty = cx.types.int(sum.ty().bits());
    let mut total = cx.zero(ty).into();
    for (term, coefficient) in sum.terms() {
        let number = out.builder().cx.scalar(ty, coefficient as u64).into();
        let product = term.factor.map_or(number, |factor| out.binary(BinaryOp::Mul, factor, number));
        total = out.binary(BinaryOp::Add, total, product);
    }
    total
}

/// Whether the test is of a value that counts up by one till it reaches the limit.
pub(super) fn counts_up(test: &Test) -> bool {
    test.step == 1 && matches!(test.predicate, Predicate::Ult | Predicate::Slt | Predicate::Ne)
}

/// In how many rounds a test that [`counts_up`] holds before it first fails.
pub(super) fn successes<'a>(out: &mut impl Emit<'a>, test: &Test) -> Value {
    let distance = compute(out, &test.limit.plus(-1, &test.start));
    if test.predicate == Predicate::Ne {
        return distance;
    }
    let [start, limit, zero] =
        [&test.start, &test.limit, &Evolution::number(test.start.ty(), 0)].map(|sum| compute(out, sum));
    let holds = out.compare(test.predicate, start, limit);
    out.select(holds, distance, zero)
}
