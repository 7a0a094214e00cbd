//! `pow`, which is a product for some constant exponents and `exp2(log2(x) * y)` for all others.
//!
//! The two differ for a negative base, and an exponent may only turn out constant once variables are values. So any
//! other stays a high-level call until [`settle`].

use dxil_ir::{Builder, ConstKind, Context, Emit, Op, Value};
use dxil_shader::{DxOp, EmitHl, Intrinsic};

use super::Call;
use super::patterns::each;
use crate::math::Math;
use crate::options::{Options, Switches};
use crate::translate::{Components, Lowered, Lowering};

/// How many instructions deep an exponent is searched for its constants.
const DEEPEST_EXPONENT: u32 = 6;

pub(super) fn pow(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    let (exponents, count) = (l.lowered(call.arg(1)?), l.leaf(call.ty).count);
    let differ =
        exponents.values().windows(2).any(|pair| pair[0] != pair[1] && pair[0].is_const() && pair[1].is_const());
    each(l, call, |l, [x, y]| if differ || count > 16 { by_logarithm(l, x, y) } else { raise(l, x, y, count) })
}

/// `x` to the `y`, as one of `count` components.
pub(super) fn raise(l: &mut Lowering<'_>, x: Value, y: Value, count: u32) -> Value {
    if y.is_const() {
        let options = l.options();
        return expand(l, options, x, y, count);
    }
    let (ty, count) = (l.type_of(x), l.u32(count));
    l.hl(Intrinsic::Pow, ty, &[x, y, count])
}

/// The code for what [`raise`] has put off.
pub(super) fn settle(build: &mut Builder<'_>, args: &[Value]) -> Option<Value> {
    let &[x, y, count] = args else { return None };
    let (options, count) = (Options::of(build.cx), build.cx.bits(count)? as u32);
    let y = folded(build, y, DEEPEST_EXPONENT).unwrap_or(y);
    Some(expand(build, options, x, y, count))
}

/// The constant that `value` comes to within `depth` steps.
fn folded(build: &mut Builder<'_>, value: Value, depth: u32) -> Option<Value> {
    let Some(inst) = value.as_inst() else { return Some(value) };
    let (data, mut operands) = (build.body[inst], Components::from_slice(build.body.operands(inst)));
    for operand in &mut operands {
        *operand =
            folded(build, *operand, depth.checked_sub(1).filter(|_| data.op != Op::Phi)?).filter(|it| it.is_const())?;
    }
    dxil_opt::lowering::fold(build.cx, build.body, &data, &operands).map(Value::from)
}

fn expand<'a>(e: &mut impl Emit<'a>, options: Options, x: Value, y: Value, count: u32) -> Value {
    match whole_exponent(e.builder().cx, y) {
        Some(2) => e.mul(x, x),
        Some(exponent) if options.has(Switches::FXC_COMPATIBLE) && is_short(exponent, count) => product(e, x, exponent),
        _ => by_logarithm(e, x, y),
    }
}

fn by_logarithm<'a>(e: &mut impl Emit<'a>, x: Value, y: Value) -> Value {
    let logarithm = e.apply(DxOp::Log, &[x]);
    let scaled = e.mul(logarithm, y);
    e.apply(DxOp::Exp, &[scaled])
}

fn whole_exponent(cx: &mut Context, y: Value) -> Option<i32> {
    let first = match cx.const_kind(y)? {
        ConstKind::Scalar(_) => y.as_const()?,
        _ => {
            let (vector, len) = (y.as_const()?, cx.types.vector_len(cx.constants.ty(y.as_const()?))?);
            let first = cx.member(vector, 0)?;
            (1..len).all(|lane| cx.member(vector, lane.into()) == Some(first)).then_some(first)?
        }
    };
    cx.float_value(first).filter(|&number| f64::from(number as i32) == number).map(|number| number as i32)
}

/// Whether FXC, the compiler before DXC, would multiply.
fn is_short(exponent: i32, count: u32) -> bool {
    let magnitude = exponent.unsigned_abs();
    let products = magnitude.checked_ilog2().map_or(0, |squarings| squarings + magnitude.count_ones() - 1);
    products <= if exponent < 0 { count + 1 } else { 2 * count + 1 }
}

/// By repeated squaring.
fn product<'a>(e: &mut impl Emit<'a>, x: Value, exponent: i32) -> Value {
    let (mut square, mut product, magnitude) = (x, None, exponent.unsigned_abs());
    for bit in 0..u32::BITS - magnitude.leading_zeros() {
        if bit > 0 {
            square = e.mul(square, square);
        }
        if magnitude >> bit & 1 == 1 {
            product = Some(product.map_or(square, |product| e.mul(product, square)));
        }
    }
    match product {
        None => e.constant(x, 1.0),
        Some(product) if exponent < 0 => e.reciprocal(product),
        Some(product) => product,
    }
}
