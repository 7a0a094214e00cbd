//! Findings, and the search for divergent barriers.

use rustc_hash::FxHashMap;

use super::races::Races;
use super::run::Run;
use super::wave::Wave;
use crate::code::Action;
use crate::{Fault, Finding};

/// Unless the code is decoded for checking, it only looks for races.
#[derive(Default)]
pub(super) struct Checker {
    pub findings: Vec<Finding>,
    /// Where each instruction's findings are in the list. There is only one first NaN.
    positions: FxHashMap<(Fault, Option<(dxil_ir::Func, dxil_ir::Inst)>), usize>,
    pub races: Races,
}

impl Run<'_> {
    /// Notes a finding at the current step, if findings are wanted.
    #[cold]
    pub(super) fn report(&mut self, fault: Fault, thread: u32, detail: impl FnOnce(&Self) -> String) {
        let Some(checker) = self.state.checker.as_mut().filter(|_| self.code.mode.checked) else { return };
        let key = (fault, (fault != Fault::Nan).then(|| self.code.origins[self.pc]));
        if let Some(&position) = checker.positions.get(&key) {
            checker.findings[position].count += u64::from(fault != Fault::Nan);
            return;
        }
        checker.positions.insert(key, checker.findings.len());
        let finding = Finding {
            fault,
            site: self.site(self.pc),
            thread: self.state.thread(thread),
            detail: detail(self),
            count: 1,
        };
        self.state.checker.as_mut().expect("it was there above").findings.push(finding);
    }

    /// Lets the waves of a group past the barriers that they wait at.
    pub(super) fn pass_barrier(&mut self, waves: &[Wave]) {
        let Some(checker) = &mut self.state.checker else { return };
        self.pc = waves[0].pc.expect("the wave waits") - 1;
        if let Action::Barrier(fences) = self.code.steps[self.pc].action {
            checker.races.synchronize(self.state.arrangement.group_size(), fences);
        }
        let present = waves.iter().filter(|wave| wave.pc == waves[0].pc).map(|wave| wave.active().count_ones());
        let (present, size) = (present.sum::<u32>(), self.state.arrangement.group_size());
        if present < size {
            let thread = waves[0].planes[0].first_thread + waves[0].active().trailing_zeros();
            self.report(Fault::DivergentBarrier, thread, |_| format!("waits with only {present} of {size} threads"));
        }
    }
}
