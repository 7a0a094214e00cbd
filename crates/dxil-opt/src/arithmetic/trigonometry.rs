//! Spelling out the trigonometric operations that GPUs have no instruction for.
//!
//! ```text
//! tan(x)       =>      sin(x) / cos(x)
//! cosh(x)      =>      exp2(x * log2(e) - 1) + exp2(-x * log2(e) - 1)
//! asin(x)      =>      the angle of the point (sqrt(1 - x * x), x), by a polynomial
//! ```
//!
//! Each formula keeps its relative error to a few units in the last place, near zero too. Only that of `sinh` and
//! `cosh` grows with `x`, to tens of units, since `exp2` magnifies the rounding of its exponent. Any formula is another
//! rounding, so a `precise` operation stays.

use std::f64::consts::{FRAC_PI_2, LOG2_E, PI};

use dxil_analysis::{FunctionUnit, Group, Pass, Run};
use dxil_ir::BinaryOp::{self, FAdd, FDiv, FMul, FSub};
use dxil_ir::{Builder, Emit, Predicate, Type, Value};
use dxil_shader::{DxCall, DxOp, EmitDx};

use crate::floats::FloatMode;

pub(crate) static EXPAND_TRIGONOMETRY: Pass = Pass {
    name: "hlsl-dxil-expand-trig-intrinsics",
    group: Group::Catalogue,
    summary: "Spells out tan, asin, acos, atan, sinh, cosh and tanh, unless they are precise",
    options: &[],
    run: Run::Function(expand),
};

/// `atan(t) / t` in powers of `t * t`, within 2e-8 up to one: Abramowitz and Stegun, 4.4.49.
const ARCTANGENT: [f64; 9] = [
    1.0,
    -0.333_331_452_8,
    0.199_935_508_5,
    -0.142_088_994_4,
    0.106_562_639_3,
    -0.075_289_640_0,
    0.042_909_613_8,
    -0.016_165_736_7,
    0.002_866_225_7,
];
/// Taylor's series of `sinh(x) / x` in powers of `x * x`, within 3e-8 up to one.
const HYPERBOLIC_SINE: [f64; 5] = [1.0, 1.0 / 6.0, 1.0 / 120.0, 1.0 / 5040.0, 1.0 / 362_880.0];
/// From here on `tanh` is one in 32 bits, and `cosh` still fits in 16.
const SATURATED: f64 = 10.0;

fn expand(unit: &mut FunctionUnit<'_>) {
    let (mode, FunctionUnit { cx, body, .. }) = (FloatMode::of(unit), unit);
    for inst in body.all_insts().collect::<Vec<_>>() {
        let Some(DxCall { op, args: &[x], .. }) = DxCall::of(cx, body, inst) else { continue };
        let (ty, is_relaxed) = (body[inst].ty, mode.is_relaxed(cx, &body[inst]));
        let mut formula = Formula { build: Builder::before(cx, body, inst), ty };
        if let Some(result) = is_relaxed.then(|| formula.of(op, x)).flatten() {
            body.replace(inst, result);
        }
    }
}

/// Writes arithmetic of one scalar or vector type.
struct Formula<'a> {
    build: Builder<'a>,
    ty: Type,
}

