//! Findings, and the search for data races and divergent barriers.
//!
//! Two accesses are ordered if one thread makes both, or if a barrier that fences their memory lies between them.
//! Running in the same wave orders nothing, since a shader cannot rely on lanes running in step.

use std::fmt;

use dxil_shader::ShaderFlags;
use rustc_hash::FxHashMap;

use super::run::Run;
use super::wave::Wave;
use crate::code::Action;
use crate::{BufferId, Fault, Finding, TextureId, Thread};

#[derive(Default)]
pub(super) struct Checker {
    pub findings: Vec<Finding>,
    /// Where each instruction's findings are in the list. There is only one first NaN.
    positions: FxHashMap<(Fault, Option<(dxil_ir::Func, dxil_ir::Inst)>), usize>,
    histories: FxHashMap<(Memory, u64), History>,
    /// How many barriers have fenced groupshared memory.
    shared_epoch: u64,
    /// How many have fenced resources.
    resource_epoch: u64,
}

/// Memory that several threads see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Memory {
    Shared,
    Buffer(BufferId),
    Texture(TextureId),
}

/// What an access does. It prints as a verb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Touch {
    Read,
    Write,
    Atomic,
}

impl fmt::Display for Touch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Read => "reads",
            Self::Write => "writes",
            Self::Atomic => "updates",
        })
    }
}

#[derive(Clone, Copy)]
struct Event {
    thread: Thread,
    /// Which group or wave, by count.
    serial: u64,
    epoch: u64,
    touch: Touch,
    value: u64,
    pc: usize,
}

/// The accesses to one place that a later one may race with. Of two readers, at least one is not the next writer.
#[derive(Default)]
struct History {
    write: Option<Event>,
    reads: [Option<Event>; 2],
}

impl Run<'_> {
    /// Notes a finding at the current step, if findings are wanted.
    #[cold]
    pub(super) fn report(&mut self, fault: Fault, thread: u32, detail: impl FnOnce(&Self) -> String) {
        let Some(checker) = &mut self.state.checker else { return };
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

    pub(super) fn check_race(
        &mut self,
        memory: Memory,
        address: u64,
        position: u32,
        touch: Touch,
        value: u64,
        place: impl Fn(&Self) -> String,
    ) {
        if self.state.checker.is_none() {
            return;
        }
        let (thread, serial) = (self.state.thread(position), self.state.serial);
        // Groups can order their accesses with a device fence and atomics, and rasterizer-ordered views order pixels.
        let groups_are_ordered = memory == Memory::Shared
            || self.code.has_device_fence
            || self.shader.facts.flags.contains(ShaderFlags::ROVS);
        let checker = self.state.checker.as_mut().expect("it was there above");
        let epoch = if memory == Memory::Shared { checker.shared_epoch } else { checker.resource_epoch };
        let is_unordered = |other: &Event| {
            if other.serial == serial { other.thread != thread && other.epoch == epoch } else { !groups_are_ordered }
        };
        let conflicts = |other: &Event| match (other.touch, touch) {
            (Touch::Read, Touch::Read) | (Touch::Atomic, Touch::Atomic) => false,
            (Touch::Write, Touch::Write) => other.value != value,
            _ => true,
        };
        let history = checker.histories.entry((memory, address)).or_default();
        let earlier = [history.write, history.reads[0], history.reads[1]];
        let rival = earlier.into_iter().flatten().find(|other| is_unordered(other) && conflicts(other));
        let event = Some(Event { thread, serial, epoch, touch, value, pc: self.pc });
        match touch {
            Touch::Read => history.reads[usize::from(history.reads[0].as_ref().is_some_and(is_unordered))] = event,
            _ => history.write = event,
        }
        if let Some(Event { thread: rival, touch: theirs, pc, .. }) = rival {
            let detail = |run: &Self| format!("{touch} {}, which {rival} {theirs} at {}", place(run), run.site(pc));
            self.report(Fault::Race, position, detail);
        }
    }

    /// Lets the waves of a group past the barriers that they wait at.
    pub(super) fn pass_barrier(&mut self, waves: &[Wave]) {
        let Some(checker) = &mut self.state.checker else { return };
        self.pc = waves[0].pc.expect("the wave waits") - 1;
        if let Action::Barrier(fences) = self.code.steps[self.pc].action {
            checker.shared_epoch += u64::from(fences.shared);
            checker.resource_epoch += u64::from(fences.resources);
        }
        let present = waves.iter().filter(|wave| wave.pc == waves[0].pc).map(|wave| wave.active().count_ones());
        let (present, size) = (present.sum::<u32>(), self.state.arrangement.group_size());
        if present < size {
            let thread = waves[0].planes[0].first_thread + waves[0].active().trailing_zeros();
            self.report(Fault::DivergentBarrier, thread, |_| format!("waits with only {present} of {size} threads"));
        }
    }
}
