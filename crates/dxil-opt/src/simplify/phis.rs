//! Phis in the sweep.

use dxil_analysis::Effects;
use dxil_ir::{Inst, Value};

use super::Powers;
use super::sweep::Sweep;
use crate::edit::only_incoming;

impl Sweep<'_> {
    pub(super) fn visit_phi(&mut self, phi: Inst) {
        match self.only_value(phi) {
            Some(value) => self.replace(phi, value),
            None => self.number(phi, Effects::NONE),
        }
    }

    /// The sweep meets a loop's phis before the values that come round to them.
    pub(super) fn revisit_loop_phis(&mut self) {
        for header in self.loops.all().map(|each| self.loops.header(each)).collect::<Vec<_>>() {
            for phi in self.simplifier.body().phis(header).collect::<Vec<_>>() {
                let is_live = self.simplifier.body().contains(phi) && self.simplifier.body().is_used(header);
                if let Some(value) = is_live.then(|| self.only_value(phi)).flatten() {
                    self.replace(phi, value);
                }
            }
        }
    }

    fn only_value(&self, phi: Inst) -> Option<Value> {
        let value = only_incoming(self.simplifier.cx(), self.simplifier.body(), &self.dominators, phi);
        value.filter(|value| value.is_const() || self.can(Powers::IDENTITIES))
    }
}