impl Formula<'_> {
    fn of(&mut self, op: DxOp, x: Value) -> Option<Value> {
        Some(match op {
            DxOp::Tan => {
                let [sine, cosine] = [DxOp::Sin, DxOp::Cos].map(|op| self.call(op, x));
                self.binary(FDiv, sine, cosine)
            }
            DxOp::Atan => {
                let (size, one) = (self.call(DxOp::FAbs, x), self.number(1.0));
                let angle = self.angle(one, size);
                self.mirrored_if_negative(x, angle, 0.0)
            }
            DxOp::Asin | DxOp::Acos => {
                let (size, one) = (self.call(DxOp::FAbs, x), self.number(1.0));
                let [less, more] = [FSub, FAdd].map(|op| self.binary(op, one, size));
                let square = self.binary(FMul, less, more);
                let leg = self.call(DxOp::Sqrt, square);
                let (angle, sum) =
                    if op == DxOp::Asin { (self.angle(leg, size), 0.0) } else { (self.angle(size, leg), PI) };
                self.mirrored_if_negative(x, angle, sum)
            }
            DxOp::Hcos => {
                let [rising, falling] = self.half_exponentials(x);
                self.binary(FAdd, rising, falling)
            }
            DxOp::Hsin => {
                let halves = self.half_exponentials(x);
                self.hyperbolic_sine(x, halves)
            }
            DxOp::Htan => {
                let [low, high] = [-SATURATED, SATURATED].map(|bound| self.number(bound));
                let (is_low, is_high) = (self.is_less(x, low), self.is_less(high, x));
                let raised = self.build.select(is_low, low, x);
                let x = self.build.select(is_high, high, raised);
                let halves = self.half_exponentials(x);
                let (sine, cosine) = (self.hyperbolic_sine(x, halves), self.binary(FAdd, halves[0], halves[1]));
                self.binary(FDiv, sine, cosine)
            }
            _ => return None,
        })
    }

    /// The angle of a point in the first quadrant.
    fn angle(&mut self, x: Value, y: Value) -> Value {
        let is_steep = self.is_less(x, y);
        let (short, long) = (self.build.select(is_steep, x, y), self.build.select(is_steep, y, x));
        let slope = self.binary(FDiv, short, long);
        let (angle, right_angle) = (self.odd_polynomial(slope, &ARCTANGENT), self.number(FRAC_PI_2));
        let rest = self.binary(FSub, right_angle, angle);
        self.build.select(is_steep, rest, angle)
    }

    /// `value`, or `sum - value` where `x` is negative.
    fn mirrored_if_negative(&mut self, x: Value, value: Value, sum: f64) -> Value {
        let (zero, sum) = (self.number(0.0), self.number(sum));
        let (is_negative, mirrored) = (self.is_less(x, zero), self.binary(FSub, sum, value));
        self.build.select(is_negative, mirrored, value)
    }

    /// Half of `e` to the `x`, and to the `-x`. Halving in the exponent overflows no sooner than the result does.
    fn half_exponentials(&mut self, x: Value) -> [Value; 2] {
        let (scale, minus_one) = (self.number(LOG2_E), self.number(-1.0));
        let exponent = self.binary(FMul, x, scale);
        [FAdd, FSub].map(|op| {
            let exponent = self.binary(op, minus_one, exponent);
            self.call(DxOp::Exp, exponent)
        })
    }

    /// Near zero the exponentials cancel, so a series stands in.
    fn hyperbolic_sine(&mut self, x: Value, [rising, falling]: [Value; 2]) -> Value {
        let (size, one) = (self.call(DxOp::FAbs, x), self.number(1.0));
        let (is_small, series) = (self.is_less(size, one), self.odd_polynomial(x, &HYPERBOLIC_SINE));
        let difference = self.binary(FSub, rising, falling);
        self.build.select(is_small, series, difference)
    }

    fn odd_polynomial(&mut self, x: Value, coefficients: &[f64]) -> Value {
        let square = self.binary(FMul, x, x);
        let numbers: Vec<Value> = coefficients.iter().map(|&coefficient| self.number(coefficient)).collect();
        let sum =
            numbers.into_iter().rev().reduce(|sum, next| self.build.dx(DxOp::FMad, self.ty, &[sum, square, next]));
        self.binary(FMul, x, sum.expect("there are coefficients"))
    }

    fn number(&mut self, number: f64) -> Value {
        let cx = &mut *self.build.cx;
        let scalar = cx.float(cx.types.lane(self.ty), number);
        cx.types.vector_len(self.ty).map_or(scalar, |len| cx.aggregate(self.ty, &vec![scalar; len as usize])).into()
    }

    fn call(&mut self, op: DxOp, x: Value) -> Value {
        self.build.dx(op, self.ty, &[x])
    }

    /// Not `fast`: `atan` of infinity has a value, and regrouping would bring the cancellations back.
    fn binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Value {
        self.build.binary(op, a, b)
    }

    fn is_less(&mut self, a: Value, b: Value) -> Value {
        self.build.compare(Predicate::FOlt, a, b)
    }
}
