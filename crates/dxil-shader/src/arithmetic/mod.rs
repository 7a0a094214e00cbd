//! What the pure scalar DXIL operations compute. Constant folding and the executor both call these functions.
//!
//! As in [`dxil_ir::scalar`], a value is its bits in a `u64`, and a constant operation and type cost no dispatch.
//! Results are the same on every host, and a NaN that an operation makes is always [`quiet_nan`]. Denormals are kept;
//! flushing them is the caller's business.
//!
//! ```
//! use dxil_ir::Scalar;
//! use dxil_shader::{DxOp, arithmetic};
//!
//! assert_eq!(arithmetic::evaluate(DxOp::Countbits, Scalar::Int(32), &[0b1011]), Some(3));
//! assert_eq!(arithmetic::evaluate(DxOp::WaveGetLaneCount, Scalar::Int(32), &[]), None);
//! ```

mod float;
mod integer;
#[cfg(test)]
mod tests;

use dxil_ir::{BinaryOp, CastOp, Scalar, scalar};
pub use float::{flush_subnormal, is_nan, quiet_nan};

use crate::DxOp;

const I8: Scalar = Scalar::Int(8);
const I32: Scalar = Scalar::Int(32);

/// The result of `op` for the overload `ty` and the arguments after the opcode; one lane of it, for a vector overload.
/// Operations without overloads ignore `ty`.
///
/// It is `None` if `op` is no function of its arguments alone, has several results, or takes other arguments.
#[inline(always)]
pub fn evaluate(op: DxOp, ty: Scalar, args: &[u64]) -> Option<u64> {
    Some(match (op, args) {
        (DxOp::MakeDouble, &[low, high]) => high << 32 | low,
        (
            DxOp::BitcastI16toF16
            | DxOp::BitcastF16toI16
            | DxOp::BitcastI32toF32
            | DxOp::BitcastF32toI32
            | DxOp::BitcastI64toF64
            | DxOp::BitcastF64toI64,
            &[x],
        ) => x,
        (DxOp::LegacyF32ToF16, &[x]) => float::to_half_toward_zero(x),
        (DxOp::LegacyF16ToF32, &[x]) => float::convert(Scalar::F16, Scalar::F32, x & 0xffff),
        (DxOp::LegacyDoubleToFloat, &[x]) => float::convert(Scalar::F64, Scalar::F32, x),
        (DxOp::LegacyDoubleToSInt32, &[x]) => scalar::cast(CastOp::FpToSi, Scalar::F64, I32, x),
        (DxOp::LegacyDoubleToUInt32, &[x]) => scalar::cast(CastOp::FpToUi, Scalar::F64, I32, x),
        _ if ty.is_float() => float::evaluate(op, ty, args)?,
        _ => integer::evaluate(op, ty, args)?,
    })
}

/// Like [`evaluate`], for the operations that return a struct: its members in order, then zeros.
#[inline(always)]
pub fn evaluate_struct(op: DxOp, ty: Scalar, args: &[u64]) -> Option<[u64; 4]> {
    let high_then_low = |product: u64| [product >> 32, product & I32.mask(), 0, 0];
    Some(match (op, args) {
        (DxOp::IMul, &[a, b]) => high_then_low((I32.to_i64(a) * I32.to_i64(b)) as u64),
        (DxOp::UMul, &[a, b]) => high_then_low(a.wrapping_mul(b)),
        (DxOp::UDiv, &[a, b]) => {
            [scalar::binary(BinaryOp::UDiv, I32, a, b), scalar::binary(BinaryOp::URem, I32, a, b), 0, 0]
        }
        (DxOp::UAddc, &[a, b]) => [scalar::binary(BinaryOp::Add, I32, a, b), a.wrapping_add(b) >> 32, 0, 0],
        (DxOp::USubb, &[a, b]) => [scalar::binary(BinaryOp::Sub, I32, a, b), u64::from(a < b), 0, 0],
        (DxOp::SplitDouble, &[x]) => [x & I32.mask(), x >> 32, 0, 0],
        (DxOp::Unpack4x8, &[is_signed, packed]) => {
            let widen = if is_signed == 0 { CastOp::ZExt } else { CastOp::SExt };
            integer::bytes(packed).map(|byte| scalar::cast(widen, I8, ty, byte))
        }
        _ => return None,
    })
}
