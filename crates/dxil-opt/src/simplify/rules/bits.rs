//! Shifts and bitwise logic, which on `i1` is also Boolean logic.

use dxil_ir::BinaryOp::{self, *};
use dxil_ir::{CastOp, InstData, Op, Predicate, Type, Value};

use super::Int;
use crate::simplify::Simplifier;

impl Simplifier<'_> {
    pub(super) fn shift(&mut self, op: BinaryOp, int: Int, a: Value, b: Value) -> Option<Value> {
        let (width, ones) = (u64::from(int.scalar.bits()), int.scalar.mask());
        if self.bits(a) == Some(0) || self.bits(b) == Some(0) {
            return Some(a);
        }
        let count = self.bits(b)?;
        if count >= width {
            return self.binary_const(op, a, count % width);
        }
        if op == Shl {
            // (x >> c) << c = x & (ones << c)
            return match self.as_binary_const(LShr, a).or_else(|| self.as_binary_const(AShr, a)) {
                Some((x, inner)) if inner == count => self.binary_const(And, x, ones << count),
                _ => self.scale(int, a, 1 << count),
            };
        }
        // (x >> c) >> d = x >> (c + d)
        match self.as_binary_const(op, a) {
            Some((x, inner)) if inner.saturating_add(count) < width => return self.binary_const(op, x, inner + count),
            _ => {}
        }
        // (x << c) >> c = x & (ones >> c)
        if let Some((x, _)) = self.as_binary_const(Shl, a).filter(|&(_, inner)| op == LShr && inner == count) {
            return self.binary_const(And, x, ones >> count);
        }
        let range = Some(self.range(a, int)).filter(|range| range.is_natural())?;
        if range.min >> count == range.max >> count {
            return Some(self.int(int.ty, (range.max >> count) as u64));
        }
        (op == AShr).then(|| self.binary(LShr, a, b))?
    }

    pub(super) fn logic(&mut self, op: BinaryOp, int: Int, a: Value, b: Value) -> Option<Value> {
        match self.bits(b) {
            Some(constant) => self.logic_with_constant(op, int, a, constant),
            None if a == b => Some(if op == Xor { self.int(int.ty, 0) } else { a }),
            None => self
                .absorption(op, int, a, b)
                .or_else(|| self.absorption(op, int, b, a))
                .or_else(|| self.share_operation(op, a, b)),
        }
    }

    fn logic_with_constant(&mut self, op: BinaryOp, int: Int, a: Value, constant: u64) -> Option<Value> {
        let ones = int.scalar.mask();
        match (op, constant) {
            (And, 0) => return Some(self.int(int.ty, 0)),
            (Or | Xor, 0) => return Some(a),
            (And, _) if constant == ones => return Some(a),
            (Or, _) if constant == ones => return Some(self.int(int.ty, ones)),
            _ => {}
        }
        // (x op c) op d = x op (c op d)
        if let Some((x, inner)) = self.as_binary_const(op, a) {
            return self.binary_const(op, x, dxil_ir::scalar::binary(op, int.scalar, inner, constant));
        }
        match op {
            And => self.mask(int, a, constant),
            Xor if int.ty == Type::I1 => self.negate_condition(a),
            _ => None,
        }
    }

    fn mask(&mut self, int: Int, a: Value, mask: u64) -> Option<Value> {
        let possible = self.range(a, int).possible_bits;
        if possible & !mask == 0 {
            return Some(a);
        }
        if possible & mask == 0 {
            return Some(self.int(int.ty, 0));
        }
        // (x | y) & m = x & m, if y has none of m's bits; for a sum, none at or below them.
        let (op, (x, y)) = [Or, Xor, Add].into_iter().find_map(|op| Some((op, self.as_binary(op, a)?)))?;
        let felt = if op == Add { u64::MAX >> mask.leading_zeros() } else { mask };
        let kept =
            [(x, y), (y, x)].into_iter().find(|&(_, dropped)| self.range(dropped, int).possible_bits & felt == 0)?.0;
        self.binary_const(And, kept, mask)
    }

    /// `!(a < b)` is `a >= b`.
    fn negate_condition(&mut self, condition: Value) -> Option<Value> {
        let (predicate, a, b) = self.as_compare(condition).filter(|_| self.absorbs(condition))?;
        let flags = self.body()[condition.as_inst()?].flags;
        self.make(InstData::new(Op::Compare(predicate.inverse()), Type::I1).with_flags(flags), &[a, b])
    }

    /// The laws by which `b` cancels or swallows a part of `a`.
    fn absorption(&mut self, op: BinaryOp, int: Int, a: Value, b: Value) -> Option<Value> {
        let is_inverse = || {
            self.as_compare(a)
                .zip(self.as_compare(b))
                .is_some_and(|((p, w, x), (q, y, z))| (p.inverse(), w, x) == (q, y, z))
        };
        if self.as_not(a) == Some(b) || is_inverse() {
            return Some(self.int(int.ty, if op == And { 0 } else { u64::MAX }));
        }
        if let Some(rest) = self.other_operand(op, a, b) {
            return Some(if op == Xor { rest } else { a });
        }
        let dual = match op {
            And => Or,
            Or => And,
            _ => return None,
        };
        if self.other_operand(dual, a, b).is_some() {
            return Some(b);
        }
        // (x >= 0) & (x < n) = x <u n, for a natural n; and its inverse.
        let ((sign, x, bound), (upper, y, limit)) = (self.as_compare(a)?, self.as_compare(b)?);
        let predicate = match (op, sign, self.cx().signed(bound)?, upper) {
            (And, Predicate::Sgt, -1, Predicate::Slt) => Predicate::Ult,
            (Or, Predicate::Slt, 0, Predicate::Sgt) => Predicate::Ugt,
            (Or, Predicate::Slt, 0, Predicate::Sge) => Predicate::Uge,
            _ => return None,
        };
        let is_natural = self.ranges().of(limit, self.cx().types.scalar(self.ty(limit))?).is_natural();
        (x == y && is_natural).then(|| self.compare(predicate, x, limit))?
    }

    /// `f(x) op f(y)` is `f(x op y)`, for the `f` that treat each bit alike.
    fn share_operation(&mut self, op: BinaryOp, a: Value, b: Value) -> Option<Value> {
        if !self.absorbs(a) || !self.absorbs(b) {
            return None;
        }
        if let (Some(x), Some(y), And | Or) = (self.as_not(a), self.as_not(b), op) {
            let inner = self.binary(if op == And { Or } else { And }, x, y)?;
            return self.not(inner);
        }
        match (self.body().definition(a)?, self.body().definition(b)?) {
            ((Op::Cast(CastOp::ZExt), &[x]), (Op::Cast(CastOp::ZExt), &[y]))
                if self.ty(x) == Type::I1 && self.ty(y) == Type::I1 =>
            {
                let inner = self.binary(op, x, y)?;
                self.cast(CastOp::ZExt, inner, self.ty(a))
            }
            ((Op::Binary(outer @ (Shl | LShr | AShr | And)), &[x, k]), (other, &[y, l]))
                if other == Op::Binary(outer) && k == l =>
            {
                let inner = self.binary(op, x, y)?;
                self.binary(outer, inner, k)
            }
            _ => None,
        }
    }
}
