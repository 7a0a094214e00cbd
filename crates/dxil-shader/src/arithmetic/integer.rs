//! Operations with an integer overload.

use dxil_ir::{AtomicOp, Scalar, scalar};

use super::{I8, I32};
use crate::DxOp;

#[inline(always)]
pub(super) fn evaluate(op: DxOp, ty: Scalar, args: &[u64]) -> Option<u64> {
    let spare = 64 - ty.bits();
    // What the searches for a bit give if there is none.
    let position = |bits: u64, found: u32| if bits == 0 { I32.mask() } else { found.into() };
    let from_top = |bits: u64| position(bits, (bits << spare).leading_zeros());
    Some(match (op, args) {
        (DxOp::Bfrev, &[x]) => x.reverse_bits() >> spare,
        (DxOp::Countbits, &[x]) => x.count_ones().into(),
        (DxOp::FirstbitLo, &[x]) => position(x, x.trailing_zeros()),
        (DxOp::FirstbitHi, &[x]) => from_top(x),
        (DxOp::FirstbitSHi, &[x]) => from_top(if x & ty.sign_bit() == 0 { x } else { x ^ ty.mask() }),
        (DxOp::IMax, &[a, b]) => scalar::atomic(AtomicOp::Max, ty, a, b),
        (DxOp::IMin, &[a, b]) => scalar::atomic(AtomicOp::Min, ty, a, b),
        (DxOp::UMax, &[a, b]) => a.max(b),
        (DxOp::UMin, &[a, b]) => a.min(b),
        (DxOp::IMad | DxOp::UMad, &[a, b, c]) => a.wrapping_mul(b).wrapping_add(c) & ty.mask(),
        (DxOp::Msad, &[reference, source, sum]) => {
            let differences = byte_pairs(reference, source).map(|(a, b)| if a == 0 { 0 } else { a.abs_diff(b) });
            (sum + differences.sum::<u64>()).min(I32.mask())
        }
        (DxOp::Ibfe | DxOp::Ubfe, &[width, offset, x]) => {
            let offset = offset & 31;
            match (width & 31).min(32 - offset) as u8 {
                0 => 0,
                width if op == DxOp::Ibfe => Scalar::Int(width).to_i64(x >> offset) as u64 & I32.mask(),
                width => x >> offset & Scalar::Int(width).mask(),
            }
        }
        (DxOp::Bfi, &[width, offset, field, base]) => {
            let mask = (((1 << (width & 31)) - 1) << (offset & 31)) & I32.mask();
            field << (offset & 31) & mask | base & !mask
        }
        (DxOp::Dot4AddI8Packed, &[sum, a, b]) => {
            let dot: i64 = byte_pairs(a, b).map(|(a, b)| I8.to_i64(a) * I8.to_i64(b)).sum();
            sum.wrapping_add_signed(dot) & I32.mask()
        }
        (DxOp::Dot4AddU8Packed, &[sum, a, b]) => (sum + byte_pairs(a, b).map(|(a, b)| a * b).sum::<u64>()) & I32.mask(),
        (DxOp::Pack4x8, &[mode, x, y, z, w]) => {
            // Both clamping modes read their input as signed.
            let (lowest, highest) = *[(i64::MIN, i64::MAX), (0, 255), (-128, 127)].get(mode as usize)?;
            u32::from_le_bytes([x, y, z, w].map(|bits| ty.to_i64(bits).clamp(lowest, highest) as u8)).into()
        }
        _ => return None,
    })
}

#[inline(always)]
pub(super) fn bytes(word: u64) -> [u64; 4] {
    (word as u32).to_le_bytes().map(u64::from)
}

#[inline(always)]
fn byte_pairs(a: u64, b: u64) -> impl Iterator<Item = (u64, u64)> {
    bytes(a).into_iter().zip(bytes(b))
}
