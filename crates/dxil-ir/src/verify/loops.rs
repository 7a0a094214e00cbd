//! The limit on how deeply loops nest.

use crate::graph::Dominators;
use crate::handle::SecondaryMap;
use crate::{Block, Body, limits};

/// Whether they pass it. Inner loops come first, and each shrinks to its header, so that no block is walked twice.
pub fn nest_too_deeply(body: &Body, dominators: &Dominators) -> bool {
    let order = dominators.reverse_post_order();
    if order.len() <= limits::LOOP_NESTING as usize {
        return false;
    }
    let (mut headers, mut depths) = (SecondaryMap::<Block, Option<Block>>::new(), SecondaryMap::<Block, u32>::new());
    let sources = |block| body.predecessors(block).filter(|&source| dominators.is_reachable(source));
    let mut pending = Vec::new();
    for &header in order.iter().rev() {
        pending.extend(sources(header).filter(|&source| dominators.dominates(header, source)));
        while let Some(mut block) = pending.pop() {
            while let Some(outer) = headers[block] {
                headers[block] = Some(header);
                block = outer;
            }
            depths[header] = depths[header].max(if block == header { 1 } else { depths[block] + 1 });
            if block != header {
                headers[block] = Some(header);
                pending.extend(sources(block));
            }
        }
        if depths[header] > limits::LOOP_NESTING {
            return true;
        }
    }
    false
}
