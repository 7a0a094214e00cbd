//! Other results that DXIL allows as well.
//!
//! DXIL leaves open what `undef` and uninitialized memory hold, what an inactive lane gives, and how fast-math
//! arithmetic rounds. A [`Variation`] makes each such choice by a hash, so running a shader under many of them shows
//! which of its results are fixed, and how far the others can move.

use dxil_ir::{BinaryOp, Scalar, scalar};
use dxil_shader::{DxOp, arithmetic};

use crate::code::{Freedom, Function, I1};

/// One way to make the choices that DXIL leaves open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Variation {
    /// Zero for the choices of a normal run.
    pub seed: u64,
    /// Whether fast-math results are moved a little.
    pub rounds: bool,
    /// Whether all arithmetic counts as `precise`.
    pub is_strict: bool,
}

/// What a normal run has in place of uninitialized bytes. As a float or an index, it is far from plausible.
const POISON: u8 = 0xcd;

/// A hash of two numbers.
#[inline]
pub(crate) fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15)
        * u128::from(b.wrapping_mul(0xd6e8_feb8_6659_fd93) ^ 0xa076_1d64_78bd_642f);
    let folded = product as u64 ^ (product >> 64) as u64;
    (folded ^ folded >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(32)
}

/// From -1 to 1.
fn signed_unit(hash: u64) -> f64 {
    f64::from(hash as i32) / -f64::from(i32::MIN)
}

impl Freedom {
    /// Whether [`Choice::vary`] can change the result of `function`.
    pub fn matters_to(self, function: Function) -> bool {
        match function {
            Function::Binary(BinaryOp::SDiv | BinaryOp::SRem, _) => true,
            Function::Binary(op, _) => op.is_float() || self.no_signed_wrap || self.no_unsigned_wrap,
            Function::Compare(predicate, _) => predicate.is_float() && self.fast,
            Function::Dx(DxOp::IsNaN | DxOp::IsInf | DxOp::IsFinite | DxOp::IsNormal | DxOp::MakeDouble, _) => false,
            Function::Dx(_, ty) => ty.is_float(),
            _ => false,
        }
    }
}

impl Variation {
    pub const NONE: Self = Self { seed: 0, rounds: false, is_strict: false };

    #[inline(always)]
    pub fn is_some(self) -> bool {
        self.seed != 0
    }

    /// A value for something undefined. Some variations use only zero or only ones, as compilers like to.
    pub fn garbage(self, ty: Scalar, salt: u64) -> u64 {
        let hash = mix(self.seed, salt);
        let bits = match self.seed % 5 {
            _ if !self.is_some() => u64::from_le_bytes([POISON; 8]),
            0 => 0,
            1 => u64::MAX,
            2 if ty.is_float() => ty.from_f64(signed_unit(hash) * 2.0),
            2 => hash % 4,
            3 if ty.bits() >= 16 => {
                [Scalar::F16, Scalar::F32, Scalar::F64][ty.bits() as usize / 32].from_f64(signed_unit(hash).abs())
            }
            _ => hash,
        };
        bits & ty.mask()
    }

    /// `usual` in a normal run.
    #[inline(always)]
    pub fn undefined_or(self, usual: u64, ty: Scalar) -> u64 {
        if self.is_some() { self.garbage(ty, 1) } else { usual }
    }

    /// Makes memory uninitialized.
    pub fn fill(self, bytes: &mut [u8]) {
        if !self.is_some() {
            return bytes.fill(POISON);
        }
        for (position, word) in (0..).zip(bytes.chunks_mut(4)) {
            word.copy_from_slice(&self.garbage(Scalar::Int(32), position).to_le_bytes()[..word.len()]);
        }
    }

    /// The choices for the step at `position`.
    pub fn at(self, position: usize) -> Choice {
        Choice { variation: self, hash: mix(self.seed, position as u64) }
    }
}

/// What a [`Variation`] chooses for one instruction.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    variation: Variation,
    hash: u64,
}

