//! The state of a wave: its registers, its lanes' memory, and where each lane is in the code.

use super::Variation;
use super::memory::Space;
use crate::code::{Code, ROW, Register, Row};
use crate::ray::RayQuery;

/// A set of a wave's lanes, with lane 0 in the lowest bit.
pub type LaneMask = u128;

pub(super) fn first_lanes(count: u32) -> LaneMask {
    LaneMask::MAX.unbounded_shr(LaneMask::BITS - count)
}

/// The lanes of a plane that are in `mask`, in order.
#[inline(always)]
pub(super) fn lanes(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize % ROW);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

/// Calls `action` for the lanes in `mask`, in order, and in a loop that can be unrolled if that is all of them.
#[inline(always)]
pub(super) fn each_of(mask: u32, mut action: impl FnMut(usize)) {
    if mask == u32::MAX {
        for lane in 0..ROW {
            action(lane);
        }
    } else {
        for lane in lanes(mask) {
            action(lane);
        }
    }
}

/// Each lane's bit. A table, because baseline vector instructions cannot shift lanes by different counts.
const LANE_BITS: Row = {
    let (mut bits, mut lane) = ([0; ROW], 0);
    while lane < ROW {
        bits[lane] = 1 << lane;
        lane += 1;
    }
    bits
};

/// The lanes in which `row` is `value`.
#[inline(always)]
pub(super) fn lanes_with(row: &Row, value: u32) -> u32 {
    let mut mask = 0;
    for lane in 0..ROW {
        mask |= LANE_BITS[lane] & u32::from(row[lane] == value).wrapping_neg();
    }
    mask
}

/// Each value that `row` has within `mask`, and the lanes that have it.
#[inline(always)]
pub(super) fn by_value(row: Row, mut mask: u32) -> impl Iterator<Item = (u32, u32)> {
    std::iter::from_fn(move || {
        let value = row[lanes(mask).next()?];
        let same = lanes_with(&row, value) & mask;
        mask &= !same;
        Some((value, same))
    })
}

/// The registers of a plane.
pub(super) struct Registers(pub Vec<Row>);

impl Registers {
    #[inline(always)]
    pub fn row(&self, register: Register) -> Row {
        self.0[register.index()]
    }

    #[inline(always)]
    pub fn word(&self, register: Register, lane: usize) -> u32 {
        self.0[register.index()][lane]
    }

    #[inline(always)]
    pub fn get(&self, register: Register, lane: usize) -> u64 {
        let high = if register.is_wide() { self.0[register.index() + 1][lane] } else { 0 };
        u64::from(high) << 32 | u64::from(self.word(register, lane))
    }

    #[inline(always)]
    pub fn set(&mut self, register: Register, lane: usize, value: u64) {
        self.0[register.index()][lane] = value as u32;
        if register.is_wide() {
            self.0[register.index() + 1][lane] = (value >> 32) as u32;
        }
    }

    /// Sets as many registers as there are values for.
    #[inline(always)]
    pub fn set_all(&mut self, registers: &[Register], lane: usize, values: impl IntoIterator<Item = u64>) {
        for (&register, value) in registers.iter().zip(values) {
            self.set(register, lane, value);
        }
    }

    /// Sets a register to `value(lane)` in the lanes of `mask`.
    #[inline(always)]
    pub fn fill(&mut self, register: Register, mask: u32, mut value: impl FnMut(usize) -> u64) {
        if register.is_wide() {
            for lane in lanes(mask) {
                self.set(register, lane, value(lane));
            }
        } else {
            let row = &mut self.0[register.index()];
            each_of(
                mask,
                #[inline(always)]
                |lane| row[lane] = value(lane) as u32,
            );
        }
    }

    /// Sets a register to one value in the lanes of `mask`.
    #[inline(always)]
    pub fn splat(&mut self, register: Register, mask: u32, value: u64) {
        self.blend(register.index(), mask, [value as u32; ROW]);
        if register.is_wide() {
            self.blend(register.index() + 1, mask, [(value >> 32) as u32; ROW]);
        }
    }

    #[inline(always)]
    pub fn copy(&mut self, to: Register, mask: u32, from: Register) {
        self.blend(to.index(), mask, self.row(from));
        if to.is_wide() {
            self.blend(to.index() + 1, mask, if from.is_wide() { self.0[from.index() + 1] } else { [0; ROW] });
        }
    }

    #[inline(always)]
    pub fn blend(&mut self, index: usize, mask: u32, new: Row) {
        let row = &mut self.0[index];
        if mask == u32::MAX {
            *row = new;
        } else {
            for lane in 0..ROW {
                row[lane] ^= (row[lane] ^ new[lane]) & u32::from(mask & LANE_BITS[lane] != 0).wrapping_neg();
            }
        }
    }
}

/// Up to [`ROW`] lanes of a wave. Only wave operations and control flow look beyond one plane.
pub(crate) struct Plane {
    pub(super) registers: Registers,
    pub(super) private: Space,
    /// For each query of the code, one for each lane.
    pub(super) ray_queries: Vec<RayQuery>,
    /// The lanes that are running the current step.
    pub(super) active: u32,
    /// The lanes that exist and have not ended.
    pub(super) live: u32,
    pub(super) helpers: u32,
    /// The position of lane 0 in its wave.
    pub(super) first_lane: u32,
    /// The position of lane 0 in its group.
    pub(super) first_thread: u32,
}

