//! What scalar instructions compute. Constant folding and the executor both call these functions.
//!
//! A value is its bits in a `u64`, zero-extended. Every function is total: where LLVM leaves a result undefined,
//! it is the one that Direct3D hardware gives. They inline, so a constant operation and type cost no dispatch.

use half::f16;

use crate::{AtomicOp, BinaryOp, CastOp, Predicate};

/// A type that arithmetic works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    /// An integer of 1 to 64 bits.
    Int(u8),
    /// `half`.
    F16,
    /// `float`.
    F32,
    /// `double`.
    F64,
}

impl Scalar {
    /// The width in bits.
    #[inline(always)]
    pub const fn bits(self) -> u32 {
        match self {
            Self::Int(bits) => bits as u32,
            Self::F16 => 16,
            Self::F32 => 32,
            Self::F64 => 64,
        }
    }

    /// Whether this is a float type.
    #[inline(always)]
    pub const fn is_float(self) -> bool {
        !matches!(self, Self::Int(_))
    }

    /// The value with every bit set.
    #[inline(always)]
    pub const fn mask(self) -> u64 {
        u64::MAX >> (64 - self.bits())
    }

    /// The value with only the sign bit set.
    #[inline(always)]
    pub const fn sign_bit(self) -> u64 {
        1 << (self.bits() - 1)
    }

    /// Reads `bits` as a signed integer.
    #[inline(always)]
    pub const fn to_i64(self, bits: u64) -> i64 {
        let spare = 64 - self.bits();
        (bits << spare) as i64 >> spare
    }

    /// Reads `bits` as a number: a float exactly, an integer as signed.
    #[inline(always)]
    pub fn to_f64(self, bits: u64) -> f64 {
        match self {
            Self::F16 => f16::from_bits(bits as u16).to_f64_const(),
            Self::F32 => f32::from_bits(bits as u32).into(),
            Self::F64 => f64::from_bits(bits),
            Self::Int(_) => self.to_i64(bits) as f64,
        }
    }

    /// The bits of the nearest float, ties to even; or of the signed integer, truncated and saturated.
    #[inline(always)]
    pub fn from_f64(self, value: f64) -> u64 {
        match self {
            Self::F16 => f16::from_f32_const(round_to_odd(value)).to_bits().into(),
            Self::F32 => (value as f32).to_bits().into(),
            Self::F64 => value.to_bits(),
            Self::Int(_) => {
                let largest = (self.mask() >> 1) as i64;
                (value as i64).clamp(!largest, largest) as u64 & self.mask()
            }
        }
    }

    /// Whether `bits` is a float too small to be normal, and not zero.
    #[inline(always)]
    pub fn is_subnormal(self, bits: u64) -> bool {
        let fraction_bits = match self {
            Self::Int(_) => return false,
            Self::F16 => 10,
            Self::F32 => 23,
            Self::F64 => 52,
        };
        (1..1 << fraction_bits).contains(&(bits & !self.sign_bit()))
    }
}

/// Narrows so that a second rounding, to half, gives what a single one would.
#[inline(always)]
fn round_to_odd(value: f64) -> f32 {
    let nearest = value as f32;
    if f64::from(nearest) == value || !nearest.is_finite() {
        return nearest;
    }
    let toward_zero = nearest.to_bits() - u32::from(f64::from(nearest).abs() > value.abs());
    f32::from_bits(toward_zero | 1)
}

/// `a op b`. Shift counts wrap at the width, and a division or remainder by zero has every bit set.
#[inline(always)]
pub fn binary(op: BinaryOp, ty: Scalar, a: u64, b: u64) -> u64 {
    // Half goes through double, which is wide enough for the second rounding to change nothing.
    macro_rules! float {
        ($operator:tt) => {
            match ty {
                Scalar::F32 => (f32::from_bits(a as u32) $operator f32::from_bits(b as u32)).to_bits().into(),
                _ => ty.from_f64(ty.to_f64(a) $operator ty.to_f64(b)),
            }
        };
    }
    let count = || b % u64::from(ty.bits());
    let result = match op {
        BinaryOp::Add => a.wrapping_add(b),
        BinaryOp::Sub => a.wrapping_sub(b),
        BinaryOp::Mul => a.wrapping_mul(b),
        BinaryOp::UDiv | BinaryOp::URem | BinaryOp::SDiv | BinaryOp::SRem if b == 0 => u64::MAX,
        BinaryOp::UDiv => a / b,
        BinaryOp::URem => a % b,
        BinaryOp::SDiv => ty.to_i64(a).wrapping_div(ty.to_i64(b)) as u64,
        BinaryOp::SRem => ty.to_i64(a).wrapping_rem(ty.to_i64(b)) as u64,
        BinaryOp::Shl => a << count(),
        BinaryOp::LShr => a >> count(),
        BinaryOp::AShr => (ty.to_i64(a) >> count()) as u64,
        BinaryOp::And => a & b,
        BinaryOp::Or => a | b,
        BinaryOp::Xor => a ^ b,
        BinaryOp::FAdd => float!(+),
        BinaryOp::FSub => float!(-),
        BinaryOp::FMul => float!(*),
        BinaryOp::FDiv => float!(/),
        BinaryOp::FRem => float!(%),
    };
    result & ty.mask()
}

