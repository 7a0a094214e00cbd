//! Conversions.

use std::cmp::Ordering;

use dxil_ir::CastOp::{self, *};
use dxil_ir::{InstData, Op, Type, Value};

use super::Int;
use crate::simplify::Simplifier;

impl Simplifier<'_> {
    pub(super) fn rewrite_cast(&mut self, op: CastOp, value: Value, to: Type) -> Option<Value> {
        let from = self.ty(value);
        if from == to {
            return Some(value);
        }
        let int = Int { ty: from, scalar: self.cx().types.scalar(from)? };
        self.cx().types.scalar(to)?;
        if let Some(shorter) =
            self.as_cast(value).and_then(|(inner, source)| self.cast_twice(source, inner, from, op, to))
        {
            return Some(shorter);
        }
        if op == SExt && self.range(value, int).is_natural() {
            return self.cast(ZExt, value, to);
        }
        self.as_select(value).and_then(|_| self.fold_through_choice(&InstData::new(Op::Cast(op), to), value, &[]))
    }

    /// `source`, converted by `inner` to `middle` and then by `outer` to `to`, in fewer steps.
    fn cast_twice(&mut self, source: Value, inner: CastOp, middle: Type, outer: CastOp, to: Type) -> Option<Value> {
        let (from, types) = (self.ty(source), &self.cx().types);
        let (scalar, between) = (types.scalar(from)?, types.scalar(middle)?);
        let growth = types.scalar(to)?.bits().cmp(&scalar.bits());
        let range = || self.range(source, Int { ty: from, scalar });
        let op = match (inner, outer) {
            (Bitcast, Bitcast) | (ZExt, ZExt) | (SExt, SExt) | (Trunc, Trunc) => outer,
            (ZExt, SExt) => ZExt,
            (ZExt, UiToFp | SiToFp) if from == Type::I1 => UiToFp,
            (ZExt | SExt, Trunc) => match growth {
                Ordering::Less => Trunc,
                Ordering::Equal => return Some(source),
                Ordering::Greater => inner,
            },
            (FpExt, FpTrunc) if from == to && from == Type::F16 => return Some(source),
            (Trunc, ZExt) if from == to && range().possible_bits <= between.mask() => return Some(source),
            // A float holds integers of up to 24 bits exactly.
            (UiToFp | SiToFp, FpToUi | FpToSi)
                if from == to && middle != Type::F16 && range().possible_bits < (1 << 24).min(scalar.sign_bit()) =>
            {
                return Some(source);
            }
            _ => return None,
        };
        self.cast(op, source, to)
    }
}
