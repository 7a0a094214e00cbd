//! Block order and dominance, which the verifier needs as much as any pass.

use crate::handle::SecondaryMap;
use crate::{Block, Body, Op};

const NONE: u32 = u32::MAX;

/// A depth-first search. Nodes are numbered in the order found; node 0 is a root above all starting blocks.
struct Search {
    blocks: Vec<Option<Block>>,
    parents: Vec<u32>,
    numbers: SecondaryMap<Block, u32>,
    post_order: Vec<Block>,
}

impl Search {
    fn new<I: Iterator<Item = Block>>(
        bound: usize,
        starts: impl Iterator<Item = Block>,
        next: impl Fn(Block) -> I,
    ) -> Self {
        let mut numbers = SecondaryMap::with_default(NONE);
        numbers.resize(bound);
        let mut search = Self { blocks: vec![None], parents: vec![0], numbers, post_order: Vec::new() };
        let mut stack = Vec::new();
        for start in starts {
            if search.discover(start, 0) {
                stack.push((start, next(start)));
            }
            while let Some((block, edges)) = stack.last_mut() {
                let (block, parent) = (*block, search.numbers[*block]);
                match edges.find(|&target| search.discover(target, parent)) {
                    Some(target) => stack.push((target, next(target))),
                    None => {
                        search.post_order.push(block);
                        stack.pop();
                    }
                }
            }
        }
        search
    }

    fn discover(&mut self, block: Block, parent: u32) -> bool {
        let is_new = self.numbers[block] == NONE;
        if is_new {
            self.numbers[block] = self.blocks.len() as u32;
            self.blocks.push(Some(block));
            self.parents.push(parent);
        }
        is_new
    }

    /// Visits the last successor first, so that the reverse post-order lists a `then` before its `else`.
    fn forward(body: &Body) -> Self {
        Self::new(body.block_bound(), body.blocks().take(1), |block| body.successors(block).rev())
    }

    /// Each node's immediate dominator, by Semi-NCA (Georgiadis, "Linear-Time Algorithms for Dominators").
    fn dominators<I: Iterator<Item = Block>>(
        &self,
        is_start: impl Fn(Block) -> bool,
        previous: impl Fn(Block) -> I,
    ) -> Vec<u32> {
        let count = self.blocks.len();
        let mut semi: Vec<u32> = (0..count as u32).collect();
        let (mut best, mut ancestors, mut path) = (semi.clone(), self.parents.clone(), Vec::new());
        for node in (1..count).rev() {
            let block = self.blocks[node].expect("only the root is no block");
            let mut lowest = if is_start(block) { 0 } else { self.parents[node] };
            for source in previous(block).map(|source| self.numbers[source]).filter(|&number| number != NONE) {
                let mut top = source as usize;
                while ancestors[top] as usize > node {
                    path.push(top);
                    top = ancestors[top] as usize;
                }
                while let Some(below) = path.pop() {
                    best[below] = best[below].min(best[top]);
                    ancestors[below] = ancestors[top];
                    top = below;
                }
                lowest = lowest.min(best[source as usize]);
            }
            (semi[node], best[node]) = (lowest, lowest);
        }
        let mut dominators = self.parents.clone();
        for node in 1..count {
            while dominators[node] > semi[node] {
                dominators[node] = dominators[dominators[node] as usize];
            }
        }
        dominators
    }
}

/// The reachable blocks, each before its successors except along loops' back edges.
pub fn reverse_post_order(body: &Body) -> Vec<Block> {
    let mut order = Search::forward(body).post_order;
    order.reverse();
    order
}

#[derive(Clone, Copy, Debug, Default)]
struct TreeNode {
    parent: Option<Block>,
    /// The position in the reverse post-order.
    rank: u32,
    /// The position in the tree's pre-order. The subtree takes the next `size` positions; none if unreachable.
    first: u32,
    size: u32,
}

/// Which blocks every path to a block must cross: from the entry, or for post-dominators, to a return.
#[derive(Clone, Debug)]
pub struct Dominators {
    nodes: SecondaryMap<Block, TreeNode>,
    order: Vec<Block>,
    pre_order: Vec<Block>,
}

impl Dominators {
    /// The dominator tree of a body.
    pub fn new(body: &Body) -> Self {
        let search = Search::forward(body);
        let dominators = search.dominators(|_| false, |block| body.predecessors(block));
        Self::from_search(search, &dominators)
    }

    /// The post-dominator forest. A block that leads to no `ret` or `unreachable` is not in it.
    pub fn post(body: &Body) -> Self {
        let is_exit = |block| matches!(body[body.terminator(block)].op, Op::Ret | Op::Unreachable);
        let search = Search::new(body.block_bound(), body.blocks().filter(|&block| is_exit(block)), |block| {
            body.predecessors(block)
        });
        let dominators = search.dominators(is_exit, |block| body.successors(block));
        Self::from_search(search, &dominators)
    }

