//! The intrinsics that work on each component by itself.

use std::f64::consts::{FRAC_PI_2, LN_2, LN_10, LOG2_E, PI};

use dxil_ir::{BinaryOp, CastOp, Emit, Predicate, Type, Value};
use dxil_shader::DxOp;

use super::Call;
use super::patterns::{each, operation};
use crate::math::Math;
use crate::translate::{Lowered, Lowering};

pub(super) fn abs(l: &mut Lowering<'_>, [x]: [Value; 1]) -> Value {
    if l.is_float(x) {
        return l.apply(DxOp::FAbs, &[x]);
    }
    let negated = l.negate(x);
    l.apply(DxOp::IMax, &[x, negated])
}

pub(super) fn atan2(l: &mut Lowering<'_>, [y, x]: [Value; 2]) -> Value {
    let slope = l.div(y, x);
    let angle = l.apply(DxOp::Atan, &[slope]);
    let (left, on_axis) = (l.is_negative(x), l.test(x, Predicate::FOeq, 0.0));
    let (above, below) = (l.test(y, Predicate::FOge, 0.0), l.is_negative(y));
    let exceptions = [
        (left, above, l.with(angle, BinaryOp::FAdd, PI)),
        (left, below, l.with(angle, BinaryOp::FSub, PI)),
        (on_axis, below, l.constant(x, -FRAC_PI_2)),
        (on_axis, above, l.constant(x, FRAC_PI_2)),
    ];
    exceptions.into_iter().fold(angle, |otherwise, (across, up, angle)| {
        let applies = l.and(across, up);
        l.select(applies, angle, otherwise)
    })
}

pub(super) fn clamp(l: &mut Lowering<'_>, [x, low, high]: [Value; 3]) -> Value {
    let ops = if l.is_float(x) { [DxOp::FMax, DxOp::FMin] } else { [DxOp::IMax, DxOp::IMin] };
    clamp_with(l, ops, [x, low, high])
}

pub(super) fn clamp_with(l: &mut Lowering<'_>, [max, min]: [DxOp; 2], [x, low, high]: [Value; 3]) -> Value {
    let raised = l.apply(max, &[x, low]);
    l.apply(min, &[raised, high])
}

pub(super) fn exp(l: &mut Lowering<'_>, [x]: [Value; 1]) -> Value {
    let exponent = l.times(x, LOG2_E);
    l.apply(DxOp::Exp, &[exponent])
}

pub(super) fn log(l: &mut Lowering<'_>, [x]: [Value; 1]) -> Value {
    let binary = l.apply(DxOp::Log, &[x]);
    l.times(binary, LN_2)
}

pub(super) fn log10(l: &mut Lowering<'_>, [x]: [Value; 1]) -> Value {
    let binary = l.apply(DxOp::Log, &[x]);
    l.times(binary, LN_2 / LN_10)
}

pub(super) fn ldexp(l: &mut Lowering<'_>, [x, exponent]: [Value; 2]) -> Value {
    let factor = l.apply(DxOp::Exp, &[exponent]);
    l.mul(factor, x)
}

/// The fraction of the quotient, with its sign, times the divisor.
pub(super) fn fmod(l: &mut Lowering<'_>, [x, y]: [Value; 2]) -> Value {
    let quotient = l.div(x, y);
    let negated = l.negate(quotient);
    let is_positive = l.compare(Predicate::FOge, quotient, negated);
    let magnitude = l.apply(DxOp::FAbs, &[quotient]);
    let fraction = l.apply(DxOp::Frc, &[magnitude]);
    let negated = l.negate(fraction);
    let fraction = l.select(is_positive, fraction, negated);
    l.mul(fraction, y)
}

pub(super) fn fwidth(l: &mut Lowering<'_>, [x]: [Value; 1]) -> Value {
    let [across, down] = [DxOp::DerivCoarseX, DxOp::DerivCoarseY].map(|derivative| {
        let change = l.apply(derivative, &[x]);
        l.apply(DxOp::FAbs, &[change])
    });
    l.add(across, down)
}

pub(super) fn lerp(l: &mut Lowering<'_>, [from, to, share]: [Value; 3]) -> Value {
    let distance = l.sub(to, from);
    let covered = l.mul(share, distance);
    l.add(from, covered)
}

