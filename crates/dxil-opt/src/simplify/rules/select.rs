//! Selects.

use dxil_ir::BinaryOp::{And, Or};
use dxil_ir::{CastOp, Op, Predicate, Type, Value};
use dxil_shader::DxOp;

use crate::simplify::{Operands, Simplifier};

impl Simplifier<'_> {
    pub(super) fn rewrite_select(&mut self, ty: Type, condition: Value, a: Value, b: Value) -> Option<Value> {
        let cx = self.cx();
        if a == b || cx.is_undef(b) || cx.bits(condition) == Some(1) {
            return Some(a);
        }
        if cx.is_undef(a) || cx.is_undef(condition) || cx.bits(condition) == Some(0) {
            return Some(b);
        }
        if self.ty(condition) != Type::I1 {
            return None;
        }
        if let Some(inverse) = self.as_not(condition) {
            return self.select(inverse, b, a);
        }
        // An arm that asks the same question again knows the answer.
        let arm = |value, side: usize| {
            self.as_select(value).filter(|inner| inner[0] == condition).map_or(value, |inner| inner[side])
        };
        if (arm(a, 1), arm(b, 2)) != (a, b) {
            return self.select(condition, arm(a, 1), arm(b, 2));
        }
        match ty {
            Type::I1 => self.select_truth(condition, a, b),
            Type::I16 | Type::I32 | Type::I64 => self.select_integer(ty, condition, a, b),
            _ => None,
        }
        .or_else(|| self.select_operand(condition, a, b))
    }

    fn select_truth(&mut self, condition: Value, a: Value, b: Value) -> Option<Value> {
        match (self.bits(a), self.bits(b)) {
            (Some(0), Some(1)) => self.not(condition),
            (Some(1), _) => self.binary(Or, condition, b),
            (_, Some(0)) => self.binary(And, condition, a),
            _ if a == condition => self.binary(Or, condition, b),
            _ if b == condition => self.binary(And, condition, a),
            _ => None,
        }
    }

    fn select_integer(&mut self, ty: Type, condition: Value, a: Value, b: Value) -> Option<Value> {
        match (self.cx().signed(a), self.cx().signed(b)) {
            (Some(1), Some(0)) => return self.cast(CastOp::ZExt, condition, ty),
            (Some(-1), Some(0)) => return self.cast(CastOp::SExt, condition, ty),
            _ => {}
        }
        let (predicate, x, y) = self.as_compare(condition)?;
        let predicate = if (x, y) == (a, b) { predicate } else { ((x, y) == (b, a)).then(|| predicate.swapped())? };
        let op = match predicate {
            Predicate::Eq => return Some(b),
            Predicate::Ne => return Some(a),
            Predicate::Slt | Predicate::Sle => DxOp::IMin,
            Predicate::Sgt | Predicate::Sge => DxOp::IMax,
            Predicate::Ult | Predicate::Ule => DxOp::UMin,
            _ => DxOp::UMax,
        };
        self.operation(op, &[a, b])
    }

    /// `c ? f(x, k) : f(y, k)` is `f(c ? x : y, k)`.
    fn select_operand(&mut self, condition: Value, a: Value, b: Value) -> Option<Value> {
        let (first, second) = (a.as_inst().filter(|_| self.absorbs(a))?, b.as_inst().filter(|_| self.absorbs(b))?);
        let (body, data) = (self.body(), self.body()[first]);
        if data != body[second] || !matches!(data.op, Op::Binary(_) | Op::Cast(_)) {
            return None;
        }
        let (mut operands, others) = (Operands::from_slice(body.operands(first)), body.operands(second));
        let mut differences = (0..operands.len()).filter(|&position| operands[position] != others[position]);
        let position = differences.next().filter(|_| differences.next().is_none())?;
        let (x, y) = (operands[position], others[position]);
        // A constant divisor or shift count is far cheaper than a variable one.
        let keeps_cost = !(x.is_const() || y.is_const()) || matches!(data.op, Op::Binary(op) if op.is_commutative());
        if self.ty(x) != self.ty(y) || !crate::edit::is_selectable(self.cx(), self.ty(x)) || !keeps_cost {
            return None;
        }
        operands[position] = self.select(condition, x, y)?;
        self.make(data, &operands)
    }
}