    fn from_search(search: Search, dominators: &[u32]) -> Self {
        let Search { blocks, numbers, post_order: mut order, .. } = search;
        let mut sizes = vec![1; blocks.len()];
        (1..blocks.len()).rev().for_each(|node| sizes[dominators[node] as usize] += sizes[node]);
        order.reverse();
        let (mut nodes, mut pre_order) = (SecondaryMap::with_capacity(numbers.capacity()), order.clone());
        let mut next_free = vec![0; blocks.len()];
        for (rank, &block) in order.iter().enumerate() {
            let node = numbers[block] as usize;
            let (parent, size) = (dominators[node] as usize, sizes[node]);
            let first = next_free[parent];
            (next_free[parent], next_free[node]) = (first + size, first + 1);
            nodes[block] = TreeNode { parent: blocks[parent], rank: rank as u32, first, size };
            pre_order[first as usize] = block;
        }
        Self { nodes, order, pre_order }
    }

    /// The reachable blocks in reverse post-order.
    pub fn reverse_post_order(&self) -> &[Block] {
        &self.order
    }

    /// The reachable blocks, each followed by all that it dominates. Siblings come in reverse post-order, so in a
    /// reducible graph only back edges go backwards.
    pub fn pre_order(&self) -> &[Block] {
        &self.pre_order
    }

    /// A reachable block's position in the reverse post-order.
    #[inline]
    pub fn rank(&self, block: Block) -> usize {
        self.nodes[block].rank as usize
    }

    /// A reachable block's position in the pre-order.
    #[inline]
    pub fn position(&self, block: Block) -> usize {
        self.nodes[block].first as usize
    }

    /// Whether any path leads to `block`.
    #[inline]
    pub fn is_reachable(&self, block: Block) -> bool {
        self.nodes[block].size != 0
    }

    /// The nearest other block that dominates this one.
    #[inline]
    pub fn parent(&self, block: Block) -> Option<Block> {
        self.nodes[block].parent
    }

    /// `block` and all that it dominates, in pre-order.
    pub fn subtree(&self, block: Block) -> &[Block] {
        let TreeNode { first, size, .. } = self.nodes[block];
        &self.pre_order[first as usize..][..size as usize]
    }

    /// The blocks whose parent this is.
    pub fn children(&self, block: Block) -> impl Iterator<Item = Block> + '_ {
        let mut rest = self.subtree(block).get(1..).unwrap_or_default();
        std::iter::from_fn(move || {
            let &child = rest.first()?;
            rest = &rest[self.nodes[child].size as usize..];
            Some(child)
        })
    }

    /// Whether both are reachable and every path to `block` crosses `dominator`. A block dominates itself.
    #[inline]
    pub fn dominates(&self, dominator: Block, block: Block) -> bool {
        let (above, below) = (&self.nodes[dominator], &self.nodes[block]);
        below.size != 0 && below.first.wrapping_sub(above.first) < above.size
    }

    /// The nearest block that dominates both.
    pub fn common(&self, a: Block, b: Block) -> Option<Block> {
        std::iter::successors(Some(a), |&block| self.parent(block)).find(|&block| self.dominates(block, b))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Builder, Const, Context, Emit};

    fn random_graph(random: &mut fastrand::Rng) -> (Body, Vec<Block>) {
        let (mut cx, mut body) = (Context::default(), Body::new(&[]));
        let blocks: Vec<Block> = (0..random.usize(2..14)).map(|_| body.append_block()).collect();
        for &block in &blocks {
            let [a, b] = [(); 2].map(|()| blocks[random.usize(1..blocks.len())]);
            let mut build = Builder::at_end(&mut cx, &mut body, block);
            match random.u8(..6) {
                0 => build.ret(None),
                1 => build.br(a),
                _ => build.cond_br(Const::TRUE.into(), a, b),
            }
        }
        (body, blocks)
    }

    /// The blocks on paths from `start` that avoid `closed`.
    fn reached(body: &Body, start: Block, closed: Option<Block>) -> Vec<Block> {
        let open = move |block: &Block| Some(*block) != closed;
        Search::new(0, [start].into_iter().filter(open), |block| body.successors(block).filter(open)).post_order
    }

    #[test]
    fn dominance_equals_its_definition() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let (body, blocks) = random_graph(&mut random);
            let (dominators, post) = (Dominators::new(&body), Dominators::post(&body));
            for (a, b) in blocks.iter().flat_map(|&a| blocks.iter().map(move |&b| (a, b))) {
                let arrives = |closed| reached(&body, body.entry(), closed).contains(&b);
                assert_eq!(dominators.dominates(a, b), arrives(None) && !arrives(Some(a)));
                let returns = |closed| reached(&body, b, closed).iter().any(|&end| body.successors(end).count() == 0);
                assert_eq!(post.dominates(a, b), returns(None) && !returns(Some(a)));
            }
        }
    }
}