pub(super) fn sign(l: &mut Lowering<'_>, [x]: [Value; 1]) -> Value {
    let zero = l.constant(x, 0.0);
    let [above, below] = [l.less(zero, x), l.less(x, zero)].map(|holds| l.change(CastOp::ZExt, holds, Type::I32));
    l.sub(above, below)
}

pub(super) fn unsigned_sign(l: &mut Lowering<'_>, [x]: [Value; 1]) -> Value {
    let is_positive = l.is_nonzero(x);
    l.change(CastOp::ZExt, is_positive, Type::I32)
}

pub(super) fn step(l: &mut Lowering<'_>, [edge, x]: [Value; 2]) -> Value {
    let (is_before, one) = (l.less(x, edge), l.constant(x, 1.0));
    l.unless(is_before, 0.0, one)
}

/// `t * (t * (3 - 2t))`, where `t` is how far `x` is on the way.
pub(super) fn smoothstep(l: &mut Lowering<'_>, [low, high, x]: [Value; 3]) -> Value {
    let (width, offset) = (l.sub(high, low), l.sub(x, low));
    let share = l.div(offset, width);
    let t = l.apply(DxOp::Saturate, &[share]);
    let twice = l.times(t, 2.0);
    let linear = l.subtract_from(3.0, twice);
    let quadratic = l.mul(t, linear);
    l.mul(t, quadratic)
}

pub(super) fn modf(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    let wholes = operation(l, call, DxOp::RoundZ)?;
    let mut remaining = wholes.values().iter().copied();
    let fractions = each(l, call, |l, [x]| l.sub(x, remaining.next().unwrap_or(x)));
    call.output(l, 1, wholes)?;
    fractions
}

/// `isnan` and its kin. Their overloads for halves only work from shader model 6.9 on.
pub(super) fn classify(l: &mut Lowering<'_>, call: Call<'_>, op: DxOp) -> Option<Lowered> {
    const SMALLEST_NORMAL_HALF: f64 = 1.0 / 16384.0;

    each(l, call, |l, [x]| {
        if l.has_model(9) || l.element_of(x) != Type::F16 {
            return l.apply(op, &[x]);
        }
        let wide = l.change(CastOp::FpExt, x, Type::F32);
        let answer = l.apply(op, &[wide]);
        if op != DxOp::IsNormal {
            return answer;
        }
        let magnitude = l.apply(DxOp::FAbs, &[wide]);
        let is_large_enough = l.test(magnitude, Predicate::FOge, SMALLEST_NORMAL_HALF);
        l.and(answer, is_large_enough)
    })
}

/// `all` and `any`, by the operation that does it to a native vector.
pub(super) fn reduce(l: &mut Lowering<'_>, call: Call<'_>, op: DxOp) -> Option<Lowered> {
    if l.is_native(l.old_type(call.arg(0)?)) {
        let vector = call.whole(l, 0)?;
        let truths = l.is_nonzero(vector);
        return Some(l.apply(op, &[truths]).into());
    }
    let mut truths = call.numbers(l, 0)?;
    truths.iter_mut().for_each(|truth| *truth = l.is_nonzero(*truth));
    let combine = if op == DxOp::VectorReduceAnd { BinaryOp::And } else { BinaryOp::Or };
    truths.into_iter().reduce(|a, b| l.binary(combine, a, b)).map(Lowered::from)
}

pub(super) fn clip(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    let mut outside = call.numbers(l, 0)?;
    outside.iter_mut().for_each(|x| *x = l.is_negative(*x));
    let is_outside = outside.into_iter().reduce(|a, b| l.or(a, b))?;
    if l.cx().bits(is_outside) != Some(0) {
        l.apply(DxOp::Discard, &[is_outside]);
    }
    Some(Lowered::NOTHING)
}

pub(super) fn sincos(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    let of_angle = Call { ty: l.old_type(call.arg(0)?), ..call };
    let (sines, cosines) = (operation(l, of_angle, DxOp::Sin)?, operation(l, of_angle, DxOp::Cos)?);
    call.output(l, 1, sines)?;
    call.output(l, 2, cosines).map(|()| Lowered::NOTHING)
}
