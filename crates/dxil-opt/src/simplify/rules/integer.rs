//! Integer arithmetic. It wraps, so no rule relies on `nsw` or `nuw`, and none keeps them.

use dxil_ir::BinaryOp::{self, *};
use dxil_ir::{Type, Value};

use super::Int;
use crate::simplify::Simplifier;

impl Simplifier<'_> {
    pub(super) fn rewrite_integer(&mut self, op: BinaryOp, int: Int, a: Value, b: Value) -> Option<Value> {
        let rewritten = match (op, self.bits(b)) {
            (Add | Sub, _) if int.ty == Type::I1 => self.binary(Xor, a, b),
            (Mul, _) if int.ty == Type::I1 => self.binary(And, a, b),
            (Add, Some(constant)) => self.add_constant(a, constant),
            (Add, None) => self.add(a, b).or_else(|| self.add(b, a)),
            (Sub, Some(constant)) => self.binary_const(Add, a, constant.wrapping_neg()),
            (Sub, None) => self.subtract(int, a, b),
            (Mul, Some(factor)) => self.scale(int, a, factor).or_else(|| self.multiply_by_shift(a, factor)),
            (Mul, None) => None,
            (UDiv | SDiv | URem | SRem, _) => self.divide(op, int, a, b),
            (Shl | LShr | AShr, _) => self.shift(op, int, a, b),
            _ => self.logic(op, int, a, b),
        };
        rewritten
            .or_else(|| self.bits(b).and_then(|_| self.fold_through_choice(&self.binary_data(op, a), a, &[b])))
            .or_else(|| self.regroup(op, a, b))
    }

    /// `x` and `c`, if `value` is `x * c` or the shift that equals it.
    fn as_scaled(&self, value: Value) -> Option<(Value, u64)> {
        let shifted = || {
            self.as_binary_const(Shl, value).and_then(|(x, count)| Some((x, 1u64.checked_shl(count.try_into().ok()?)?)))
        };
        self.as_binary_const(Mul, value).or_else(shifted)
    }

    /// `x`, if `value` is `0 - x`.
    fn as_negated(&self, value: Value) -> Option<Value> {
        self.as_binary(Sub, value).filter(|&(zero, _)| self.bits(zero) == Some(0)).map(|(_, x)| x)
    }

    fn add_constant(&mut self, a: Value, constant: u64) -> Option<Value> {
        if constant == 0 {
            return Some(a);
        }
        // (x + c) + d = x + (c + d)
        if let Some((x, inner)) = self.as_binary_const(Add, a) {
            return self.binary_const(Add, x, inner.wrapping_add(constant));
        }
        // (c - x) + d = (c + d) - x
        let (minuend, x) = self.as_binary(Sub, a)?;
        let sum = self.int(self.ty(a), self.bits(minuend)?.wrapping_add(constant));
        self.binary(Sub, sum, x)
    }

    fn add(&mut self, a: Value, b: Value) -> Option<Value> {
        // (x - b) + b = x
        if let Some((x, _)) = self.as_binary(Sub, a).filter(|&(_, subtracted)| subtracted == b) {
            return Some(x);
        }
        // -x + b = b - x
        if let Some(x) = self.as_negated(a) {
            return self.binary(Sub, b, x);
        }
        // x * c + x * d = x * (c + d)
        let (x, factor) = self.as_scaled(a).filter(|_| self.absorbs(a))?;
        let (y, other) = if b == x { (b, 1) } else { self.as_scaled(b)? };
        if x == y {
            return self.binary_const(Mul, x, factor.wrapping_add(other));
        }
        // x * c + y * c = (x + y) * c
        let sum = (factor == other && self.absorbs(b)).then(|| self.binary(Add, x, y))??;
        self.binary_const(Mul, sum, factor)
    }

    fn subtract(&mut self, int: Int, a: Value, b: Value) -> Option<Value> {
        let zero = self.int(int.ty, 0);
        if a == b {
            return Some(zero);
        }
        // (x + b) - b = x
        if let Some(x) = self.other_operand(Add, a, b) {
            return Some(x);
        }
        // a - (a + x) = -x
        if let Some(x) = self.other_operand(Add, b, a) {
            return self.binary(Sub, zero, x);
        }
        match self.as_binary(Sub, b) {
            // a - (a - x) = x
            Some((minuend, x)) if minuend == a => return Some(x),
            // a - -x = a + x
            Some((minuend, x)) if minuend == zero => return self.binary(Add, a, x),
            // -(y - x) = x - y
            Some((y, x)) if a == zero => return self.binary(Sub, x, y),
            _ => {}
        }
        // (x + c) - (y + d) = (x - y) + (c - d), which moves constants outwards, to where they meet others.
        let split = |value| self.as_binary_const(Add, value).unwrap_or((value, 0));
        let ((x, c), (y, d)) = (split(a), split(b));
        let pays = x == y || a.is_const() || (c != 0 && self.absorbs(a)) || (d != 0 && self.absorbs(b));
        let difference = ((c, d) != (0, 0) && pays).then(|| self.binary(Sub, x, y))??;
        self.binary_const(Add, difference, c.wrapping_sub(d))
    }

    /// Simplifies `a * factor`, however it is spelt.
    pub(super) fn scale(&mut self, int: Int, a: Value, factor: u64) -> Option<Value> {
        match int.scalar.to_i64(factor) {
            0 => return Some(self.int(int.ty, 0)),
            1 => return Some(a),
            -1 => {
                let zero = self.int(int.ty, 0);
                return self.binary(Sub, zero, a);
            }
            _ => {}
        }
        // (x * c) * d = x * (c * d)
        if let Some((x, inner)) = self.as_scaled(a).or_else(|| Some((self.as_negated(a)?, u64::MAX))) {
            return self.binary_const(Mul, x, inner.wrapping_mul(factor));
        }
        // (x + c) * d = x * d + c * d, so that the addresses of neighbouring elements share their product.
        let (x, offset) = self.as_binary_const(Add, a).filter(|_| self.absorbs(a))?;
        let product = self.binary_const(Mul, x, factor)?;
        self.binary_const(Add, product, offset.wrapping_mul(factor))
    }

    fn multiply_by_shift(&mut self, a: Value, factor: u64) -> Option<Value> {
        factor.is_power_of_two().then(|| self.binary_const(Shl, a, factor.ilog2().into()))?
    }

    fn divide(&mut self, op: BinaryOp, int: Int, a: Value, b: Value) -> Option<Value> {
        let (is_signed, is_remainder) = (matches!(op, SDiv | SRem), matches!(op, URem | SRem));
        match self.bits(b) {
            // DXIL forbids a constant zero divisor; this is what Direct3D gives for one that is not constant.
            Some(0) => return Some(self.int(int.ty, u64::MAX)),
            Some(1) if int.ty != Type::I1 => return Some(if is_remainder { self.int(int.ty, 0) } else { a }),
            Some(divisor) if !is_signed && divisor.is_power_of_two() => {
                return if is_remainder {
                    self.binary_const(And, a, divisor - 1)
                } else {
                    self.binary_const(LShr, a, divisor.ilog2().into())
                };
            }
            _ => {}
        }
        let divisor = Some(self.range(b, int)).filter(|range| range.is_natural())?;
        let dividend = Some(self.range(a, int)).filter(|range| range.is_natural())?;
        if dividend.max < divisor.min {
            return Some(if is_remainder { a } else { self.int(int.ty, 0) });
        }
        is_signed.then(|| self.binary(if is_remainder { URem } else { UDiv }, a, b))?
    }

    /// `y`, if `value` is `x op y` or `y op x`.
    pub(super) fn other_operand(&self, op: BinaryOp, value: Value, x: Value) -> Option<Value> {
        let (a, b) = self.as_binary(op, value)?;
        if a == x { Some(b) } else { (b == x).then_some(a) }
    }
}
