//! Float arithmetic. Nearly every rule here may change a rounding, or what becomes of a NaN, an infinity or a negative
//! zero, so each instruction that it looks at has to be `fast`.

use dxil_ir::BinaryOp::{self, *};
use dxil_ir::{Const, InstData, Op, Value};
use dxil_shader::{DxCall, DxOp};

use crate::simplify::Simplifier;

/// Only arithmetic does. `FAbs`, bit casts and inputs hand on a subnormal as it is.
fn flushes_its_result(op: DxOp) -> bool {
    use DxOp::*;
    (Cos..=RoundZ).contains(&op) || matches!(op, Saturate | FMin | FMax | FMad | Dot2 | Dot3 | Dot4)
}

impl Simplifier<'_> {
    pub(super) fn rewrite_float(&mut self, data: &InstData, op: BinaryOp, a: Value, b: Value) -> Option<Value> {
        if !self.mode.is_relaxed(self.cx(), data) {
            return self.rewrite_precise(data, op, a, b);
        }
        let rewritten = match (op, self.number(b)) {
            (FAdd, Some(constant)) => self.float_offset(a, constant),
            (FAdd, None) => self
                .float_add(a, b)
                .or_else(|| self.float_add(b, a))
                .or_else(|| self.factor_out(FAdd, a, b))
                .or_else(|| self.factor_into_sum(a, b, 3)),
            (FSub, Some(constant)) => self.with_number(FAdd, a, -constant),
            (FSub, None) => self.float_subtract(a, b).or_else(|| self.factor_out(FSub, a, b)),
            (FMul, Some(factor)) => self.float_scale(a, factor),
            (FMul, None) => self.float_multiply(a, b).or_else(|| self.float_multiply(b, a)),
            (FDiv, Some(divisor)) => self.with_number(FMul, a, divisor.recip()),
            (FDiv, None) => self.float_divide(a, b),
            _ => None,
        };
        rewritten
            .or_else(|| b.as_const().and_then(|_| self.fold_through_choice(data, a, &[b])))
            .or_else(|| self.regroup(op, a, b))
            .filter(|&value| self.can_stand_for_arithmetic(value))
    }

    /// Whether `value` may replace arithmetic on it: unless that has to flush a subnormal which `value` could be.
    pub(super) fn can_stand_for_arithmetic(&self, value: Value) -> bool {
        self.mode.may_skip_flush(self.ty(value))
            || self.number(value).is_some()
            || matches!(self.body().definition(value), Some((Op::Binary(_), _)))
            || DxCall::of(self.cx(), self.body(), value).is_some_and(|call| flushes_its_result(call.op))
    }

    /// The few rules that change no result.
    fn rewrite_precise(&mut self, data: &InstData, op: BinaryOp, a: Value, b: Value) -> Option<Value> {
        let number = self.number(b)?;
        let is_identity = match op {
            FMul | FDiv => number == 1.0,
            FAdd | FSub => number == 0.0 && number.is_sign_negative() == (op == FAdd),
            _ => false,
        };
        if is_identity && self.can_stand_for_arithmetic(a) {
            return Some(a);
        }
        // Dividing by a power of two is multiplying by one.
        let is_power_of_two = op == FDiv && number.to_bits().trailing_zeros() >= f64::MANTISSA_DIGITS - 1;
        let reciprocal = is_power_of_two.then(|| self.constant_like(a, number.recip()))??;
        self.make(InstData { op: Op::Binary(FMul), ..*data }, &[a, reciprocal])
    }

    /// The value of a constant that the hardware does not flush, and whose product with a few others fits an `f64`.
    #[inline(always)]
    pub(super) fn number(&self, value: Value) -> Option<f64> {
        self.constant_number(value.as_const()?)
    }

    fn constant_number(&self, constant: Const) -> Option<f64> {
        let scalar = self.cx().types.scalar(self.cx().constants.ty(constant)).filter(|scalar| scalar.is_float())?;
        let bits = self.cx().bits(constant).filter(|&bits| !scalar.is_subnormal(bits))?;
        Some(scalar.to_f64(bits)).filter(|&number| number == 0.0 || (1e-100..1e100).contains(&number.abs()))
    }

    /// `number` in the type of `like`, unless it overflows or underflows there.
    fn constant_like(&mut self, like: Value, number: f64) -> Option<Value> {
        let constant = self.build.cx.float(self.ty(like), number).into();
        self.number(constant).filter(|&rounded| (rounded == 0.0) == (number == 0.0)).map(|_| constant)
    }

    fn with_number(&mut self, op: BinaryOp, a: Value, number: f64) -> Option<Value> {
        let constant = self.constant_like(a, number)?;
        self.binary(op, a, constant)
    }

    fn number_with(&mut self, op: BinaryOp, number: f64, b: Value) -> Option<Value> {
        let constant = self.constant_like(b, number)?;
        self.binary(op, constant, b)
    }

    /// `x` and `c`, if `value` is `x op c`.
    #[inline(always)]
    fn as_with_number(&self, op: BinaryOp, value: Value) -> Option<(Value, f64)> {
        let (x, constant) = self.as_binary(op, value)?;
        Some((x, self.number(constant)?))
    }

    /// `c` and `x`, if `value` is `c op x`.
    #[inline(always)]
    fn as_number_with(&self, op: BinaryOp, value: Value) -> Option<(f64, Value)> {
        let (constant, x) = self.as_binary(op, value)?;
        Some((self.number(constant)?, x))
    }

    /// `x`, if `value` is `-x`.
    #[inline(always)]
    pub(super) fn as_float_negation(&self, value: Value) -> Option<Value> {
        self.as_number_with(FSub, value).filter(|&(zero, _)| zero == 0.0).map(|(_, x)| x)
    }

    /// `x` and `c` such that `value` is `x * c`, if need be with `c` one.
    fn as_multiple(&self, value: Value) -> (Value, f64) {
        self.as_with_number(FMul, value)
            .or_else(|| Some((self.as_float_negation(value)?, -1.0)))
            .unwrap_or((value, 1.0))
    }

    fn float_offset(&mut self, a: Value, constant: f64) -> Option<Value> {
        if constant == 0.0 {
            return Some(a);
        }
        // (x + c) + d = x + (c + d)
        if let Some((x, inner)) = self.as_with_number(FAdd, a) {
            return self.with_number(FAdd, x, inner + constant);
        }
        // (c - x) + d = (c + d) - x
        let (inner, x) = self.as_number_with(FSub, a)?;
        self.number_with(FSub, inner + constant, x)
    }

    fn float_add(&mut self, a: Value, b: Value) -> Option<Value> {
        // -x + b = b - x
        if let Some(x) = self.as_float_negation(a) {
            return self.binary(FSub, b, x);
        }
        // (x - b) + b = x
        self.as_binary(FSub, a).filter(|&(_, subtracted)| subtracted == b).map(|(x, _)| x)
    }

    fn float_subtract(&mut self, a: Value, b: Value) -> Option<Value> {
        if a == b {
            return self.constant_like(a, 0.0);
        }
        // (x + b) - b = x
        if let Some(x) = self.other_operand(FAdd, a, b) {
            return Some(x);
        }
        // a - (a + x) = -x
        if let Some(x) = self.other_operand(FAdd, b, a) {
            return self.number_with(FSub, -0.0, x);
        }
        // a - -x = a + x
        if let Some(x) = self.as_float_negation(b) {
            return self.binary(FAdd, a, x);
        }
        // a - (a - x) = x
        if let Some((_, x)) = self.as_binary(FSub, b).filter(|&(minuend, _)| minuend == a) {
            return Some(x);
        }
        // (x - y) - x = -y
        if let Some((_, y)) = self.as_binary(FSub, a).filter(|&(minuend, _)| minuend == b) {
            return self.number_with(FSub, -0.0, y);
        }
        let constant = self.number(a)?;
        // c - (x + d) = (c - d) - x
        if let Some((x, inner)) = self.as_with_number(FAdd, b) {
            return self.number_with(FSub, constant - inner, x);
        }
        // c - (d - x) = x + (c - d)
        if let Some((inner, x)) = self.as_number_with(FSub, b) {
            return self.with_number(FAdd, x, constant - inner);
        }
        (constant == 0.0).then(|| self.float_negate(b))?
    }

    /// `-value`, if that takes no instruction of its own.
    fn float_negate(&mut self, value: Value) -> Option<Value> {
        if let Some((x, factor)) = self.as_with_number(FMul, value) {
            return self.with_number(FMul, x, -factor);
        }
        let (x, y) = self.as_binary(FSub, value).filter(|_| self.absorbs(value))?;
        self.binary(FSub, y, x)
    }

    /// `x * k + y * k` is `(x + y) * k`; likewise for a difference, and for a shared divisor.
    fn factor_out(&mut self, op: BinaryOp, a: Value, b: Value) -> Option<Value> {
        let sign = if op == FAdd { 1.0 } else { -1.0 };
        let ((x, c), (y, d)) = (self.as_multiple(a), self.as_multiple(b));
        if x == y && a != b {
            return self.with_number(FMul, x, c + sign * d);
        }
        if !self.absorbs(a) || !self.absorbs(b) {
            return None;
        }
        if c == -d && x != a && y != b {
            let inner = self.binary(if op == FAdd { FSub } else { FAdd }, x, y)?;
            return self.with_number(FMul, inner, c);
        }
        let (outer, x, y, shared) = match (self.as_binary(FMul, a), self.as_binary(FDiv, a), self.as_binary(FDiv, b)) {
            (Some((p, q)), ..) => {
                [(p, q), (q, p)].into_iter().find_map(|(x, k)| Some((FMul, x, self.other_operand(FMul, b, k)?, k)))?
            }
            (_, Some((x, k)), Some((y, l))) if k == l => (FDiv, x, y, k),
            _ => return None,
        };
        let inner = self.binary(op, x, y)?;
        self.binary(outer, inner, shared)
    }

    /// `(s + x * k) + y * k` is `s + (x + y) * k`, also where up to `reach` other terms lie between.
    fn factor_into_sum(&mut self, sum: Value, product: Value, reach: u32) -> Option<Value> {
        let (rest, term) = self.as_binary(FAdd, sum).filter(|_| self.absorbs(sum))?;
        self.as_binary(FMul, product).filter(|_| self.absorbs(product))?;
        if let Some(merged) = self.factor_out(FAdd, term, product) {
            return self.binary(FAdd, rest, merged);
        }
        let merged = self
            .factor_out(FAdd, rest, product)
            .or_else(|| self.factor_into_sum(rest, product, reach.checked_sub(1)?))?;
        self.binary(FAdd, merged, term)
    }

    fn float_scale(&mut self, a: Value, factor: f64) -> Option<Value> {
        match factor {
            0.0 => return self.constant_like(a, 0.0),
            1.0 => return Some(a),
            -1.0 => return self.number_with(FSub, -0.0, a),
            _ => {}
        }
        // (x * c) * d = x * (c * d)
        if let Some((x, inner)) = Some(self.as_multiple(a)).filter(|&(x, _)| x != a) {
            return self.with_number(FMul, x, inner * factor);
        }
        if !self.absorbs(a) {
            return None;
        }
        // (c / x) * d = (c * d) / x
        if let Some((inner, x)) = self.as_number_with(FDiv, a) {
            return self.number_with(FDiv, inner * factor, x);
        }
        // (x * c + d) * e = x * (c * e) + d * e
        let (product, offset, sign) = match (self.as_with_number(FAdd, a), self.as_number_with(FSub, a)) {
            (Some((product, offset)), _) => (product, offset, 1.0),
            (_, Some((offset, product))) => (product, offset, -1.0),
            _ => return None,
        };
        let (x, inner) = self.as_with_number(FMul, product).filter(|_| self.absorbs(product))?;
        let scaled = self.with_number(FMul, x, sign * inner * factor)?;
        self.with_number(FAdd, scaled, offset * factor)
    }

    fn float_multiply(&mut self, a: Value, b: Value) -> Option<Value> {
        // -x * -y = x * y, and |x| * |x| = x * x
        let magnitudes = || (a == b).then(|| self.as_operation(DxOp::FAbs, a))?.map(|[x]| (x, x));
        if let Some((x, y)) =
            self.as_float_negation(a).and_then(|x| Some((x, self.as_float_negation(b)?))).or_else(magnitudes)
        {
            return self.binary(FMul, x, y);
        }
        // (1 / x) * b = b / x
        let (_, x) = self.as_number_with(FDiv, a).filter(|&(one, _)| one == 1.0 && self.absorbs(a))?;
        self.binary(FDiv, b, x)
    }

    fn float_divide(&mut self, a: Value, b: Value) -> Option<Value> {
        if self.number(a) == Some(0.0) {
            return Some(a);
        }
        // 1 / sqrt(x) = rsqrt(x)
        if let Some([x]) = self.as_operation(DxOp::Sqrt, b).filter(|_| self.number(a) == Some(1.0)) {
            return self.operation(DxOp::Rsqrt, &[x]);
        }
        // a / (1 / x) = a * x
        if let Some((1.0, x)) = self.as_number_with(FDiv, b) {
            return self.binary(FMul, a, x);
        }
        // c / (x * d) = (c / d) / x
        let (constant, (x, factor)) = (self.number(a)?, self.as_multiple(b));
        (x != b).then(|| self.number_with(FDiv, constant / factor, x))?
    }
}
