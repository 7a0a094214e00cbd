//! Comparisons.

use dxil_ir::BinaryOp::{Add, FSub, Sub, Xor};
use dxil_ir::Predicate::{self, *};
use dxil_ir::{Const, InstData, Type, Value, scalar};

use super::Int;
use crate::simplify::Simplifier;

impl Simplifier<'_> {
    pub(super) fn rewrite_compare(
        &mut self,
        data: &InstData,
        predicate: Predicate,
        a: Value,
        b: Value,
    ) -> Option<Value> {
        if self.cx().is_undef(a) || self.cx().is_undef(b) || matches!(predicate, FFalse | FTrue) {
            return Some(Const::bool(predicate == FTrue).into());
        }
        if let Some(value) = b.as_const().and_then(|_| self.fold_through_choice(data, a, &[b])) {
            return Some(value);
        }
        let ty = self.ty(a);
        let int = Int { ty, scalar: self.cx().types.scalar(ty)? };
        if predicate.is_float() {
            self.compare_floats(data, predicate, a, b)
        } else {
            self.compare_integers(predicate, int, a, b)
        }
    }

    fn compare_integers(&mut self, predicate: Predicate, int: Int, a: Value, b: Value) -> Option<Value> {
        if a == b {
            return Some(Const::bool(scalar::compare(predicate, int.scalar, 0, 0)).into());
        }
        if int.ty == Type::I1 {
            return match (predicate, self.bits(b)) {
                (Ne, Some(0)) | (Eq, Some(1)) => Some(a),
                (Eq, Some(0)) | (Ne, Some(1)) => self.not(a),
                _ => None,
            };
        }
        if let Some(truth) = self.range(a, int).decide(predicate, self.range(b, int)) {
            return Some(Const::bool(truth).into());
        }
        let constant = self.bits(b)?;
        // One spelling for each test, so that equal ones merge. The range test above has ruled out overflow.
        let (predicate, x, constant) = match (predicate, constant) {
            (Sle, _) => (Slt, a, constant.wrapping_add(1)),
            (Sge, _) => (Sgt, a, constant.wrapping_sub(1)),
            (Ule, _) if constant != int.scalar.mask() => (Ult, a, constant + 1),
            (Uge, 1..) => (Ugt, a, constant - 1),
            (Ult, 1) => (Eq, a, 0),
            (Ugt, 0) => (Ne, a, 0),
            (Eq | Ne, _) => return self.compare_for_equality(predicate, int, a, constant),
            _ => return None,
        };
        let constant = self.int(int.ty, constant);
        self.compare(predicate, x, constant)
    }

    /// Undoes an invertible operation on the constant instead.
    fn compare_for_equality(&mut self, predicate: Predicate, int: Int, a: Value, constant: u64) -> Option<Value> {
        if let Some((x, y)) = self.as_binary(Sub, a).or_else(|| self.as_binary(Xor, a)).filter(|_| constant == 0) {
            return self.compare(predicate, x, y);
        }
        let (x, constant) = match (self.as_binary_const(Add, a), self.as_binary_const(Xor, a)) {
            _ if !self.absorbs(a) => return None,
            (Some((x, added)), _) => (x, constant.wrapping_sub(added)),
            (_, Some((x, flipped))) => (x, constant ^ flipped),
            _ => return None,
        };
        let constant = self.int(int.ty, constant);
        self.compare(predicate, x, constant)
    }

    /// `x - y < 0` is `x < y`.
    fn compare_floats(&mut self, data: &InstData, predicate: Predicate, a: Value, b: Value) -> Option<Value> {
        let is_sign_test = self.mode.is_relaxed(self.cx(), data)
            && self.cx().float_value(b) == Some(0.0)
            && !matches!(predicate, FOrd | FUno);
        let (x, y) = self.as_binary(FSub, a).filter(|_| is_sign_test && self.absorbs(a))?;
        self.make(*data, &[x, y])
    }
}
