//! Operations with a float overload.

use dxil_ir::scalar::{binary, compare};
use dxil_ir::{BinaryOp, Predicate, Scalar};

use crate::DxOp;

#[inline(always)]
pub(super) fn evaluate(op: DxOp, ty: Scalar, args: &[u64]) -> Option<u64> {
    let rounded = match (op, args) {
        (DxOp::FAbs, &[x]) => return Some(x & !ty.sign_bit()),
        (DxOp::IsNaN, &[x]) => return Some(is_nan(ty, x).into()),
        (DxOp::IsInf, &[x]) => return Some(ty.to_f64(x).is_infinite().into()),
        (DxOp::IsFinite, &[x]) => return Some(ty.to_f64(x).is_finite().into()),
        (DxOp::IsNormal, &[x]) => return Some((ty.to_f64(x).is_normal() && !ty.is_subnormal(x)).into()),
        (DxOp::Saturate, &[x]) => {
            let positive = if compare(Predicate::FOgt, ty, x, 0) { x } else { 0 };
            return Some(if compare(Predicate::FOlt, ty, positive, one(ty)) { positive } else { one(ty) });
        }
        (DxOp::FMin, &[a, b]) => extreme(Predicate::FOlt, ty, a, b, a | b),
        (DxOp::FMax, &[a, b]) => extreme(Predicate::FOgt, ty, a, b, a & b),
        (DxOp::FMad, &[a, b, c]) => binary(BinaryOp::FAdd, ty, binary(BinaryOp::FMul, ty, a, b), c),
        (DxOp::Fma, &[a, b, c]) => ty.from_f64(libm::fma(ty.to_f64(a), ty.to_f64(b), ty.to_f64(c))),
        (DxOp::Dot2, &[ax, ay, bx, by]) => dot(ty, [ax, ay], [bx, by]),
        (DxOp::Dot3, &[ax, ay, az, bx, by, bz]) => dot(ty, [ax, ay, az], [bx, by, bz]),
        (DxOp::Dot4, &[ax, ay, az, aw, bx, by, bz, bw]) => dot(ty, [ax, ay, az, aw], [bx, by, bz, bw]),
        (DxOp::Dot2AddHalf, &[sum, ax, ay, bx, by]) => {
            let [a, b] = [[ax, ay], [bx, by]].map(|pair| pair.map(|half| convert(Scalar::F16, ty, half)));
            binary(BinaryOp::FAdd, ty, dot(ty, a, b), sum)
        }
        (_, &[x]) => unary(op, ty, x)?,
        _ => return None,
    };
    Some(canonical(ty, rounded))
}

/// Rounds each product and each sum, from left to right.
#[inline(always)]
fn dot<const N: usize>(ty: Scalar, a: [u64; N], b: [u64; N]) -> u64 {
    let mut sum = binary(BinaryOp::FMul, ty, a[0], b[0]);
    for position in 1..N {
        sum = binary(BinaryOp::FAdd, ty, sum, binary(BinaryOp::FMul, ty, a[position], b[position]));
    }
    sum
}

#[inline(always)]
fn unary(op: DxOp, ty: Scalar, x: u64) -> Option<u64> {
    #[inline(always)]
    fn apply(ty: Scalar, x: u64, single: impl Fn(f32) -> f32, double: impl Fn(f64) -> f64) -> u64 {
        match ty {
            Scalar::F32 => single(f32::from_bits(x as u32)).to_bits().into(),
            _ => ty.from_f64(double(ty.to_f64(x))),
        }
    }
    // The standard library's square root and rounding are exact, so only the others need `libm`.
    Some(match op {
        DxOp::Cos => apply(ty, x, libm::cosf, libm::cos),
        DxOp::Sin => apply(ty, x, libm::sinf, libm::sin),
        DxOp::Tan => apply(ty, x, libm::tanf, libm::tan),
        DxOp::Acos => apply(ty, x, libm::acosf, libm::acos),
        DxOp::Asin => apply(ty, x, libm::asinf, libm::asin),
        DxOp::Atan => apply(ty, x, libm::atanf, libm::atan),
        DxOp::Hcos => apply(ty, x, libm::coshf, libm::cosh),
        DxOp::Hsin => apply(ty, x, libm::sinhf, libm::sinh),
        DxOp::Htan => apply(ty, x, libm::tanhf, libm::tanh),
        DxOp::Exp => apply(ty, x, libm::exp2f, libm::exp2),
        DxOp::Log => apply(ty, x, libm::log2f, libm::log2),
        DxOp::Sqrt => apply(ty, x, f32::sqrt, f64::sqrt),
        DxOp::Rsqrt => apply(ty, x, |x| x.sqrt().recip(), |x| x.sqrt().recip()),
        DxOp::RoundNe => apply(ty, x, f32::round_ties_even, f64::round_ties_even),
        DxOp::RoundNi => apply(ty, x, f32::floor, f64::floor),
        DxOp::RoundPi => apply(ty, x, f32::ceil, f64::ceil),
        DxOp::RoundZ => apply(ty, x, f32::trunc, f64::trunc),
        DxOp::Frc => {
            // For a tiny negative number the difference rounds to one, which is outside the range.
            let fraction = apply(ty, x, |x| x - x.floor(), |x| x - x.floor());
            fraction - u64::from(fraction == one(ty))
        }
        _ => return None,
    })
}

/// The operand that `beats` the other, or is a number where the other is not. `tie` orders the two zeros.
#[inline(always)]
fn extreme(beats: Predicate, ty: Scalar, a: u64, b: u64, tie: u64) -> u64 {
    let winner = if compare(beats, ty, a, b) | is_nan(ty, b) { a } else { b };
    if compare(Predicate::FOeq, ty, a, b) { tie } else { winner }
}

#[inline(always)]
fn one(ty: Scalar) -> u64 {
    ty.from_f64(1.0)
}

/// Whether `bits` is a NaN of type `ty`.
#[inline(always)]
pub fn is_nan(ty: Scalar, bits: u64) -> bool {
    ty.to_f64(bits).is_nan()
}

/// The positive quiet NaN without payload. Hosts disagree on which NaN their arithmetic makes.
#[inline(always)]
pub fn quiet_nan(ty: Scalar) -> u64 {
    match ty {
        Scalar::F16 => 0x7e00,
        Scalar::F32 => 0x7fc0_0000,
        _ => 0x7ff8 << 48,
    }
}

/// Zero of the same sign for a subnormal float, and otherwise `bits`.
#[inline(always)]
pub fn flush_subnormal(ty: Scalar, bits: u64) -> u64 {
    let exponent = bits & ty.from_f64(f64::INFINITY);
    bits & if exponent == 0 { ty.sign_bit() } else { ty.mask() }
}

#[inline(always)]
fn canonical(ty: Scalar, bits: u64) -> u64 {
    if is_nan(ty, bits) { quiet_nan(ty) } else { bits }
}

#[inline(always)]
pub(super) fn convert(from: Scalar, to: Scalar, bits: u64) -> u64 {
    canonical(to, to.from_f64(from.to_f64(bits)))
}

/// Direct3D's `f32tof16` truncates, so a finite number never becomes infinite.
#[inline(always)]
pub(super) fn to_half_toward_zero(single: u64) -> u64 {
    let nearest = convert(Scalar::F32, Scalar::F16, single);
    nearest - u64::from(Scalar::F16.to_f64(nearest).abs() > Scalar::F32.to_f64(single).abs())
}
