//! Loops that apply one cheap function to whole rows, active lanes or not. The compiler vectorizes them.

use dxil_ir::Scalar::F32;
use dxil_ir::{BinaryOp, CastOp, Predicate};
use dxil_shader::DxOp;
use multiversion::multiversion;

use super::wave::Plane;
use crate::code::{Function, I1, I32, ROW, Register, Row};

/// Applies a function to a wave. The registers are the result's, then the arguments'.
pub(crate) type Kernel = fn(&mut [Plane], &[Register]);

/// The loop for a function of so many arguments, of which the last so many are constant; then `$finish` on its result.
macro_rules! kernel {
    ($arity:literal, $constants:literal, $function:expr $(, $finish:expr)?) => {{
        #[inline(always)]
        fn evaluate(args: [u64; $arity]) -> u64 {
            let result = $function.evaluate(&args);
            $(let result = $finish.evaluate(&[result]);)?
            result
        }
        Some(|planes, registers| on_rows::<$arity, $constants>(planes, registers, evaluate))
    }};
}

/// A loop that also flushes subnormal results, for the commonest arithmetic.
pub(crate) fn flushing_kernel(function: Function) -> Option<Kernel> {
    use Function::*;
    match function {
        Binary(BinaryOp::FAdd, F32) => kernel!(2, 0, Binary(BinaryOp::FAdd, F32), Flush),
        Binary(BinaryOp::FSub, F32) => kernel!(2, 0, Binary(BinaryOp::FSub, F32), Flush),
        Binary(BinaryOp::FMul, F32) => kernel!(2, 0, Binary(BinaryOp::FMul, F32), Flush),
        Binary(BinaryOp::FDiv, F32) => kernel!(2, 0, Binary(BinaryOp::FDiv, F32), Flush),
        Dx(DxOp::FMad, F32) => kernel!(3, 0, Dx(DxOp::FMad, F32), Flush),
        Dx(DxOp::Dot3, F32) => kernel!(6, 0, Dx(DxOp::Dot3, F32), Flush),
        _ => None,
    }
}

/// The loop for `function`, if it has one. `last_is_constant` says that of its last argument.
pub(crate) fn kernel(function: Function, last_is_constant: bool) -> Option<Kernel> {
    use Function::*;
    macro_rules! kernels {
        ($($arity:literal: $function:ident $types:tt for $family:ident: $($op:ident)*;)*) => {
            match function {
                $($(kernels!(@name $function $family $op $types) => kernel!($arity, 0, kernels!(@name $function $family $op $types)),)*)*
                _ => None,
            }
        };
        (@name $function:ident $family:ident $op:ident ($($ty:ident),*)) => {
            $function($family::$op, $($ty),*)
        };
    }
    match function {
        // Baseline vector instructions shift all lanes by one count.
        Binary(BinaryOp::Shl, I32) if last_is_constant => kernel!(2, 1, Binary(BinaryOp::Shl, I32)),
        Binary(BinaryOp::LShr, I32) if last_is_constant => kernel!(2, 1, Binary(BinaryOp::LShr, I32)),
        Binary(BinaryOp::AShr, I32) if last_is_constant => kernel!(2, 1, Binary(BinaryOp::AShr, I32)),
        Select(ty) if ty.bits() <= 32 => kernel!(3, 0, Select(I32)),
        Flush => kernel!(1, 0, Flush),
        Index(4) => kernel!(2, 0, Index(4)),
        Index(16) => kernel!(2, 0, Index(16)),
        _ => kernels! {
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
        },
    }
}

/// Of the `N` arguments, the last `CONSTANTS` are the same in every lane.
#[multiversion(targets("x86_64+avx2"))]
fn on_rows<const N: usize, const CONSTANTS: usize>(
    planes: &mut [Plane],
    registers: &[Register],
    function: impl Fn([u64; N]) -> u64,
) {
    let (result, registers) = (registers[0].index(), registers[1..].first_chunk::<N>().expect("the step has them"));
    for plane in planes {
        if plane.active == 0 {
            continue;
        }
        let rows = &mut plane.registers.0[..];
        let mut args: [&Row; N] = [&[0; ROW]; N];
        for position in 0..N {
            args[position] = &rows[registers[position].index()];
        }
        // A row of its own tells the compiler that the result overlaps no argument.
        let mut row = [0; ROW];
        for lane in 0..ROW {
            let mut values = [0; N];
            for position in 0..N {
                values[position] = args[position][if position < N - CONSTANTS { lane } else { 0 }].into();
            }
            row[lane] = function(values) as u32;
        }
        rows[result] = row;
    }
}
