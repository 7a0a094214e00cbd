//! Refusing a run that would not fit in memory, before any of it is taken.

use dxil_ir::limits;

use super::resources::{Source, View};
use super::work::Work;
use super::yaml::{Place, Result};
use super::{Buffer, Pipeline};
use crate::texture::{Shape, Texel};

/// About what a buffer takes besides its content: its descriptor, its slot and the allocator's share.
const OVERHEAD: u64 = 256;

impl Pipeline {
    pub(super) fn check_memory(&self) -> Result<()> {
        let needed = self.run_bytes();
        let is_available = || usize::try_from(needed).is_ok_and(can_take);
        let lack = match needed {
            _ if needed > limits::RUN_BYTES => format!("the limit is {} MiB", limits::RUN_BYTES >> 20),
            _ if !is_available() => "the system does not grant them".to_owned(),
            _ => return Ok(()),
        };
        let largest = self.buffers.iter().max_by_key(|buffer| bytes(buffer));
        let cause = format!("with this buffer, the run needs {} MiB of memory, and {lack}", needed >> 20);
        Err(largest.map_or(Place::START, |buffer| buffer.place).error(cause))
    }

    /// The copy for each binding, the render target, the outcome's buffers, and one on its way there.
    fn run_bytes(&self) -> u64 {
        let texels = |shape: Shape| (shape.texel_count() * size_of::<Texel>()) as u64 + OVERHEAD;
        let bound = self.declarations.all.iter().map(|resource| match resource.source {
            Source::Buffer { index, view: View::Texture(shape, _), .. } => {
                texels(shape) * self.buffers[index].data.len() as u64
            }
            Source::Buffer { index, .. } => bytes(&self.buffers[index]),
            _ => 0,
        });
        let target = if let Work::Draw(canvas, _) = &self.work { texels(canvas.shape) } else { 0 };
        let own = || self.buffers.iter().map(bytes);
        bound.chain(own()).chain(own().max()).fold(target, u64::saturating_add)
    }
}

fn bytes(buffer: &Buffer) -> u64 {
    (buffer.data[0].len() as u64 + OVERHEAD) * buffer.data.len() as u64
}

/// Memory that is never touched costs nothing to ask for.
fn can_take(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let is_granted = probe.try_reserve_exact(bytes).is_ok();
    // Or the compiler might drop the request, and call it granted.
    std::hint::black_box(probe);
    is_granted
}
