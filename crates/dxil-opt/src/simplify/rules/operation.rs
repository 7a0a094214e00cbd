//! DXIL operations.

use dxil_ir::BinaryOp::{Add, FAdd, FMul, Mul};
use dxil_ir::{CastOp, InstData, Op, Predicate, Scalar, Value};
use dxil_shader::{DxCall, DxOp};
use smallvec::SmallVec;

use super::Int;
use crate::simplify::Simplifier;

impl Simplifier<'_> {
    pub(super) fn rewrite_operation(&mut self, data: &InstData, scalar: Scalar, call: DxCall<'_>) -> Option<Value> {
        let int = Int { ty: data.ty, scalar };
        match (call.op, call.args) {
            (op, _) if self.spares_operations && !matches!(op, DxOp::FMad | DxOp::IMad | DxOp::UMad) => None,
            (DxOp::IMin | DxOp::IMax | DxOp::UMin | DxOp::UMax, &[a, b]) => self.integer_extreme(call.op, int, a, b),
            (DxOp::IMad | DxOp::UMad, &[a, b, c]) => self.integer_mad(call.op, a, b, c),
            (DxOp::ThreadIdInGroup, &[axis]) => {
                let extent = *self.threads?.get(self.bits(axis)? as usize)?;
                (extent == 1).then(|| self.int(data.ty, 0))
            }
            (DxOp::DerivCoarseX | DxOp::DerivCoarseY | DxOp::DerivFineX | DxOp::DerivFineY, &[value]) => {
                self.number(value).map(|_| self.int(data.ty, 0))
            }
            _ if scalar.is_float() && self.mode.is_relaxed(self.cx(), data) => {
                self.float_operation(call).filter(|&value| self.can_stand_for_arithmetic(value))
            }
            _ => None,
        }
    }

    fn integer_extreme(&mut self, op: DxOp, int: Int, a: Value, b: Value) -> Option<Value> {
        let picks_first = match op {
            DxOp::IMin => Predicate::Sle,
            DxOp::IMax => Predicate::Sge,
            DxOp::UMin => Predicate::Ule,
            _ => Predicate::Uge,
        };
        let (left, right) = (self.range(a, int), self.range(b, int));
        if a == b || left.decide(picks_first, right) == Some(true) {
            return Some(a);
        }
        if right.decide(picks_first, left) == Some(true) {
            return Some(b);
        }
        self.nested_extreme(op, a, b)
    }

    /// `min(min(x, c), d)` is `min(x, min(c, d))`, and `min(min(x, y), y)` is `min(x, y)`.
    fn nested_extreme(&mut self, op: DxOp, a: Value, b: Value) -> Option<Value> {
        let [x, y] = self.as_operation(op, a)?;
        if b == x || b == y {
            return Some(a);
        }
        let bound = (y.is_const() && b.is_const()).then(|| self.operation(op, &[y, b]))??;
        self.operation(op, &[x, bound])
    }

    fn integer_mad(&mut self, op: DxOp, a: Value, b: Value, c: Value) -> Option<Value> {
        if a.is_const() || matches!(self.bits(b), Some(0 | 1)) || self.bits(c) == Some(0) {
            let product = self.binary(Mul, a, b)?;
            return self.binary(Add, product, c);
        }
        // (x + k) * b + c = x * b + (k * b + c), where all but x are constant.
        let (x, offset) =
            self.as_binary(Add, a).filter(|&(_, offset)| [offset, b, c].iter().all(|value| value.is_const()))?;
        let constant = self.operation(op, &[offset, b, c])?;
        self.operation(op, &[x, b, constant])
    }

    fn float_operation(&mut self, call: DxCall<'_>) -> Option<Value> {
        match (call.op, call.args) {
            (DxOp::FMad, &[a, b, c])
                if a.is_const() || matches!(self.number(b), Some(0.0 | 1.0 | -1.0)) || self.number(c) == Some(0.0) =>
            {
                let product = self.binary(FMul, a, b)?;
                self.binary(FAdd, product, c)
            }
            (DxOp::Dot2 | DxOp::Dot3 | DxOp::Dot4, args) => self.dot(args),
            (DxOp::FMin | DxOp::FMax, &[a, b]) => self.float_extreme(call.op, a, b),
            (DxOp::FAbs, &[value]) if self.bounds(value).0 >= 0.0 => Some(value),
            (DxOp::FAbs, &[value]) => self.as_float_negation(value).and_then(|x| self.operation(DxOp::FAbs, &[x])),
            (DxOp::Saturate, &[value]) => self.saturate(value),
            (DxOp::RoundNe | DxOp::RoundNi | DxOp::RoundPi | DxOp::RoundZ, &[value]) => {
                self.is_whole(value).then_some(value)
            }
            _ => None,
        }
    }

    /// Drops the products that have a zero.
    fn dot(&mut self, args: &[Value]) -> Option<Value> {
        let (left, right) = args.split_at(args.len() / 2);
        let counts = |&(a, b): &(Value, Value)| self.number(a) != Some(0.0) && self.number(b) != Some(0.0);
        let (left, right): (SmallVec<[Value; 8]>, SmallVec<[Value; 4]>) =
            left.iter().copied().zip(right.iter().copied()).filter(counts).unzip();
        match left.len() {
            kept if kept * 2 == args.len() => None,
            0 => Some(self.int(self.ty(args[0]), 0)),
            1 => self.binary(FMul, left[0], right[0]),
            kept => self.operation(if kept == 2 { DxOp::Dot2 } else { DxOp::Dot3 }, &[&left[..], &right[..]].concat()),
        }
    }

    fn float_extreme(&mut self, op: DxOp, a: Value, b: Value) -> Option<Value> {
        if a == b {
            return Some(a);
        }
        if let Some(bound) = self.number(b) {
            let (low, high) = self.bounds(a);
            if if op == DxOp::FMax { low >= bound } else { high <= bound } {
                return Some(a);
            }
            // min(max(x, 0), 1) = saturate(x)
            if let Some([x, zero]) = self.as_operation(DxOp::FMax, a)
                && (op, self.number(zero), bound) == (DxOp::FMin, Some(0.0), 1.0)
            {
                return self.operation(DxOp::Saturate, &[x]);
            }
        }
        self.nested_extreme(op, a, b)
    }

    fn saturate(&mut self, value: Value) -> Option<Value> {
        let (low, high) = self.bounds(value);
        if low >= 0.0 && high <= 1.0 {
            return Some(value);
        }
        let [x, floor] = self.as_operation(DxOp::FMax, value)?;
        (self.number(floor)? <= 0.0).then(|| self.operation(DxOp::Saturate, &[x]))?
    }

    fn is_whole(&self, value: Value) -> bool {
        let rounds = |call: DxCall<'_>| matches!(call.op, DxOp::RoundNe | DxOp::RoundNi | DxOp::RoundPi | DxOp::RoundZ);
        matches!(self.as_cast(value), Some((CastOp::UiToFp | CastOp::SiToFp, _)))
            || DxCall::of(self.cx(), self.body(), value).is_some_and(rounds)
    }

    /// Bounds on a float that is also known not to be NaN; else the whole line. Shaders clamp on purpose to be rid of
    /// NaNs, so no clamp may go for a value that could be one, whatever `fast` allows.
    fn bounds(&self, value: Value) -> (f64, f64) {
        self.bounds_within(value, 3).unwrap_or((f64::NEG_INFINITY, f64::INFINITY))
    }

    fn bounds_within(&self, value: Value, depth: u32) -> Option<(f64, f64)> {
        if let Some(number) = self.number(value) {
            return Some((number, number));
        }
        let depth = depth.checked_sub(1)?;
        let of = |operand| self.bounds_within(operand, depth);
        let within_unit = |operand| of(operand).filter(|&(low, high)| low >= 0.0 && high <= 1.0);
        match self.body().definition(value)? {
            (Op::Cast(CastOp::UiToFp), &[source]) => {
                Some((0.0, if self.ty(source) == dxil_ir::Type::I1 { 1.0 } else { f64::INFINITY }))
            }
            (Op::Binary(FMul), &[a, b]) => within_unit(a).and(within_unit(b)).map(|_| (0.0, 1.0)),
            (Op::Select, &[_, a, b]) => of(a).zip(of(b)).map(|(a, b)| (a.0.min(b.0), a.1.max(b.1))),
            _ => match DxCall::of(self.cx(), self.body(), value)? {
                DxCall { op: DxOp::Saturate, .. } => Some((0.0, 1.0)),
                DxCall { op: DxOp::FMax, args: &[a, b], .. } => {
                    of(b).map(|b| of(a).map_or((b.0, f64::INFINITY), |a| (a.0.max(b.0), a.1.max(b.1))))
                }
                DxCall { op: DxOp::FMin, args: &[a, b], .. } => {
                    of(b).map(|b| of(a).map_or((f64::NEG_INFINITY, b.1), |a| (a.0.min(b.0), a.1.min(b.1))))
                }
                _ => None,
            },
        }
    }
}
