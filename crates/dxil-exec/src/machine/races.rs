//! The search for data races.
//!
//! One thread's accesses are ordered. Within a group, a read is ordered before all that follows the next barrier, and a
//! write before all that follows the first barrier at or after a fence for its memory. Running in the same wave orders
//! nothing, since a shader cannot rely on lanes running in step.

use std::fmt;

use dxil_ir::Scalar;
use dxil_shader::ResourceProperties;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::Machine;
use super::run::Run;
use super::wave::{Plane, Wave, lanes};
use crate::code::{Fences, ROW, Register};
use crate::{BufferId, Fault, Handle, TextureId, Thread};

/// Memory that several threads see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Memory {
    Shared,
    Buffer(BufferId),
    /// A buffer that the host keeps.
    Hosted(u32),
    Texture(TextureId),
}

/// What an access does. It prints as a verb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Touch {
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

/// What an access reaches, and through which handle.
#[derive(Clone, Copy)]
pub(super) struct Location {
    pub memory: Memory,
    pub address: u64,
    pub handle: Option<Handle>,
}

/// Names an access, so that another run of the same code on the same inputs can find it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Occasion {
    /// Which group or wave, by count.
    serial: u64,
    position: u32,
    /// How many barriers came before.
    barriers: u64,
    pc: usize,
    address: u64,
}

#[derive(Clone, Copy)]
struct Event {
    occasion: Occasion,
    thread: Thread,
    /// How many fences came before, in any thread.
    fences: u64,
    touch: Touch,
    value: u64,
}

/// The races in one memory.
#[derive(Default)]
pub(crate) struct Conflicts {
    /// Whether both accesses of any race change the memory.
    pub has_rival_writes: bool,
    /// The reads of the other races.
    pub reads: FxHashSet<Occasion>,
}

/// A thread's last fences for one kind of memory, by count.
#[derive(Clone, Copy, Default)]
struct Fenced {
    latest: u64,
    before_barrier: u64,
}

#[derive(Default)]
pub(super) struct Races {
    /// For each place, up to two accesses of each kind that a later one may race with. Of two threads, at least one is
    /// not the next to come.
    histories: FxHashMap<(Memory, u64), SmallVec<[Event; 2]>>,
    barriers: u64,
    fences: u64,
    /// For each position in the group: groupshared memory, then resources.
    fenced: Vec<[Fenced; 2]>,
    /// The views through which groups, or waves outside groups, can order their accesses.
    ordered_views: FxHashSet<Handle>,
    conflicts: FxHashMap<Memory, Conflicts>,
    /// The reads that are to give wrong values, and the threads that made one in the current step.
    spoilt_reads: FxHashSet<Occasion>,
    spoilt_threads: Vec<u32>,
}

impl Races {
    fn fence(&mut self, position: u32, fences: Fences) {
        self.fences += 1;
        self.fenced.resize(self.fenced.len().max(position as usize + 1), Default::default());
        for (fenced, applies) in self.fenced[position as usize].iter_mut().zip([fences.shared, fences.resources]) {
            if applies {
                fenced.latest = self.fences;
            }
        }
    }

    /// Notes that a group of `size` threads passes a barrier.
    pub fn synchronize(&mut self, size: u32, fences: Fences) {
        (0..size).for_each(|position| self.fence(position, fences));
        self.fenced.iter_mut().flatten().for_each(|fenced| fenced.before_barrier = fenced.latest);
        self.barriers += 1;
    }