impl Plane {
    /// The active lanes that may have effects.
    #[inline(always)]
    pub fn writers(&self) -> u32 {
        self.active & !self.helpers
    }

    #[inline(always)]
    pub fn thread(&self, lane: usize) -> u32 {
        self.first_thread + lane as u32
    }
}

pub(super) struct Wave {
    pub planes: Vec<Plane>,
    /// The next step of the active lanes; `None` once all lanes have ended.
    pub pc: Option<usize>,
    /// The active lanes of all planes, and how many they are.
    active: LaneMask,
    pub active_count: u32,
    live: LaneMask,
    /// Where the other lanes wait, the lowest position last.
    waiting: Vec<(u32, LaneMask)>,
    /// In serial code, the lanes that have yet to run alone, and from where.
    parted: (u32, LaneMask),
}

impl Wave {
    pub fn new(code: &Code, size: u32) -> Self {
        let plane = |first_lane| {
            let mut registers = Registers(vec![[0; ROW]; code.register_count]);
            code.constants.iter().for_each(|&(register, value)| registers.splat(register, u32::MAX, value));
            let ray_queries = vec![RayQuery::default(); code.ray_queries as usize * ROW];
            let private = Space::default();
            Plane { registers, private, ray_queries, active: 0, live: 0, helpers: 0, first_lane, first_thread: 0 }
        };
        Self {
            planes: (0..size).step_by(ROW).map(plane).collect(),
            pc: None,
            active: 0,
            active_count: 0,
            live: 0,
            waiting: Vec::new(),
            parted: (0, 0),
        }
    }

    pub fn start(&mut self, code: &Code, first_thread: u32, live: LaneMask, helpers: LaneMask, variation: Variation) {
        for plane in &mut self.planes {
            plane.first_thread = first_thread + plane.first_lane;
            [plane.live, plane.helpers] = [live, helpers].map(|mask| (mask >> plane.first_lane) as u32);
            plane.private.reset(&code.private, plane.live.count_ones() as usize, code.mode.checked, variation);
            for &(register, ty) in &code.undefined {
                plane.registers.splat(register, u32::MAX, variation.garbage(ty, 0));
            }
        }
        self.waiting.clear();
        self.parted = (0, 0);
        self.live = live;
        self.activate(live);
        self.pc = Some(0);
    }

    pub fn has_ended(&self) -> bool {
        self.pc.is_none()
    }

    /// The lanes that `of` picks in each plane.
    #[inline(always)]
    pub fn mask(&self, of: impl Fn(&Plane) -> u32) -> LaneMask {
        let mut mask = 0;
        for plane in self.planes.iter().rev() {
            mask = mask << ROW | LaneMask::from(of(plane));
        }
        mask
    }

    pub fn helpers(&self) -> LaneMask {
        self.mask(|plane| plane.helpers)
    }

    #[inline(always)]
    pub fn active(&self) -> LaneMask {
        self.active
    }

    #[inline(always)]
    pub fn activate(&mut self, mask: LaneMask) {
        self.active = mask & self.live;
        self.active_count = if self.active == LaneMask::MAX { LaneMask::BITS } else { self.active.count_ones() };
        for (plane, &part) in self.planes.iter_mut().zip(self.active.to_le_bytes().as_chunks().0) {
            plane.active = u32::from_le_bytes(part);
        }
    }

    /// Takes note of the lanes that their planes have ended.
    pub fn drop_ended_lanes(&mut self) {
        self.live = self.mask(|plane| plane.live);
        self.activate(self.active);
    }

    /// Whether the active lanes can go to `target` without passing any that wait.
    #[inline(always)]
    pub fn is_clear_to(&self, target: u32) -> bool {
        self.waiting.last().is_none_or(|&(nearest, _)| target < nearest)
    }

    /// Makes lanes wait at `target`.
    #[inline]
    pub fn park(&mut self, target: u32, mask: LaneMask) {
        let farther = self.waiting.len() - self.waiting.iter().rev().take_while(|(other, _)| *other < target).count();
        match self.waiting[..farther].last_mut() {
            Some((other, lanes)) if *other == target => *lanes |= mask,
            _ if mask == 0 => {}
            _ => self.waiting.insert(farther, (target, mask)),
        }
    }

    /// Makes the active lanes go on from `target` one by one.
    pub fn part(&mut self, target: u32) {
        self.parted = (target, self.active());
    }

    /// Activates the lanes that are next, and gives their position.
    #[inline]
    pub fn switch(&mut self) -> Option<usize> {
        let (target, mask) = match self.parted {
            (_, 0) => self.waiting.pop()?,
            (target, rest) => {
                self.parted.1 &= rest - 1;
                (target, rest ^ self.parted.1)
            }
        };
        self.activate(mask);
        Some(target as usize)
    }
}
