//! Regrouping the operations that are commutative and associative.

use dxil_ir::{BinaryOp, Value};

use crate::simplify::{Powers, Simplifier};

impl Simplifier<'_> {
    #[inline]
    pub(super) fn regroup(&mut self, op: BinaryOp, a: Value, b: Value) -> Option<Value> {
        if !op.is_commutative() || !self.powers.contains(Powers::ABSORB) {
            return None;
        }
        [(a, b), (b, a)].into_iter().find_map(|(a, b)| {
            let inner = self.as_binary(op, a).filter(|_| self.absorbs(a) && a != b)?;
            self.regroup_left(op, a, inner, b)
        })
    }

    /// Regroups `(x op y) op b`, where nothing else uses `a`, which is `x op y`.
    fn regroup_left(&mut self, op: BinaryOp, a: Value, (x, y): (Value, Value), b: Value) -> Option<Value> {
        // (x op b) op y, if x op b is there already.
        for (paired, last) in [(x, y), (y, x)] {
            if let Some(existing) = self.reuse_other_than(a, op, paired, b) {
                return self.binary(op, existing, last);
            }
        }
        // (x op b) op c: a constant moves outwards, to where it meets others.
        let is_worthwhile = match op {
            BinaryOp::FAdd | BinaryOp::FMul => {
                self.as_binary(op, b).is_some_and(|(_, other)| other.is_const()) && self.absorbs(b)
            }
            _ => true,
        };
        let inner = (y.is_const() && !b.is_const() && is_worthwhile).then(|| match self.as_binary(op, b) {
            Some((z, other)) if op.is_float() => Some((self.binary(op, x, z)?, Some(other))),
            _ => Some((self.binary(op, x, b)?, None)),
        })??;
        let outer = self.binary(op, inner.0, y)?;
        inner.1.map_or(Some(outer), |other| self.binary(op, outer, other))
    }

    fn reuse_other_than(&mut self, dying: Value, op: BinaryOp, a: Value, b: Value) -> Option<Value> {
        let data = self.binary_data(op, a);
        let existing = self.existing(&data, &[a, b]).filter(|&existing| dying != existing)?;
        self.body()[existing].flags.eq(&data.flags).then_some(existing.into())
    }
}
