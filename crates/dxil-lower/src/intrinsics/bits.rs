//! The intrinsics that see numbers as bits and bytes.

use dxil_ir::BinaryOp::{AShr, Add, And, LShr, Or};
use dxil_ir::{CastOp, Emit, Predicate, Type, Value};
use dxil_shader::{DxOp, EmitDx};

use super::patterns::each;
use super::{Call, components};
use crate::math::Math;
use crate::translate::{Components, Lowered, Lowering};

/// The fields of a `float`.
pub(super) const EXPONENT: u32 = 0x7f80_0000;
pub(super) const MANTISSA: u32 = 0x007f_ffff;

/// What `Pack4x8` does with a number that is no byte.
#[derive(Clone, Copy)]
pub(super) enum Packing {
    Truncate,
    ClampUnsigned,
    ClampSigned,
}

#[derive(Clone, Copy)]
pub(super) enum Bytes {
    Unsigned,
    Signed,
}

pub(super) fn reinterpret(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    let element = l.component_type(call.ty);
    each(l, call, |l, [x]| l.change(CastOp::Bitcast, x, element))
}

/// `asuint(double, out low, out high)`.
pub(super) fn split_double(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    let doubles = call.numbers(l, 0)?;
    let split = |double| {
        let halves = l.apply(DxOp::SplitDouble, &[double]);
        l.members::<2>(halves).into()
    };
    let (low, high): (Components, Components) = doubles.into_iter().map(split).unzip();
    call.output(l, 1, low)?;
    call.output(l, 2, high).map(|()| Lowered::NOTHING)
}

/// DXIL counts from the top bit, and HLSL from the bottom. Both say -1 for none.
pub(super) fn first_bit_high(l: &mut Lowering<'_>, call: Call<'_>, op: DxOp) -> Option<Lowered> {
    each(l, call, |l, [x]| {
        let (element, from_top) = (l.element_of(x), l.apply(op, &[x]));
        let top = l.cx().types.int_width(element).unwrap_or(1) - 1;
        let from_bottom = l.subtract_from(top.into(), from_top);
        let is_none = l.test(from_top, Predicate::Eq, -1.0);
        l.unless(is_none, -1.0, from_bottom)
    })
}

/// Both results are zero for zero, and the mantissa has no sign.
pub(super) fn frexp(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    const ONE_HALF: u32 = 0.5f32.to_bits();

    let field = |l: &mut Lowering<'_>, x, mask: u32, op, operand: f64| {
        let (bits, is_nonzero) = (l.change(CastOp::Bitcast, x, Type::I32), l.is_nonzero(x));
        let (field, kept) = (l.with(bits, And, mask), l.change(CastOp::SExt, is_nonzero, Type::I32));
        let field = l.with(field, op, operand);
        l.and(field, kept)
    };
    let exponents = each(l, call, |l, [x]| {
        let unbiased = field(l, x, EXPONENT, Add, -f64::from(ONE_HALF));
        let exponent = l.with(unbiased, AShr, MANTISSA.count_ones());
        l.change(CastOp::SiToFp, exponent, Type::F32)
    })?;
    let mantissas = each(l, call, |l, [x]| {
        let bits = field(l, x, MANTISSA, Or, ONE_HALF.into());
        l.change(CastOp::Bitcast, bits, Type::F32)
    });
    call.output(l, 1, exponents)?;
    mantissas
}

/// Each pair of components is one number, low half first.
pub(super) fn add_uint64(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    let (a, b, mut sums) = (call.numbers(l, 0)?, call.numbers(l, 1)?, Components::new());
    if !matches!(a.len(), 2 | 4) {
        return Some(l.fail("AddUint64 can only be applied to uint2 and uint4 operands").into());
    }
    for (a, b) in a.chunks_exact(2).zip(b.chunks_exact(2)) {
        let sum = l.apply(DxOp::UAddc, &[a[0], b[0]]);
        let [low, carry] = l.members(sum);
        let (carry, high) = (l.change(CastOp::ZExt, carry, Type::I32), l.add(a[1], b[1]));
        sums.extend([low, l.add(high, carry)]);
    }
    Some(sums.into())
}

/// Compares the reference with four windows of four bytes, each one byte further into the source.
pub(super) fn msad4(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    let (reference, [low, high], sums) = (call.number(l, 0)?, call.exactly(l, 1)?, call.exactly::<4>(l, 2)?);
    components([0, 1, 2, 3].map(|byte: usize| {
        let shift = 8 * byte as u32;
        let window = if shift == 0 {
            low
        } else {
            let operands = [l.u32(shift), l.u32(32 - shift), high, l.with(low, LShr, shift)];
            l.apply(DxOp::Bfi, &operands)
        };
        l.apply(DxOp::Msad, &[reference, window, sums[byte]])
    }))
}

pub(super) fn color_to_bytes(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    /// The fraction keeps the conversion from rounding a whole number down.
    const SCALE: f64 = 255.001953;

    let [red, green, blue, alpha] = call.exactly(l, 0)?;
    components([blue, green, red, alpha].map(|channel| {
        let scaled = l.times(channel, SCALE);
        l.change(CastOp::FpToSi, scaled, Type::I32)
    }))
}

pub(super) fn pack(l: &mut Lowering<'_>, call: Call<'_>, packing: Packing) -> Option<Lowered> {
    let (mode, [x, y, z, w]) = (l.u8(packing as u8), call.exactly(l, 0)?);
    Some(l.apply(DxOp::Pack4x8, &[mode, x, y, z, w]).into())
}

pub(super) fn unpack(l: &mut Lowering<'_>, call: Call<'_>, bytes: Bytes) -> Option<Lowered> {
    let (element, operands) = (l.component_type(call.ty), [l.u8(bytes as u8), call.number(l, 0)?]);
    let unpacked = l.dx(DxOp::Unpack4x8, element, &operands);
    components(l.members::<4>(unpacked))
}

/// `dot2add` and `dot4add`, whose operations take the sum first.
pub(super) fn dot_and_add(l: &mut Lowering<'_>, call: Call<'_>, op: DxOp) -> Option<Lowered> {
    let operands: Vec<Value> =
        [call.numbers(l, 2)?, call.numbers(l, 0)?, call.numbers(l, 1)?].into_iter().flatten().collect();
    Some(l.apply(op, &operands).into())
}
