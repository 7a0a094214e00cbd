//! Runs a grid of groups, on several threads if asked, with the result of running them in order.
//!
//! Each thread runs a range of groups on its own copy of what they write, and notes what they read and write. The
//! copies are merged in order. If a range turns out to have read what an earlier one wrote, it and all after it are run
//! again on one thread.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::races::{Memory, Touch};
use super::run::Run;
use super::{Machine, grid_position};
use crate::{Error, Resources};

/// For each byte of a buffer or texel of a texture, whether it was [`READ`] and whether [`WRITTEN`].
pub(super) type Footprint = FxHashMap<Memory, Vec<u8>>;

/// Read before any write.
const READ: u8 = 1;
const WRITTEN: u8 = 2;

impl Run<'_> {
    /// Notes an access to a range of a memory that has `size` bytes or texels.
    #[inline]
    pub(super) fn note_footprint(&mut self, memory: Memory, size: usize, range: Range<usize>, touch: Touch) {
        let Some(footprint) = &mut self.state.footprint else { return };
        for flags in &mut footprint.entry(memory).or_insert_with(|| vec![0; size])[range] {
            *flags |= if touch != Touch::Read {
                WRITTEN
            } else if *flags == 0 {
                READ
            } else {
                0
            };
        }
    }
}

impl Machine<'_> {
    /// Runs a grid of a compute shader's groups. The result is that of running them one by one, with x counting fastest.
    pub fn dispatch(&mut self, resources: &mut Resources, grid: [u32; 3]) -> Result<(), Error> {
        let count = grid.iter().fold(1u64, |count, &size| count.saturating_mul(size.into()));
        let threads = count.min(self.options.threads as u64);
        let may_spread = threads > 1 && !self.options.check && !self.code.has_resource_atomics;
        let done = if may_spread { self.spread(resources, grid, count, threads) } else { 0 };
        self.run_groups(resources, grid, done..count)
    }

    fn run_groups(&mut self, resources: &mut Resources, grid: [u32; 3], mut range: Range<u64>) -> Result<(), Error> {
        range.try_for_each(|index| self.run_group(resources, &mut (), grid_position(index, [grid[0], grid[1]])))
    }

    /// Returns how many groups are done.
    fn spread(&mut self, resources: &mut Resources, grid: [u32; 3], count: u64, threads: u64) -> u64 {
        let share = count.div_ceil(threads);
        let outcomes: Vec<_> = std::thread::scope(|scope| {
            let start = |first: u64| {
                let mut machine = Self::with_code(self.shader, self.code.clone(), self.state.arrangement, self.options);
                let (mut own, end) = (resources.clone(), first.saturating_add(share).min(count));
                machine.state.footprint = Some(Footprint::default());
                scope.spawn(move || machine.run_groups(&mut own, grid, first..end).map(|()| (machine.state, own, end)))
            };
            let workers: Vec<_> = (0..count).step_by(share as usize).map(start).collect();
            workers
                .into_iter()
                .map(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        });

        let (mut done, mut merged) = (0, Footprint::default());
        for (state, own, end) in outcomes.into_iter().map_while(Result::ok) {
            let footprint = state.footprint.unwrap_or_default();
            let is_stale = |(memory, flags): (&Memory, &Vec<u8>)| {
                let overlap = |all, (earlier, own): (&u8, &u8)| all | u8::from(earlier & WRITTEN != 0) & own & READ;
                merged.get(memory).is_some_and(|earlier| earlier.iter().zip(flags).fold(0, overlap) != 0)
            };
            if footprint.iter().any(is_stale) {
                break;
            }
            for (memory, flags) in footprint {
                merge(resources, &own, memory, &flags);
                let all = merged.entry(memory).or_insert_with(|| vec![0; flags.len()]);
                all.iter_mut().zip(flags).for_each(|(all, own)| *all |= own);
            }
            self.state.visits.iter_mut().zip(state.visits).for_each(|(all, own)| *all += own);
            done = end;
        }
        done
    }
}

fn merge(resources: &mut Resources, own: &Resources, memory: Memory, flags: &[u8]) {
    match memory {
        Memory::Buffer(buffer) => {
            for ((byte, &new), flags) in resources[buffer].iter_mut().zip(&own[buffer]).zip(flags) {
                *byte = if flags & WRITTEN == 0 { *byte } else { new };
            }
        }
        Memory::Texture(texture) => {
            let (merged, texels) = (&mut resources[texture], own[texture].texels());
            (0..flags.len())
                .filter(|&index| flags[index] & WRITTEN != 0)
                .for_each(|index| merged.set(index, texels[index]));
        }
        Memory::Shared | Memory::Hosted(_) => {}
    }
}
