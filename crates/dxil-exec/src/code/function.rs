//! Pure functions of scalars, and the loops that apply the common ones to whole rows.

use dxil_ir::Scalar::F32;
use dxil_ir::{BinaryOp, CastOp, Predicate, Scalar, scalar};
use dxil_shader::{DxOp, arithmetic};

use super::{I1, I32, ROW, Register, Row};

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
    /// `offset + index * stride` from `offset, index, stride, limit`. The index is clamped to within the limit, so an
    /// offset that is far out of bounds does not wrap back in.
    Index,
}

/// Applies a function to every lane of a plane. The registers are the result's, then the arguments'.
pub(crate) type Kernel = fn(&mut [Row], &[Register]);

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
            Self::Index => {
                let (offset, index, stride, limit) = (args[0] as i32, args[1] as i32, args[2] as i32, args[3] as i32);
                (offset.wrapping_add(index.min(limit).max(limit.wrapping_neg()).wrapping_mul(stride)) as u32).into()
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
            Self::Index => I32,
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

    /// A loop that also flushes subnormal results, for the commonest arithmetic.
    pub(super) fn flushing_kernel(self) -> Option<Kernel> {
        macro_rules! kernels {
            ($($arity:literal: $function:ident($op:path);)*) => {
                match self {
                    $(Self::$function($op, F32) => Some(|rows, registers| {
                        on_rows::<$arity>(rows, registers, #[inline(always)] |args| {
                            Self::Flush.evaluate(&[Self::$function($op, F32).evaluate(&args)])
                        })
                    }),)*
                    _ => None,
                }
            };
        }
        kernels! {
            2: Binary(BinaryOp::FAdd);
            2: Binary(BinaryOp::FSub);
            2: Binary(BinaryOp::FMul);
            3: Dx(DxOp::FMad);
            6: Dx(DxOp::Dot3);
        }
    }

    /// A loop for this very function, if it is cheap enough to waste on inactive lanes.
    pub(super) fn kernel(self) -> Option<Kernel> {
        macro_rules! kernels {
            ($($arity:literal: $function:ident $rest:tt for $family:ident: $($op:ident)*;)*) => {
                match self {
                    Self::Select(ty) if ty.bits() <= 32 => Some(kernels!(@loop 3 Self::Select(I32))),
                    Self::Index => Some(kernels!(@loop 4 Self::Index)),
                    Self::Flush => Some(kernels!(@loop 1 Self::Flush)),
                    $($(kernels!(@name $function $family $op $rest) => {
                        Some(kernels!(@loop $arity kernels!(@name $function $family $op $rest)))
                    })*)*
                    _ => None,
                }
            };
            (@name $function:ident $family:ident $op:ident ($($ty:ident),*)) => {
                Self::$function($family::$op, $($ty),*)
            };
            (@loop $arity:literal $function:expr) => {
                |rows, registers| on_rows::<$arity>(rows, registers, #[inline(always)] |args| $function.evaluate(&args))
            };
        }
        kernels! {
            2: Binary(I32) for BinaryOp: Add Sub Mul Shl LShr AShr And Or Xor;
            2: Binary(I1) for BinaryOp: And Or Xor;
            2: Binary(F32) for BinaryOp: FAdd FSub FMul FDiv;
            2: Compare(I32) for Predicate: Eq Ne Ugt Uge Ult Ule Sgt Sge Slt Sle;
            2: Compare(I1) for Predicate: Eq Ne;
            2: Compare(F32) for Predicate: FOeq FOgt FOge FOlt FOle FUne FUgt FUge FUlt FUle;
            1: Cast(I32, F32) for CastOp: UiToFp SiToFp;
            1: Cast(I1, F32) for CastOp: UiToFp;
            1: Cast(F32, I32) for CastOp: FpToUi FpToSi;
            1: Dx(F32) for DxOp: FAbs Saturate Sqrt Rsqrt;
            2: Dx(F32) for DxOp: FMin FMax;
            3: Dx(F32) for DxOp: FMad;
            4: Dx(F32) for DxOp: Dot2;
            6: Dx(F32) for DxOp: Dot3;
            8: Dx(F32) for DxOp: Dot4;
            2: Dx(I32) for DxOp: IMin IMax UMin UMax;
            3: Dx(I32) for DxOp: IMad UMad;
        }
    }
}

#[inline(always)]
fn on_rows<const N: usize>(rows: &mut [Row], registers: &[Register], function: impl Fn([u64; N]) -> u64) {
    let registers = &registers[..=N];
    let args: [&Row; N] = std::array::from_fn(|position| &rows[registers[position + 1].index()]);
    // A row of its own tells the compiler that the result overlaps no argument.
    let mut result = [0; ROW];
    for (lane, result) in result.iter_mut().enumerate() {
        *result = function(std::array::from_fn(|position| args[position][lane].into())) as u32;
    }
    rows[registers[0].index()] = result;
}
