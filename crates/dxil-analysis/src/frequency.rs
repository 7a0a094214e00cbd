//! Estimates of how likely each way of a branch is, and so of how often each block runs.
//!
//! A branch's `branch_weights` decide if it has any. Otherwise a loop goes round as often as its counter says, or 32
//! times; no way leads to `unreachable`; and all other ways are alike. Frequencies follow as Wu and Larus find them:
//! inner loops first, each summed up by how likely its header is to be reached again.

use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Block, Body, Context, Op};
use smallvec::SmallVec;

use crate::{Dominators, Induction, Loops};

/// The rounds of a loop of which nothing is known.
const USUAL_ROUNDS: f64 = 32.0;
/// The rounds of a loop that is never left.
const MOST_ROUNDS: f64 = (1u64 << 32) as f64;

/// The estimates for one function.
#[derive(Clone, Debug, Default)]
pub struct Frequencies {
    probabilities: SecondaryMap<Block, SmallVec<[f64; 2]>>,
    frequencies: SecondaryMap<Block, f64>,
}

impl Frequencies {
    /// A cycle that is no natural loop counts as if it ran once.
    pub fn new(cx: &Context, body: &Body, dominators: &Dominators, loops: &Loops) -> Self {
        let mut found = Self::default();
        for &block in dominators.reverse_post_order() {
            let weights =
                stated_weights(cx, body, block).unwrap_or_else(|| guessed_weights(cx, body, dominators, loops, block));
            let total: f64 = weights.iter().sum();
            found.probabilities[block] = weights.iter().map(|weight| weight / total).collect();
        }
        let mut rounds = SecondaryMap::with_default(1.0);
        for each in loops.all() {
            let again = found.spread(body, dominators, loops.blocks(each), &rounds);
            rounds[loops.header(each)] = 1.0 / (1.0 - again).max(1.0 / MOST_ROUNDS);
        }
        found.spread(body, dominators, dominators.reverse_post_order(), &rounds);
        found
    }

    /// Lets one run into the first of `blocks`, and gives how often that is reached again.
    fn spread(&mut self, body: &Body, order: &Dominators, blocks: &[Block], rounds: &SecondaryMap<Block, f64>) -> f64 {
        blocks.iter().for_each(|&block| self.frequencies[block] = 0.0);
        self.frequencies[blocks[0]] = 1.0;
        let mut again = 0.0;
        for &block in blocks {
            self.frequencies[block] *= rounds[block];
            for (target, probability) in body.successors(block).zip(&self.probabilities[block]) {
                let flow = self.frequencies[block] * probability;
                if target == blocks[0] {
                    again += flow;
                } else if order.rank(target) > order.rank(block) {
                    self.frequencies[target] += flow;
                }
            }
        }
        again
    }

    /// How likely each way out of `block` is, in the order of its successors. Empty if it is unreachable.
    pub fn probabilities(&self, block: Block) -> &[f64] {
        &self.probabilities[block]
    }

    /// How often `block` runs in one call of the function.
    pub fn of(&self, block: Block) -> f64 {
        self.frequencies[block]
    }
}

fn stated_weights(cx: &Context, body: &Body, block: Block) -> Option<SmallVec<[f64; 2]>> {
    let node = cx.extras.attachment(body[body.terminator(block)].extras, cx.metadata.find_attachment_kind("prof")?)?;
    let (&name, numbers) = cx.metadata.as_tuple(node)?.split_first()?;
    let number = |entry: &Option<_>| Some(cx.bits(cx.metadata.as_const((*entry)?)?)? as f64);
    let weights: SmallVec<[f64; 2]> = numbers.iter().map(number).collect::<Option<_>>()?;
    let fits = weights.len() == body.successors(block).count() && weights.iter().any(|&weight| weight > 0.0);
    (cx.metadata.as_str(name?)? == "branch_weights" && fits).then_some(weights)
}

fn guessed_weights(
    cx: &Context,
    body: &Body,
    dominators: &Dominators,
    loops: &Loops,
    block: Block,
) -> SmallVec<[f64; 2]> {
    let is_dead_end = |target| body[body.terminator(target)].op == Op::Unreachable;
    let has_way_on = !body.successors(block).all(is_dead_end);
    let left = loops.of(block).filter(|&nest| body.successors(block).any(|target| !loops.contains(nest, target)));
    let repeats = left.and_then(|nest| Induction { cx, body, dominators, loops, nest }.repeats());
    let weight = |target| match left {
        _ if has_way_on && is_dead_end(target) => 1.0 / MOST_ROUNDS,
        Some(nest) if loops.contains(nest, target) => repeats.map_or(USUAL_ROUNDS - 1.0, |repeats| repeats as f64),
        _ => 1.0,
    };
    body.successors(block).map(weight).collect()
}
