//! Pure functions of scalars.

use dxil_ir::Scalar::F32;
use dxil_ir::{BinaryOp, CastOp, Predicate, Scalar, scalar};
use dxil_shader::{DxOp, arithmetic};

use super::I32;

/// How far one index may move a pointer: beyond any object, and far from overflow.
const FARTHEST_OFFSET: u32 = 1 << 27;

/// A function with one result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Binary(BinaryOp, Scalar),
    Compare(Predicate, Scalar),
    Cast(CastOp, Scalar, Scalar),
    Select(Scalar),
    Dx(DxOp, Scalar),
    /// Flushes a subnormal float.
    Flush,
    /// `offset + index * stride` from `offset, index`, for this stride. An index that goes very far gives an offset
    /// outside every object, where it might otherwise wrap back in.
    Index(u32),
}

impl Function {
    #[inline(always)]
    pub fn evaluate(self, args: &[u64]) -> u64 {
        match self {
            Self::Binary(op, ty) => scalar::binary(op, ty, args[0], args[1]),
            Self::Compare(predicate, ty) => scalar::compare(predicate, ty, args[0], args[1]).into(),
            Self::Cast(op, from, to) => scalar::cast(op, from, to, args[0]),
            Self::Select(_) => std::hint::select_unpredictable(args[0] != 0, args[1], args[2]),
            Self::Dx(op, ty) => arithmetic::evaluate(op, ty, args).unwrap_or(0),
            Self::Flush => arithmetic::flush_subnormal(F32, args[0]),
            Self::Index(stride) => {
                let (offset, index, limit) = (args[0] as u32, args[1] as u32, FARTHEST_OFFSET / stride.max(1) + 1);
                let is_near = index.wrapping_add(limit) < 2 * limit;
                if is_near { offset.wrapping_add(index.wrapping_mul(stride)) } else { 1 << 31 }.into()
            }
        }
    }

    /// The type that the function works on.
    pub fn overload(self) -> Scalar {
        match self {
            Self::Binary(_, ty) | Self::Compare(_, ty) | Self::Cast(_, ty, _) | Self::Select(ty) | Self::Dx(_, ty) => {
                ty
            }
            Self::Flush => F32,
            Self::Index(_) => I32,
        }
    }

    /// Whether a float result can be subnormal although no argument is.
    pub(super) fn can_underflow(self) -> bool {
        use DxOp::{FMax, FMin, Rsqrt, Saturate, Sqrt};
        !matches!(
            self,
            Self::Cast(CastOp::UiToFp | CastOp::SiToFp, ..) | Self::Dx(FMin | FMax | Saturate | Sqrt | Rsqrt, _)
        )
    }
}