/// Whether `a predicate b` holds.
#[inline(always)]
pub fn compare(predicate: Predicate, ty: Scalar, a: u64, b: u64) -> bool {
    match predicate {
        Predicate::Eq => a == b,
        Predicate::Ne => a != b,
        Predicate::Ugt => a > b,
        Predicate::Uge => a >= b,
        Predicate::Ult => a < b,
        Predicate::Ule => a <= b,
        Predicate::Sgt => ty.to_i64(a) > ty.to_i64(b),
        Predicate::Sge => ty.to_i64(a) >= ty.to_i64(b),
        Predicate::Slt => ty.to_i64(a) < ty.to_i64(b),
        Predicate::Sle => ty.to_i64(a) <= ty.to_i64(b),
        _ => {
            let (a, b) = (ty.to_f64(a), ty.to_f64(b));
            let accepts = |bit: u32| predicate.code() & bit != 0;
            (accepts(1) & (a == b))
                | (accepts(2) & (a > b))
                | (accepts(4) & (a < b))
                | (accepts(8) & (a.is_nan() | b.is_nan()))
        }
    }
}

/// Converts a value. A float outside the range of an integer saturates, and NaN gives zero.
#[inline(always)]
pub fn cast(op: CastOp, from: Scalar, to: Scalar, value: u64) -> u64 {
    match op {
        CastOp::SExt => from.to_i64(value) as u64 & to.mask(),
        CastOp::FpToUi => (from.to_f64(value) as u64).min(to.mask()),
        CastOp::FpToSi | CastOp::FpTrunc | CastOp::FpExt => to.from_f64(from.to_f64(value)),
        // A wide integer must not be rounded twice, first to double.
        CastOp::UiToFp if to == Scalar::F32 => (value as f32).to_bits().into(),
        CastOp::SiToFp if to == Scalar::F32 => (from.to_i64(value) as f32).to_bits().into(),
        CastOp::UiToFp => to.from_f64(value as f64),
        CastOp::SiToFp => to.from_f64(from.to_f64(value)),
        CastOp::Trunc
        | CastOp::ZExt
        | CastOp::Bitcast
        | CastOp::PtrToInt
        | CastOp::IntToPtr
        | CastOp::AddrSpaceCast => value & to.mask(),
    }
}

/// What an atomic operation leaves in memory that held `old`.
#[inline(always)]
pub fn atomic(op: AtomicOp, ty: Scalar, old: u64, operand: u64) -> u64 {
    let pick = |predicate| if compare(predicate, ty, old, operand) { old } else { operand };
    match op {
        AtomicOp::Xchg => operand,
        AtomicOp::Add => binary(BinaryOp::Add, ty, old, operand),
        AtomicOp::Sub => binary(BinaryOp::Sub, ty, old, operand),
        AtomicOp::And => old & operand,
        AtomicOp::Nand => !(old & operand) & ty.mask(),
        AtomicOp::Or => old | operand,
        AtomicOp::Xor => old ^ operand,
        AtomicOp::Max => pick(Predicate::Sgt),
        AtomicOp::Min => pick(Predicate::Slt),
        AtomicOp::UMax => pick(Predicate::Ugt),
        AtomicOp::UMin => pick(Predicate::Ult),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const I32: Scalar = Scalar::Int(32);

    #[test]
    fn undefined_integer_results_are_direct3ds() {
        assert_eq!(binary(BinaryOp::UDiv, I32, 7, 0), 0xffff_ffff);
        assert_eq!(binary(BinaryOp::SDiv, I32, 0x8000_0000, 0xffff_ffff), 0x8000_0000);
        assert_eq!(binary(BinaryOp::Shl, I32, 1, 33), 2);
        assert_eq!(cast(CastOp::FpToSi, Scalar::F32, I32, (-1e20f32).to_bits().into()), 0x8000_0000);
        assert_eq!(cast(CastOp::FpToUi, Scalar::F32, I32, f32::NAN.to_bits().into()), 0);
    }

    #[test]
    fn double_to_half_rounds_once() {
        let halfway = 1.0 + 2f64.powi(-11);
        assert_eq!(Scalar::F16.from_f64(halfway), 0x3c00);
        assert_eq!(Scalar::F16.from_f64(halfway + 2f64.powi(-40)), 0x3c01);
    }

    #[test]
    fn inverse_and_swapped_predicates_agree_with_compare() {
        let samples = [0.0, -1.0, 1.0, f32::NAN].map(|value| u64::from(value.to_bits()));
        for &predicate in Predicate::ALL {
            let ty = if predicate.is_float() { Scalar::F32 } else { I32 };
            for (a, b) in samples.iter().flat_map(|&a| samples.map(|b| (a, b))) {
                assert_ne!(compare(predicate, ty, a, b), compare(predicate.inverse(), ty, a, b));
                assert_eq!(compare(predicate, ty, a, b), compare(predicate.swapped(), ty, b, a));
            }
        }
    }
}
