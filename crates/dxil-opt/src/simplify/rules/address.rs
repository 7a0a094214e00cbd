//! Addresses.

use dxil_ir::{Extras, InstData, Op, Value};

use crate::simplify::{Operands, Simplifier};

impl Simplifier<'_> {
    pub(super) fn rewrite_address(&mut self, data: &InstData, operands: &[Value]) -> Option<Value> {
        let [base, first, rest @ ..] = operands else { return Some(operands[0]) };
        if self.bits(*first) != Some(0) {
            return None;
        }
        if rest.is_empty() {
            return Some(*base);
        }
        // &(&p[i])[0][j] = &p[i][j]. An attachment may mark an index as not uniform, and must not get lost.
        let inner = base
            .as_inst()
            .filter(|&inner| self.body()[inner].op == Op::Gep && self.body()[inner].extras == Extras::NONE)?;
        let operands: Operands = self.body().operands(inner).iter().chain(rest).copied().collect();
        self.make(data.with_flags(data.flags & self.body()[inner].flags), &operands)
    }
}