    /// Adds an access to its place's history. Returns an earlier one that it races with.
    fn record(&mut self, Location { memory, address, handle }: Location, event: Event) -> Option<Event> {
        let groups_are_ordered = handle.is_none_or(|handle| self.ordered_views.contains(&handle));
        let is_unordered = |other: &Event| {
            let Occasion { serial, position, barriers, .. } = other.occasion;
            if serial != event.occasion.serial {
                !groups_are_ordered
            } else if position == event.occasion.position {
                false
            } else if other.touch == Touch::Read {
                barriers == self.barriers
            } else {
                let fenced = self.fenced.get(position as usize);
                fenced.is_none_or(|it| it[usize::from(memory != Memory::Shared)].before_barrier <= other.fences)
            }
        };
        let clashes = |other: &Event| match (other.touch, event.touch) {
            (Touch::Read, Touch::Read) | (Touch::Atomic, Touch::Atomic) => false,
            (Touch::Write, Touch::Write) => other.value != event.value,
            _ => true,
        };
        let history = self.histories.entry((memory, address)).or_default();
        let mut rival = None;
        for &other in history.iter().filter(|other| clashes(other) && is_unordered(other)) {
            let conflicts = self.conflicts.entry(memory).or_default();
            match [other, event].iter().find(|access| access.touch == Touch::Read) {
                Some(read) => _ = conflicts.reads.insert(read.occasion),
                None => conflicts.has_rival_writes = true,
            }
            rival.get_or_insert(other);
        }
        let alike = history.iter_mut().filter(|other| other.touch == event.touch);
        match alike.enumerate().find(|(index, other)| *index == 1 || !is_unordered(other)) {
            Some((_, outdated)) => *outdated = event,
            None => history.push(event),
        }
        rival
    }
}

impl Machine<'_> {
    /// Looks for races until [`Self::take_conflicts`]. The `spoilt_reads` give wrong values.
    pub(crate) fn watch_races(&mut self, spoilt_reads: FxHashSet<Occasion>) {
        self.state.serial = 0;
        self.state.checker.insert(Box::default()).races.spoilt_reads = spoilt_reads;
    }

    pub(crate) fn take_conflicts(&mut self) -> FxHashMap<Memory, Conflicts> {
        self.state.checker.take().map(|checker| checker.races.conflicts).unwrap_or_default()
    }
}

impl Run<'_> {
    /// Notes what a handle is declared as. Groups can order their accesses to a coherent resource with a device fence
    /// and a flag, and rasterizer-ordered views order pixels.
    pub(super) fn note_view(&mut self, handle: Handle, properties: ResourceProperties) {
        if let Some(checker) = &mut self.state.checker
            && (properties.rasterizer_ordered || properties.globally_coherent && self.code.has_device_fence)
        {
            checker.races.ordered_views.insert(handle);
        }
    }

    /// A fence without a wait. Every write is visible at once, so only the search for races cares.
    pub(super) fn fence(&mut self, plane: &Plane, fences: Fences) {
        if let Some(checker) = &mut self.state.checker {
            lanes(plane.active).for_each(|lane| checker.races.fence(plane.thread(lane), fences));
        }
    }

    pub(super) fn check_race(
        &mut self,
        location: Location,
        position: u32,
        touch: Touch,
        value: u64,
        place: impl Fn(&Self) -> String,
    ) {
        if self.state.checker.is_none() {
            return;
        }
        let (thread, serial) = (self.state.thread(position), self.state.serial);
        let races = &mut self.state.checker.as_mut().expect("it was there above").races;
        let occasion = Occasion { serial, position, barriers: races.barriers, pc: self.pc, address: location.address };
        if races.spoilt_reads.contains(&occasion) && !races.spoilt_threads.contains(&position) {
            races.spoilt_threads.push(position);
        }
        let event = Event { occasion, thread, fences: races.fences, touch, value };
        if let Some(Event { thread: rival, touch: theirs, occasion, .. }) = races.record(location, event) {
            let detail =
                |run: &Self| format!("{touch} {}, which {rival} {theirs} at {}", place(run), run.site(occasion.pc));
            self.report(Fault::Race, position, detail);
        }
    }

    /// Changes what a load has just given, in the lanes where it was one of the spoilt reads.
    #[inline(always)]
    pub(super) fn spoil(&mut self, wave: &mut Wave, ty: Scalar, results: &[Register]) {
        let Some(checker) = &mut self.state.checker else { return };
        for position in checker.races.spoilt_threads.drain(..) {
            let lane = (position - wave.planes[0].first_thread) as usize;
            let (registers, lane) = (&mut wave.planes[lane / ROW].registers, lane % ROW);
            for &result in results.iter().filter(|&&result| result != Register::NONE) {
                registers.set(result, lane, registers.get(result, lane) ^ (u64::MAX / 3) & ty.mask());
            }
        }
    }
}