impl Choice {
    /// Another result that `function` may give for `args`, where it normally gives `result`.
    #[inline(always)]
    pub fn vary(self, function: Function, freedom: Freedom, result: u64, args: &[u64]) -> u64 {
        let (ty, Self { variation, hash }) = (function.overload(), self);
        if !variation.is_some() {
            return result;
        } else if let (Function::Binary(op, _), false) = (function, ty.is_float()) {
            return if overflows(op, ty, freedom, args[0], args[1]) { variation.garbage(ty, hash) } else { result };
        }
        let is_fast = freedom.fast && !variation.is_strict;
        let mut operands = [0.0; 8];
        for (position, (operand, &bits)) in operands.iter_mut().zip(args).enumerate() {
            let is_half = position > 0 && matches!(function, Function::Dx(DxOp::Dot2AddHalf, _));
            *operand = if is_half { Scalar::F16 } else { ty }.to_f64(bits);
        }
        let (operands, value) = (&operands[..args.len()], ty.to_f64(result));
        let has_nan = operands.iter().any(|operand| operand.is_nan());
        if let Function::Compare(..) = function {
            return if is_fast && has_nan { variation.garbage(I1, hash) } else { result };
        } else if !is_fast {
            let payload = hash & ty.mask();
            return if value.is_nan() { arithmetic::quiet_nan(ty) | payload } else { result };
        }

        let magnitude = error_scale(function, operands, value);
        // Infinity is undefined too, strictly. But `pow(0, y)` passes through one, so only those count that
        // rearranging could avoid: an overflow, or a sum that could become the difference of two.
        let is_sum =
            matches!(function, Function::Binary(BinaryOp::FAdd | BinaryOp::FSub, _) | Function::Dx(DxOp::FMad, _));
        let has_overflowed = || is_sum || operands.iter().all(|operand| operand.is_finite() && *operand != 0.0);
        if has_nan || value.is_nan() || value.is_infinite() && has_overflowed() {
            return variation.garbage(ty, hash);
        }
        let Some(magnitude) = magnitude.filter(|_| variation.rounds && value.is_finite()) else { return result };
        let (step, least_normal, spare_bits) = match ty {
            Scalar::F16 => (1.5 / 1024.0, 1.0 / 16384.0, 5),
            Scalar::F32 => (6.0 * f64::from(f32::EPSILON), f32::MIN_POSITIVE.into(), 12),
            _ => (6.0 * f64::EPSILON, f64::MIN_POSITIVE, 26),
        };
        // Arithmetic on small whole numbers and the like is exact in any order, unless it divides.
        let is_short = |bits: &u64| bits.trailing_zeros() >= spare_bits;
        let divides = matches!(function, Function::Binary(BinaryOp::FDiv, _)) && !is_power_of_two(operands[1]);
        let has_underflowed = value.abs() < least_normal && operands.iter().all(|&operand| operand != 0.0);
        let magnitude = if has_underflowed { magnitude.max(least_normal) } else { magnitude };
        if magnitude == 0.0 || !divides && args.iter().all(is_short) && is_short(&result) {
            return if value == 0.0 { hash & ty.sign_bit() } else { result };
        }
        // Equal values move alike, so what is uniform stays so. Half of the error is the instruction's own, since a
        // rounded constant errs the same way every time.

        ty.from_f64(value + magnitude * step * 0.5 * (signed_unit(hash) + signed_unit(mix(hash, result))))
    }
}

fn is_power_of_two(value: f64) -> bool {
    value.to_bits() << 12 == 0
}

/// What the rounding error of any arrangement of a function is proportional to; `None` if it is exact.
#[inline(always)]
fn error_scale(function: Function, operands: &[f64], value: f64) -> Option<f64> {
    use DxOp::*;
    let products = |factors: &[f64]| {
        let (left, right) = factors.split_at(factors.len() / 2);
        left.iter().zip(right).map(|(a, b)| (a * b).abs()).sum::<f64>()
    };
    Some(match function {
        Function::Dx(FAbs | Saturate | FMin | FMax | RoundNe | RoundNi | RoundPi | RoundZ | Frc, _) => return None,
        Function::Binary(BinaryOp::FAdd | BinaryOp::FSub, _) => {
            operands[0].abs().max(operands[1].abs()).max(value.abs())
        }
        Function::Binary(BinaryOp::FRem, _) => operands[0].abs(),
        Function::Dx(FMad | Fma, _) => products(&operands[..2]) + operands[2].abs(),
        Function::Dx(Dot2 | Dot3 | Dot4, _) => products(operands),
        Function::Dx(Dot2AddHalf, _) => operands[0].abs() + products(&operands[1..]),
        _ => value.abs(),
    })
}

/// Whether an integer operation is undefined for these operands.
fn overflows(op: BinaryOp, ty: Scalar, freedom: Freedom, a: u64, b: u64) -> bool {
    let result = scalar::binary(op, ty, a, b);
    let is_wrapped = |read: &dyn Fn(u64) -> i128| match op {
        BinaryOp::Add => read(a) + read(b) != read(result),
        BinaryOp::Sub => read(a) - read(b) != read(result),
        BinaryOp::Mul => read(a).checked_mul(read(b)) != Some(read(result)),
        BinaryOp::Shl => read(a) << (b % u64::from(ty.bits())) != read(result),
        _ => false,
    };
    matches!(op, BinaryOp::SDiv | BinaryOp::SRem) && (b == 0 || a == ty.sign_bit() && b == ty.mask())
        || freedom.no_signed_wrap && is_wrapped(&|bits| ty.to_i64(bits).into())
        || freedom.no_unsigned_wrap && is_wrapped(&|bits| bits.into())
}
