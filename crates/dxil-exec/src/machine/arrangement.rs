//! How the threads of a group are dealt out to lanes.

use dxil_ir::limits;
use dxil_shader::{EntryPoint, WaveSize};

use crate::Error;

/// How threads are arranged.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrangement {
    pub wave_size: u32,
    /// The size of a group, in stages that have them.
    pub group: Option<[u32; 3]>,
    /// Whether four lanes in a row are a square of two by two threads.
    pub in_squares: bool,
}

impl Arrangement {
    pub fn new(entry: &EntryPoint, wave_size: Option<u32>, needs_quads: bool) -> Result<Self, Error> {
        let WaveSize { min, max, preferred } = entry.wave_size.unwrap_or(WaveSize { min: 4, max: 128, preferred: 0 });
        let max = max.max(min);
        let wave_size = wave_size.unwrap_or(if preferred == 0 { 32.clamp(min, max) } else { preferred });
        if !wave_size.is_power_of_two() || !(min.max(4)..=max.min(128)).contains(&wave_size) {
            return Err(Error::WaveSize(wave_size));
        }
        let [x, y, z] = entry.threads.unwrap_or([1; 3]);
        if x.saturating_mul(y).saturating_mul(z) > limits::GROUP_THREADS {
            return Err(Error::TooLarge { what: "threads in a group", limit: limits::GROUP_THREADS });
        }
        Ok(Self { wave_size, group: entry.threads, in_squares: needs_quads && x % 2 == 0 && y % 2 == 0 })
    }

    pub fn group_size(&self) -> u32 {
        self.group.map_or(1, |size| size.iter().product())
    }

    /// [`Self::thread_id`] of each position, one list for each component.
    pub(super) fn thread_ids(&self) -> [Vec<u32>; 4] {
        let ids: Vec<_> = (0..self.group_size()).map(|position| self.thread_id(position)).collect();
        [0, 1, 2, 3].map(|axis| ids.iter().map(|id| id[axis]).collect())
    }

    /// `SV_GroupThreadID` and `SV_GroupIndex` of the lane at a position in the group.
    pub(super) fn thread_id(&self, position: u32) -> [u32; 4] {
        let [width, height, _] = self.group.unwrap_or([1; 3]).map(|size| size.max(1));
        let index = if self.in_squares {
            let (square, corner) = (position / 4, position % 4);
            (square / (width / 2) * 2 + corner / 2) * width + square % (width / 2) * 2 + corner % 2
        } else {
            position
        };
        let [x, y, z] = grid_position(index.into(), [width, height]);
        [x, y, z, index]
    }
}

/// The place of the item with this index in a grid, where x counts fastest.
pub(crate) fn grid_position(index: u64, [width, height]: [u32; 2]) -> [u32; 3] {
    let [width, height] = [width, height].map(u64::from);
    [index % width, index / width % height, index / width / height].map(|axis| axis as u32)
}
